#include "harness/answers/thumbnails.hpp"

#include <algorithm>

#include "harness/run/budget.hpp"
#include "harness/run/runner.hpp"
#include "harness/run/stored_plan.hpp"

namespace ochre {

std::vector<Picture> thumbnails(const ResultFile& file, const Rows& rows, const std::string& field,
                                const analysis::Style& style, int side,
                                const Experiments& experiments) {
  std::vector<Picture> pictures(rows.size());
  if (find_named(file.arrays(), field) != nullptr) {
    std::ranges::transform(rows, pictures.begin(), [&](std::size_t row) {
      return thumbnail_of(file.array(field, row).value(), style, side);
    });
    return pictures;
  }

  const Plan plan = stored_plan(file, experiments, {"keep=" + field});
  const std::vector<ArrayInfo>& declared = plan.experiment().schema.outputs.arrays;
  const auto slot = find_named(declared, field) - declared.data();
  std::vector<std::size_t> numbers;
  for (const std::size_t row : rows) numbers.push_back(trial_number(file, row, plan));
  run_trials(
      plan, numbers, estimate_budget(plan, available_threads(), usable_memory()).workers,
      [&](std::size_t number, const Record& record) {
        if (!record.ok)
          throw InputError(field + " cannot be computed for these trials: " + record.message);
        pictures[std::ranges::find(numbers, number) - numbers.begin()] =
            thumbnail_of(record.results.arrays[slot].value(), style, side);
      });
  return pictures;
}

}  // namespace ochre
