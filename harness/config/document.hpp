// A TOML document as a tree that keeps the order of its keys and knows where each came from.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "harness/experiment/errors.hpp"
#include "harness/experiment/value.hpp"

namespace ochre {

/// A line of a file, or an option on the command line (line 0).
struct Origin {
  std::shared_ptr<const std::string> source;
  int line = 0;

  /// Throws InputError: "SOURCE:LINE: KEY: CAUSE".
  [[noreturn]] void fail(std::string_view key, std::string_view cause) const;
};

struct Node {
  enum class Form : std::uint8_t { scalar, list, table };

  std::string key;  ///< The items of a list have the list's key.
  Origin origin;
  Form form = Form::scalar;
  Value scalar{};
  std::vector<Node> children{};

  bool is_list() const { return form == Form::list; }
  bool is_table() const { return form == Form::table; }
  const Node* find(std::string_view name) const;
  Node* find(std::string_view name);

  /// Fails if there is a table anywhere in it.
  Value value() const;

  /// Calls `interpret` on the value. If that throws InputError, fails with this node's place.
  template <class Interpret>
  decltype(auto) read(const Interpret& interpret) const {
    const Value given = value();
    try {
      return interpret(given);
    } catch (const InputError& error) {
      fail(error.what());
    }
  }

  /// Fails unless this is a table with only these keys. `advice` ends the message for another.
  void expect_table(const std::vector<std::string>& known, const std::string& advice = "") const;
  [[noreturn]] void fail(std::string_view cause) const { origin.fail(key, cause); }
};

/// `source` names the text in errors.
Node parse_document(std::string_view text, const std::string& source);

/// The value of a command-line option. What is not TOML is text, since shells remove quotes.
Node parse_option(const std::string& option, const std::string& text);

/// The same for `--set KEY=VALUE`.
Node parse_assignment(std::string_view assignment);

/// A node's value as TOML. Only text of several lines takes more than one.
std::string to_toml(const Node& node);

}  // namespace ochre
