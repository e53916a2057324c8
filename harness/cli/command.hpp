// A subcommand: its help, its options, and what it does.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "harness/experiment/experiment.hpp"

namespace ochre {

enum class Exit : std::uint8_t { success = 0, failure = 1, bad_input = 2, untestable = 125 };

struct Option {
  std::string name;   ///< "output,o" for --output and -o.
  std::string value;  ///< What help calls its value; empty for a switch.
  std::string help;
  bool repeats = false;
};

struct Invocation {
  const Experiments& experiments;
  std::ostream& out;  ///< Results.
  std::ostream& err;  ///< Everything else.
  std::vector<std::string> operands{};
  std::map<std::string, std::vector<std::string>> options{};

  bool has(const std::string& option) const { return options.contains(option); }
  std::vector<std::string> all(const std::string& option) const;
  std::optional<std::string> text(const std::string& option) const;
  /// These throw InputError, naming the option.
  std::string required(const std::string& option) const;
  template <class T>
  std::optional<T> get(const std::string& option, const Kind<T>& kind) const {
    if (!has(option)) return std::nullopt;
    return kind.decode(checked(option, kind.domain));
  }

 private:
  Value checked(const std::string& option, const Domain& domain) const;
};

struct Command {
  std::string name;  ///< One word, or two.
  /// A word for each: "FILE", "[NAME]" if it can be left out, and ending in "..." if there can be
  /// more.
  std::string operands;
  std::string purpose;
  std::vector<Option> options;
  std::vector<std::string> examples;
  Exit (*run)(const Invocation&);
};

/// In the order of the help.
std::vector<Command> commands();

Command list_command();
Command run_command();
Command show_command();
Command compare_command();
Command report_command();
Command export_command();
Command verify_command();
Command merge_command();
Command bench_record_command();
Command bench_compare_command();
Command bench_history_command();
Command manual_command();

}  // namespace ochre
