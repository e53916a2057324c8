#include "harness/run/verify.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>

#include <fmt/format.h>

#include "harness/run/runner.hpp"
#include "harness/run/shard.hpp"

namespace ochre {
namespace {

using Difference = std::optional<std::string>;

std::string mismatch(const std::string& name, const std::string& stored, const std::string& fresh) {
  const auto shown = [](const std::string& text) { return text.empty() ? "missing" : text; };
  return fmt::format("{} is {} in the file, but should be {}", name, shown(stored), shown(fresh));
}

/// As text, which is exact, and is how a file holds lists.
Difference compare(const std::string& name, const Value& stored, const Value& fresh) {
  const std::string expected =
      fresh.is<double>() && std::isnan(fresh.as<double>()) ? "" : to_text(fresh);
  if (to_text(stored) == expected) return std::nullopt;
  return mismatch(name, to_text(stored), expected);
}

Difference compare(const std::string& name, const std::optional<Array>& stored,
                   const std::optional<Array>& fresh) {
  const auto outline = [](const std::optional<Array>& array) {
    return array ? fmt::format("of shape ({})", fmt::join(array->shape, ", ")) : "";
  };
  if (outline(stored) != outline(fresh)) return mismatch(name, outline(stored), outline(fresh));
  if (!stored) return std::nullopt;
  if (stored->element() != fresh->element()) return name + " has another type in the file";

  const auto bytes = stored->bytes();
  const auto differing = std::mismatch(bytes.begin(), bytes.end(), fresh->bytes().begin()).first;
  if (differing == bytes.end()) return std::nullopt;
  const std::size_t index = (differing - bytes.begin()) / element_bytes(stored->element());
  Shape position = stored->shape;
  for (std::size_t axis = position.size(), rest = index; axis-- > 0; rest /= stored->shape[axis]) {
    position[axis] = rest % stored->shape[axis];
  }
  const auto element = [&](const Array& array) {
    return std::visit([&](const auto& values) { return fmt::format("{}", values[index]); },
                      array.values);
  };
  return mismatch(fmt::format("{}[{}]", name, fmt::join(position, ", ")), element(*stored),
                  element(*fresh));
}

Difference compare(const Outputs& outputs, const Record& stored, const Record& fresh) {
  const auto status = [](const Record& record) {
    return record.ok ? "ok" + record.message : fmt::format("failed ({})", record.message);
  };
  Difference found = compare("status", status(stored), status(fresh));
  for (std::size_t slot = 0; !found && slot < outputs.scalars.size(); ++slot) {
    found = compare(outputs.scalars[slot].name, stored.results.scalars[slot],
                    fresh.results.scalars[slot]);
  }
  for (std::size_t slot = 0; !found && slot < outputs.arrays.size(); ++slot) {
    found =
        compare(outputs.arrays[slot].name, stored.results.arrays[slot], fresh.results.arrays[slot]);
  }
  return found;
}

/// Whether a row is labelled as the plan's trial of that number.
Difference compare_labels(const Table& trials, std::size_t row, const Plan& plan,
                          std::size_t number) {
  Difference found = compare("trial", trials["trial"].at(row), number);
  if (!found) found = compare("replicate", trials["replicate"].at(row), number % plan.replicates());
  const std::vector<ParameterInfo>& parameters = plan.experiment().schema.parameters;
  for (std::size_t slot = 0; !found && slot < parameters.size(); ++slot) {
    const Column* column = trials.find(parameters[slot].name);
    found = compare(parameters[slot].name, column != nullptr ? column->at(row) : Value(),
                    plan.choice(number / plan.replicates(), slot).value);
  }
  return found ? found : compare("identity", trials["identity"].at(row), plan.identity(number));
}

Difference compare_summary(const ResultFile& file, const Plan& plan) {
  const Schema& schema = plan.experiment().schema;
  const std::vector<Results> fresh =
      plan.reduce([&](std::size_t number) { return file.record(number, schema.outputs); });
  Difference found = compare("the number of rows", file.summary().size(), fresh.size());
  for (std::size_t row = 0; row < fresh.size(); ++row) {
    for (std::size_t slot = 0; !found && slot < schema.summary.scalars.size(); ++slot) {
      const std::string& name = schema.summary.scalars[slot].name;
      found = compare(fmt::format("{}[{}]", name, row), file.summary()[name].at(row),
                      fresh[row].scalars[slot]);
    }
  }
  return found ? "the summary differs: " + *found : found;
}

}  // namespace

std::optional<std::string> first_difference(const ResultFile& file, const Plan& plan,
                                            const Rows& rows, int workers) {
  const Shard shard = shard_of(file.header()).value_or(Shard{});
  const std::vector<std::size_t> numbers = shard.trials_of(plan.size());
  if (Difference found = compare("the number of trials", file.trials().size(), numbers.size()))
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
      if (Difference found = compare(outputs, file.record(number / shard.count, outputs), fresh)) {
        differences[number] = *found;
        throw Found{};
      }
    });
  } catch (const Found&) {
  }

  if (!differences.empty()) {
    const auto& [number, difference] = *differences.begin();
    const std::string setting = plan.describe(number / plan.replicates());
    return fmt::format("trial {} ({}{}replicate {}) differs: {}", number, setting,
                       setting.empty() ? "" : ", ", number % plan.replicates(), difference);
  }
  return rows.size() == plan.size() ? compare_summary(file, plan) : std::nullopt;
}

}  // namespace ochre
