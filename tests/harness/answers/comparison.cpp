#include "harness/answers/comparison.hpp"

#include <algorithm>

#include "harness/answers/comparison_text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/draws.hpp"
#include "tests/support/workspace.hpp"

namespace ochre {
namespace {

/// A sweep of subjects by methods by replicates, with `time` from a function of the first two.
template <class Time>
Table synthetic(int subjects, int methods, int replicates, const Time& time) {
  Table table{{Column({.name = "subject", .type = ScalarType::integer}, Role::parameter),
               Column({.name = "method", .type = ScalarType::integer}, Role::parameter),
               Column({.name = "replicate", .type = ScalarType::integer}, Role::bookkeeping),
               Column({.name = "time", .type = ScalarType::real}, Role::output)}};
  table.columns[0].is_sample = true;
  for (int row = 0; row < subjects * methods * replicates; ++row) {
    const int subject = row / replicates / methods;
    const int method = row / replicates % methods;
    const Value::List cells{subject, method, row % replicates, time(subject, method)};
    for (std::size_t i = 0; i < cells.size(); ++i) table.columns[i].push(cells[i]);
  }
  return table;
}

bool any_excludes(const Comparison& comparison, double truth) {
  return std::ranges::any_of(comparison.strata, [&](const Stratum& stratum) {
    return std::ranges::any_of(stratum.arms,
                               [&](const Arm& arm) { return arm.effect.excludes(truth); });
  });
}

struct Comparer : Workspace {
  std::string says(const std::string& sweep, std::vector<std::string> options = {}) const {
    run("experiment = 'toy'\nreplicates = 6\n" + sweep, {"--overwrite"});
    options.insert(options.begin(), {"compare", "out.h5"});
    const Outcome outcome = ochre(options);
    REQUIRE(outcome.err.empty());
    return outcome.out;
  }
};

}  // namespace

TEST_CASE(
    "with no true differences, about 5% of studies claim any, however many comparisons they make") {
  Draws draws(1);
  constexpr int studies = 2000;
  int alarms = 0;
  for (int study = 0; study < studies; ++study) {
    const Table table =
        synthetic(4, 4, 8, [&](int subject, int) { return std::exp(subject + draws.normal()); });
    const Comparison comparison = compare(table, table.all_rows(), {.by = "method"});
    REQUIRE(comparison.effects == 12);
    alarms += any_excludes(comparison, 1) ? 1 : 0;
  }
  // Uncorrected, it would be over 40%. The shared baselines make the correction a little strict.
  CHECK_THAT(static_cast<double>(alarms) / studies, WithinAbs(0.045, 0.015));
}

TEST_CASE("pooled intervals allow for an effect that differs between subjects") {
  Draws draws(2);
  constexpr int studies = 2000;
  int misses = 0;
  for (int study = 0; study < studies; ++study) {
    std::vector<double> effects(10);
    for (double& effect : effects) effect = std::log(0.5) + draws.normal();
    const Table table = synthetic(10, 2, 5, [&](int subject, int method) {
      return std::exp(3 * subject + method * effects[subject] + 0.1 * draws.normal());
    });
    misses +=
        any_excludes(compare(table, table.all_rows(), {.by = "method", .over = {"subject"}}), 0.5)
            ? 1
            : 0;
  }
  CHECK_THAT(static_cast<double>(misses) / studies, WithinAbs(0.05, 0.015));
}

TEST_CASE("an estimate gets as many digits as its interval warrants") {
  using enum analysis::Bound;
  CHECK(estimate_text({0.5312, 0.5141, 0.5488}) == "0.53 (0.51 to 0.55)");
  CHECK(estimate_text({0.5312, 0.5291, 0.5338}) == "0.531 (0.529 to 0.534)");
  CHECK(estimate_text({14.2, 0.013, 14602}) == "14 (0.01 to 14,602)");
  CHECK(estimate_text({9e7, 9e7, HUGE_VAL, at_least}) == "> 90,000,000");
  CHECK(estimate_text({5.2, 4.9, HUGE_VAL, at_least}) == "> 5.2 (at least 4.9)");
  CHECK(estimate_text({0.02, 0, 0.03, at_most}) == "< 0.020 (at most 0.030)");
}

TEST_CASE_METHOD(Comparer,
                 "compare ends in a sentence for each value, with other parameters kept apart") {
  const std::string sweep = "[sweep]\nn = [1, 2]\nmethod = ['plain', 'offset']";
  CHECK(says(sweep).ends_with(
      "\nWith n = 1: offset needs 2 (2 to 2) times the square of plain.\n"
      "With n = 2: offset needs 1.25 (1.25 to 1.25) times the square of plain.\n"));
  CHECK(says(sweep, {"--baseline", "offset", "--where", "n = 1"})
            .ends_with("\nplain needs 0.5 (0.5 to 0.5) of the square of offset.\n"));
  // The geometric mean of 2 and 1.25, in every replicate.
  CHECK_THAT(says(sweep, {"--over", "n"}),
             mentions("offset needs 1.581 (1.581 to 1.581) times the square of plain."));
}

TEST_CASE_METHOD(Comparer, "pairing by replicate cancels the noise that trials share") {
  CHECK_THAT(says("[sweep]\nn = [1, 2]", {"--metric", "noise", "--sort", "n:desc"}),
             mentions("n = 2 makes noise 1 (1 to 1) times what it is for n = 1"));
}

TEST_CASE_METHOD(Comparer,
                 "a parameter of one method, or a zipped one, is part of what is compared") {
  CHECK_THAT(says("[sweep]\nmethod = ['plain', 'scaled']\nscale = [2, 3]", {"--by", "method"}),
             mentions("scaled (scale = 3) needs 3 (3 to 3) times the square of plain."));
  CHECK_THAT(says("[sweep.zip]\nn = [1, 2]\nsize = [3, 4]", {"--by", "size"}),
             mentions("size = 4 (n = 2) needs 4 (4 to 4) times"));
}

TEST_CASE_METHOD(Comparer, "censored, failed and non-positive values are each dealt with openly") {
  CHECK_THAT(says("params = { limit = 50 }\nsweep = { n = [5, 9] }"),
             mentions("n = 9 needs more than 2 times the square of n = 5."));
  CHECK_THAT(says("params = { limit = 5 }\nsweep = { n = [5, 9] }"),
             mentions("too many pairs are censored"));
  CHECK_THAT(says("params = { fail_at = 9 }\nsweep = { n = [5, 9] }"),
             mentions("all its trials failed"));
  CHECK_THAT(says("sweep = { n = [0, 3] }"),
             mentions("n = 3 changes square by 9 (9 to 9) from n = 0."));
  CHECK(says("").ends_with("The median of square is 9 (9 to 9).\n"));
}

TEST_CASE_METHOD(Comparer, "trials that share a random stream are one observation when pooled") {
  const std::string sweep = "[sweep]\nn = { from = 1, to = 50 }\nmethod = ['plain', 'offset']";
  const auto table = [](const std::string& text) {
    return text.substr(text.find('.'), text.find("\n\n") - text.find('.'));
  };
  const std::string alone =
      says(sweep, {"--metric", "noise", "--where", "n = 1", "--by", "method"});
  const std::string pooled = says(sweep, {"--metric", "noise", "--over", "n", "--by", "method"});
  CHECK(table(pooled).substr(0, 20) == table(alone).substr(0, 20));
}

TEST_CASE_METHOD(
    Comparer,
    "the baseline ignores sorting and values that failed, and notes say what was left out") {
  const std::string sweep = "[sweep]\nmethod = ['scaled', 'plain']\nscale = [2, 4]";
  CHECK_THAT(says(sweep, {"--by", "method", "--sort", "-square"}),
             mentions("plain needs 0.5 (0.5 to 0.5) of the square of scaled (scale = 2)"));
  CHECK_THAT(says("params = { fail_at = 1 }\nsweep = { n = [1, 2, 4] }"),
             mentions("n = 4 needs 4 (4 to 4) times the square of n = 2."));
  CHECK_THAT(
      says("sweep = { n = [1, 2, 4] }", {"--where", "square < 9"}),
      mentions("Only trials where square < 9 are used. Choosing trials by their results biases"));
  CHECK_THAT(says("params = { limit = 50 }\nsweep = { n = [5, 9] }", {"--metric", "seconds"}),
             mentions("n = 9 needs more than"));
  CHECK(says("sweep = { n = { from = 1, to = 20 } }", {"--where", "replicate = 0"})
            .ends_with("19 of 19 comparisons with the baseline cannot be tested, for too few pairs "
                       "or too much censoring. The ratios seen run from 4 to 400.\n"));
}

TEST_CASE_METHOD(Workspace, "a system without seeds is compared with random ones by replicate") {
  results(
      "experiment = 'ifs-hits'\nreplicates = 6\nparams = { size = 16, iterations = 100 }\nsweep = "
      "{ system = ['fern', 'random'], system_seed = [1, 2, 3] }");
  const ResultFile file("out.h5");
  const Comparison comparison = compare(file.trials(), file.trials().all_rows(), {});
  const std::vector<Arm>& arms = comparison.strata.at(0).arms;
  CHECK(arms.at(0).median.has_interval());
  CHECK(arms.at(1).pairs == 6);
}

}  // namespace ochre
