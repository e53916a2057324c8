// Compares the values of one parameter on one metric, paired by replicate.
//
// Other swept parameters split the trials into *strata*, which are compared apart. Within one, each
// value of the parameter is an *arm*. A parameter that goes with the arms (zipped with them, or
// used by only some) is part of the arm and splits nothing.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "analysis/statistics/paired.hpp"
#include "harness/answers/sweep.hpp"

namespace ochre {

/// What is left out is chosen to suit the table: the headline, by the main axis, over any samples.
struct Question {
  std::optional<std::string> metric{};
  std::optional<std::string> by{};
  std::vector<std::string> over{};  ///< Parameters to pool over.
  std::optional<Value> baseline{};
  double confidence = 0.95;
  std::vector<std::string> caveats{};  ///< On how the trials were chosen, for the notes.
};

struct Arm {
  std::size_t row;  ///< One of its rows, for its parameters.
  std::size_t trials = 0;
  std::size_t missing = 0;  ///< Failed, or without the metric.
  std::size_t failed = 0;
  std::size_t censored = 0;
  analysis::Estimate median{};
  analysis::Estimate mean{};

  std::size_t pairs = 0;  ///< Independent observations behind the effect.
  bool effect_is_median = false;
  analysis::Estimate effect{};  ///< Against the baseline.
};

struct Stratum {
  std::vector<Arm> arms;
  std::optional<std::size_t> baseline;  ///< Empty if the stratum lacks the baseline.
};

struct Comparison {
  const Column* metric = nullptr;
  Columns by{};  ///< The parameter, then those that go with it. Empty if nothing varies.
  Columns over{};
  Columns apart{};
  analysis::Contrast contrast = analysis::Contrast::ratio;
  double confidence = 0;
  /// The intervals of this many effects hold all together, by Bonferroni's correction.
  std::size_t effects = 0;
  std::size_t left_out = 0;  ///< Trials that have no such parameter.
  std::vector<Stratum> strata{};
  std::vector<std::string> caveats{};
};

/// Throws InputError for a question that this table cannot answer.
Comparison compare(const Table& table, const Rows& rows, const Question& question);

/// Independent observations of a metric: the trials themselves, or with `over`, the median for each
/// sample or replicate.
analysis::RankedSample observations(const Table& table, const Column& metric, const Rows& rows,
                                    const Columns& over);

/// The same with means in place of medians.
analysis::Sample mean_observations(const Table& table, const Column& metric, const Rows& rows,
                                   const Columns& over);

}  // namespace ochre
