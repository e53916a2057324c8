#include <cmath>
#include <numbers>

#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace ochre {
namespace {

const std::string hits = "experiment = 'ifs-hits'\n";
const std::string convergence = "experiment = 'ifs-convergence'\n";
const std::string on_average = "system = [[0.4, 0, 0, 0.4, 0, 0, 1], [0, -1.3, 1.3, 0, 1, 0, 1]]\n";

}  // namespace

TEST_CASE("10^9 iterations of the gasket at 256 light 6561 pixels and none fall outside") {
  const ResultFile file = Workspace().results(
      hits + "[params]\nsystem = 'gasket'\nsize = 256\nwindow = [0, 1, 0, 1]\niterations = 1e9");
  CHECK(cells(file.trials(), "occupied") == "6561");
  CHECK(cells(file.trials(), "outside") == "0");
}

TEST_CASE("hits are stored as rows from the top, and a pixel includes its low edges") {
  const ResultFile file = Workspace().results(hits + R"(keep = ["hits"]
    [params]
    system = [[0, 0, 0, 0, 1, 1]]
    size = [3, 2]
    iterations = 10
    [sweep]
    window = [[0, 3, 0, 2], [1, 4, 1, 3], [-2, 1, 0, 2]])");
  CHECK(file.array("hits", 0)->shape == Shape{2, 3});
  CHECK(values(file.array("hits", 0)) == std::vector<double>{0, 10, 0, 0, 0, 0});
  CHECK(values(file.array("hits", 1)) == std::vector<double>{0, 0, 0, 10, 0, 0});
  CHECK(cells(file.trials(), "outside") == "0 0 10");
  CHECK(cells(file.trials(), "max_hits") == "10 10 0");
}

TEST_CASE("each probability rule's weights are stored") {
  const ResultFile file = Workspace().results(hits + R"([params]
    system = [[0.5, 0, 0, 0.5, 0, 0], [0.25, 0, 0, 0.25, 1, 0]]
    size = 8
    iterations = 10
    [sweep]
    probabilities = ["given", "determinant", "uniform", "natural", [3, 1]])");
  const std::vector expected{0.8, 0.8, 0.5, std::numbers::phi - 1, 0.75};
  for (std::size_t row = 0; row < expected.size(); ++row) {
    CHECK_THAT(values(file.array("weights", row)).at(0), WithinRel(expected[row], 1e-12));
  }
}

TEST_CASE("both experiments follow the same orbit") {
  const std::string scene =
      "keep = ['hits']\n[params]\nsystem = 'random'\nsystem_seed = 7\nsize = 64\n";
  const Workspace workspace;
  const ResultFile stopped = workspace.results(convergence + scene + "target = 0.8");
  const ResultFile counted = workspace.results(
      hits + scene + "iterations = " + cells(stopped.trials(), "iterations"), {"--overwrite"});
  CHECK(values(stopped.array("hits", 0)) == values(counted.array("hits", 0)));
  CHECK(counted.trials()["occupied"].number(0) ==
        std::ceil(0.8 * stopped.trials()["reference_pixels"].number(0)));
}

TEST_CASE("different system seeds get different streams") {
  // Each map has a pixel to itself, so any two seeds would get the same counts from one stream.
  const ResultFile file = Workspace().results(hits + R"([params]
    system = "random"
    contraction_range = [0, 0]
    angle_range = [0, 0]
    weight_range = [1, 1]
    maps = 2
    size = 2
    iterations = 1e6
    [sweep]
    system_seed = [1, 2])");
  REQUIRE(cells(file.trials(), "occupied") == "2 2");
  CHECK(file.trials()["max_hits"].number(0) != file.trials()["max_hits"].number(1));
}

TEST_CASE("the default target follows the criterion, and the measure time matches theory") {
  const ResultFile file = Workspace().results(convergence + R"([params]
    system = "gasket"
    size = 256
    [sweep]
    criterion = ["coverage", "hausdorff", "measure"])");
  CHECK(cells(file.trials(), "target") == "0.95 1.0 0.05");
  CHECK(cells(file.trials(), "reference_pixels") == "6561 6561 6561");
  // For K equally likely pixels, the total variation after n points is about sqrt(K / 2 pi n).
  CHECK_THAT(file.trials()["iterations"].number(2),
             WithinRel(6561 / (2 * std::numbers::pi * 0.0025), 0.08));
}

TEST_CASE("a system that contracts only on average has a measure time in a window") {
  const ResultFile file =
      Workspace().results(convergence + "[params]\n" + on_average +
                          "window = [-2, 2, -2, 2]\nsize = 32\ncriterion = 'measure'");
  CHECK(cells(file.trials(), "converged") == "true");
}

TEST_CASE("prediction alone runs no orbit, and becomes the headline") {
  const Workspace workspace;
  const ResultFile file = workspace.results(
      convergence + "params = { probabilities = 'uniform', estimators = 'prediction' }");
  CHECK(cells(file.trials(), "iterations") == "-");
  CHECK(cells(file.trials(), "kernel_seconds") == "0.0");
  CHECK(file.trials()["predicted_iterations"].number(0) > 1e15);
  CHECK_THAT(workspace.ochre({"compare", "out.h5"}).out, mentions("predicted_iterations is "));
}

TEST_CASE("a sweep of sizes is reduced to its exponent, beside the theory") {
  const ResultFile file =
      Workspace().results(convergence +
                          "replicates = 5\nparams = { system = 'gasket' }\nsweep = { size = [64, "
                          "128, 256, 512], criterion = ['coverage', 'measure'] }");
  CHECK(cells(file.summary(), "series") ==
        "criterion = coverage, target = 0.95 criterion = measure, target = 0.05");
  for (const char* name : {"exponent", "predicted_exponent", "theoretical_exponent"}) {
    for (const std::size_t row : {0, 1})
      CHECK_THAT(file.summary()[name].number(row), WithinAbs(std::log2(3), 0.03));
  }
}

