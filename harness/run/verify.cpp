#include "harness/run/verify.hpp"

#include <map>
#include <mutex>

#include <fmt/format.h>

#include "harness/run/matching.hpp"
#include "harness/run/runner.hpp"
#include "harness/run/shard.hpp"

namespace ochre {
namespace {

Difference compare(Matcher& matcher, const Outputs& outputs, const Record& stored,
                   const Record& fresh) {
  const auto status = [](const Record& record) {
    return record.ok ? "ok" + record.message : fmt::format("failed ({})", record.message);
  };
  Difference found = compare_exactly("status", status(stored), status(fresh));
  for (std::size_t slot = 0; !found && slot < outputs.scalars.size(); ++slot) {
    found = matcher.compare(outputs.scalars[slot].name, stored.results.scalars[slot],
                            fresh.results.scalars[slot]);
  }
  for (std::size_t slot = 0; !found && slot < outputs.arrays.size(); ++slot) {
    found = matcher.compare(outputs.arrays[slot], stored.results.arrays[slot],
                            fresh.results.arrays[slot]);
  }
  return found;
}

/// Whether a row is labelled as the plan's trial of that number.
Difference compare_labels(const Table& trials, std::size_t row, const Plan& plan,
                          std::size_t number) {
  Difference found = compare_exactly("trial", trials["trial"].at(row), number);
  if (!found)
    found = compare_exactly("replicate", trials["replicate"].at(row), number % plan.replicates());
  const std::vector<ParameterInfo>& parameters = plan.parameters();
  for (std::size_t slot = 0; !found && slot < parameters.size(); ++slot) {
    const Column* column = trials.find(parameters[slot].name);
    found = compare_exactly(parameters[slot].name, column != nullptr ? column->at(row) : Value(),
                            plan.choice(number / plan.replicates(), slot).value);
  }
  return found ? found
               : compare_exactly("identity", trials["identity"].at(row), plan.identity(number));
}

Difference compare_summary(Matcher& matcher, const ResultFile& file, const Plan& plan) {
  const Schema& schema = plan.experiment().schema;
  const std::vector<Results> fresh =
      plan.reduce([&](std::size_t number) { return file.record(number, schema.outputs); });
  Difference found = compare_exactly("the number of rows", file.summary().size(), fresh.size());
  for (std::size_t row = 0; row < fresh.size(); ++row) {
    for (std::size_t slot = 0; !found && slot < schema.summary.scalars.size(); ++slot) {
      const std::string& name = schema.summary.scalars[slot].name;
      found = matcher.compare(fmt::format("{}[{}]", name, row), file.summary()[name].at(row),
                              fresh[row].scalars[slot]);
    }
    for (std::size_t slot = 0; !found && slot < schema.summary.arrays.size(); ++slot) {
      const ArrayInfo& info = schema.summary.arrays[slot];
      found = matcher.compare(info, file.summary_array(info.name, row), fresh[row].arrays[slot]);
      if (found) found = fmt::format("in entry {}, {}", row, *found);
    }
  }
  return found ? "the summary differs: " + *found : found;
}

Difference first_difference(Matcher& matcher, const ResultFile& file, const Plan& plan,
                            const Rows& rows, int workers) {
  const Shard shard = shard_of(file.header()).value_or(Shard{});
  const std::vector<std::size_t> numbers = shard.trials_of(plan.size());
  if (Difference found =
          compare_exactly("the number of trials", file.trials().size(), numbers.size()))
    return found;

  std::map<std::size_t, std::string> differences;
  for (std::size_t row = 0; differences.empty() && row < numbers.size(); ++row) {
    if (Difference found = compare_labels(file.trials(), row, plan, numbers[row]))
      differences[numbers[row]] = *found;
  }
  std::vector<std::size_t> chosen;
  for (const std::size_t row : rows) {
    if (differences.empty() || numbers[row] < differences.begin()->first)
      chosen.push_back(numbers[row]);
  }

  // Earlier trials still finish after a throw, so the earliest found is the first.
  struct Found {};
  std::mutex reading;
  try {
    run_trials(plan, chosen, workers, [&](std::size_t number, const Record& fresh) {
      const Outputs& outputs = plan.experiment().schema.outputs;
      const std::scoped_lock lock(reading);
      if (Difference found =
              compare(matcher, outputs, file.record(number / shard.count, outputs), fresh)) {
        differences[number] = *found;
        throw Found{};
      }
    });
  } catch (const Found&) {  // NOLINT(bugprone-empty-catch): it only ends the search
  }

  if (!differences.empty()) {
    const auto& [number, difference] = *differences.begin();
    const std::string setting = plan.describe(number / plan.replicates());
    return fmt::format("trial {} ({}{}replicate {}) differs: {}", number, setting,
                       setting.empty() ? "" : ", ", number % plan.replicates(), difference);
  }
  return rows.size() == plan.size() ? compare_summary(matcher, file, plan) : std::nullopt;
}

}  // namespace

Verdict verify(const ResultFile& file, const Plan& plan, const Rows& rows, int workers) {
  Matcher matcher(plan.experiment().about.tolerance);
  Difference found = first_difference(matcher, file, plan, rows, workers);
  return {std::move(found), matcher.largest_tolerated()};
}

}  // namespace ochre
