// The options that the bench commands share.
#pragma once

#include <functional>

#include "harness/bench/program.hpp"
#include "harness/cli/command.hpp"

namespace ochre {

/// `own`, then the named shared ones.
std::vector<Option> bench_options(const std::vector<std::string>& shared, std::vector<Option> own);

Path chosen_history(const Invocation& call);
bench::Recipe chosen_recipe(const Invocation& call);
bench::Pace chosen_pace(const Invocation& call);

/// Applies --filter and --exclude.
class CaseFilter {
 public:
  explicit CaseFilter(const Invocation& call);

  std::vector<std::string> among(std::vector<std::string> names) const;
  void narrow(bench::Cases& cases) const;

 private:
  std::function<bool(const std::string&)> is_unwanted_;
};

}  // namespace ochre
