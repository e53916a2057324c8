#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace ochre {
namespace {

double number(const Table& table, const std::string& column) {
  return std::stod(cells(table, column));
}

}  // namespace

TEST_CASE("likeness is the closed form for overlapping and nested spheres") {
  const Workspace workspace;
  const ResultFile file = workspace.results(R"(
    experiment = 'likeness'
    [params]
    formula = 'r = 2; ball = sphere(r); ball'
    target = 'move(ball, r, 0)'
    origin = 'sphere(0.9 * r)'
    rival = 'sphere(1.25 * r)'
    size = 150)");
  // Each centre is on the other's surface, so the lens is 5/16 of one sphere.
  CHECK_THAT(number(file.trials(), "likeness"), WithinRel(5.0 / 27, 0.01));
  CHECK_THAT(number(file.trials(), "origin_lead"), WithinAbs(0.729 - 0.512, 0.005));
  CHECK(cells(file.trials(), "components") == "1");
}

TEST_CASE("strays and recognition come at the rates at which they are drawn") {
  const Workspace workspace;
  const ResultFile file = workspace.results(R"(
    experiment = 'likeness'
    replicates = 400
    [params]
    formula = 'union(sphere(if(random(1) < 0.8, 0.5, 0.3)), if(random(2) < 0.3, sphere(0.7, 0.7, 0.7, 0.15), 1))'
    target = 'sphere(0.3)'
    origin = 'sphere(0.5)'
    rival = 'sphere(0.3)'
    window = [-1, 1, -1, 1, -1, 1]
    size = 14)");
  CHECK_THAT(number(file.summary(), "recognised"), WithinAbs(0.8, 0.06));
  CHECK_THAT(number(file.summary(), "with_strays"), WithinAbs(0.3, 0.07));
  CHECK(number(file.summary(), "best_likeness") == 1);
}

TEST_CASE("likeness says when the window cuts off the target") {
  const Workspace workspace;
  const ResultFile file = workspace.results(R"(
    experiment = 'likeness'
    [params]
    formula = 'sphere(0.5)'
    window = [-1, 1, -1, 1, -1, 1]
    size = 8
    [sweep]
    target = ['sphere(0.9)', 'sphere(1.1)', 'sphere(3, 0, 0, 1)'])");
  CHECK(cells(file.trials(), "cut_off") == "false true true");
}

TEST_CASE("likeness names the solid that is at fault") {
  const Workspace workspace;
  const std::string head = "experiment = 'likeness'\n[params]\n";
  CHECK_THAT(workspace.run(head + "origin = 'x'").err, mentions("both origin and rival"));
  CHECK_THAT(workspace.run(head + "target = 'head'").err, mentions("target: line 1, column 1"));
}

}  // namespace ochre