TEST_CASE("a de Bruijn sequence of the default order lights the gasket with hardly a wasted step") {
  const ResultFile file = Workspace().results(
      convergence +
      "params = { system = 'gasket', size = 256, target = 1, generator = 'de-bruijn' }");
  CHECK_THAT(file.trials()["iterations"].number(0), WithinAbs(6565, 4));
  CHECK(cells(file.trials(), "cut_points") == "6561.0");
}

TEST_CASE("estimators that need the invariant measure run only on request") {
  const ResultFile file =
      Workspace().results(hits +
                          "params = { system = 'gasket', size = 256, iterations = 1e7 }\nsweep = { "
                          "estimators = [['counts'], ['measure', 'spectrum', 'growth']] }");
  CHECK(cells(file.trials(), "saturated") == "6561 -");
  CHECK_THAT(file.trials()["entropy"].number(0), WithinAbs(std::log2(6561), 0.001));
  CHECK(file.trials()["measure_distance"].is_missing(0));
  CHECK_THAT(file.trials()["measure_distance"].number(1),
             WithinRel(std::sqrt(6561 / (2 * std::numbers::pi * 1e7)), 0.06));
  CHECK(values(file.array("growth_occupied", 1)).back() == 6561);
  CHECK_THAT(values(file.array("spectrum_dimension", 1)).front(),
             WithinAbs(values(file.array("spectrum_theory", 1)).front(), 0.01));
}

TEST_CASE("no rule turns on a map that its system gives no weight") {
  const ResultFile file = Workspace().results(convergence + R"([params]
    system = [[0.5, 0, 0, 0.5, 0, 0, 1], [0.5, 0, 0, 0.5, 0.5, 0.5, 0], [0.5, 0, 0, 0.5, 0.5, 0, 1], [0.5, 0, 0, 0.5, 0, 0.5, 2]]
    size = 64
    [sweep]
    probabilities = ["uniform", "determinant", "natural", "optimized"])");
  CHECK(cells(file.trials(), "reference_pixels") == "729 729 729 729");
}

TEST_CASE("density shows the system's own measure, however unlike it the orbit is") {
  const std::string unlike = GENERATE("probabilities = 'optimized'", "generator = 'de-bruijn'");
  const ResultFile file = Workspace().results(
      hits +
      "keep = ['hits', 'density']\nparams = { system = 'random', size = 64, iterations = 4e6 }\n"
      "[sweep]\nsystem_seed = [4, 6]\ncases = [{}, { " +
      unlike + " }]");
  for (const std::size_t row : {0, 2}) {
    const std::vector<double> plain = values(file.array("hits", row));
    const std::vector<double> density = values(file.array("density", row + 1));
    double distance = 0;
    for (std::size_t i = 0; i < plain.size(); ++i)
      distance += std::abs(density[i] - plain[i] / 4e6) / 2;
    CHECK(distance < 0.03);
  }
}

TEST_CASE("every estimator copes with a window that misses the attractor") {
  const ResultFile file = Workspace().results(
      hits +
      "params = { system = 'gasket', size = 32, iterations = 1000, window = [5, 6, 5, 6], "
      "estimators = ['counts', 'spectrum', 'growth', 'measure'] }");
  CHECK(cells(file.trials(), "outside") == "1000");
  CHECK(cells(file.trials(), "measure_error") == "1.0");
}

TEST_CASE("impossible IFS settings are refused before any work, with line, key and cause") {
  const auto [lines, message] = GENERATE(table<std::string, std::string>({
      {"system = 'fren'", ":3: system: unknown name \"fren\"; did you mean \"fern\"?"},
      {"system = [[0.5, 0, 0, 0.5, 0, 0, 1], [0.5, 0, 0, 0.5, 1, 0, -1]]",
       ":3: system: map 2 has the weight -1"},
      {"system = [[0.5, 0, 0, 0.5, 0, 0], [0.5, 0, 0, nan, 1, 0]]",
       ":3: system: map 2: expected coefficients"},
      {"system = [[0.5, 0, 0, 0.5, 0, 0], [0.5, 0, 0, 0.5, 1, 0, 1]]",
       ":3: system: map 2: give a weight p for every map or for none"},
      {"system = [[0.9, 0, 0, 0.9, 0, 0], [2, 0, 0, 2, 1, 0]]",
       ":3: system: the system has no attractor: map 2"},
      {"system = []", ":3: system: a system has 1 to"},
      {"probabilities = [0, 0, 0, 0]", ":3: probabilities: every map has the weight zero"},
      {"probabilities = [1, inf, 1, 1]", ":3: probabilities: map 2 has the weight inf"},
      {"probabilities = [1, 1]",
       ":3: probabilities: there are 2 weights, but the system has 4 maps"},
      {on_average, "window: found no bound on this system"},
      {on_average + "window = [0, 1, 0, 1]", "criterion: coverage and hausdorff need a bound"},
      {"window = [1, 0, 0, 1]", ":3: window: expected [xmin, xmax, ymin, ymax] with xmin < xmax"},
      {"window = [1, 1.00000000000001, 0, 1]",
       ":3: window: the pixels are too small for double precision"},
      {"target = 95", ":3: target: coverage is a share"},
      {"criterion = 'hausdorff'\ntarget = 0.1",
       ":4: target: a distance under 1 pixel is finer than the reference"},
      {"size = 5000000", "of memory"},
  }));
  const Outcome outcome = Workspace().run(convergence + "[params]\n" + lines);
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, mentions(message));
}

}  // namespace ochre
