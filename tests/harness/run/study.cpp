#include "harness/config/plan.hpp"
#include "harness/run/budget.hpp"
#include "harness/run/progress.hpp"
#include "harness/run/runner.hpp"
#include "harness/store/journal.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/toy.hpp"
#include "tests/support/workspace.hpp"

namespace ochre {
namespace {

const std::string eight = "experiment = 'toy'\n[sweep]\nn = { from = 1, to = 8 }\n";

struct Study : Workspace {
  Plan plan(const std::string& text) const {
    return Plan(read_config(parse_document(text, "study.toml"), {}, experiments));
  }

  /// Leaves a journal as a run killed after three trials would.
  void interrupt(const std::string& config, const std::string& build = "") const {
    Journal journal("out.h5");
    run_trials(plan(config), std::vector<std::size_t>{0, 1, 2}, 1, [&](std::size_t, Record record) {
      if (!build.empty()) record.build = build;
      journal.append(record);
    });
    Toy::runs = 0;
  }
};

}  // namespace

TEST_CASE_METHOD(Study, "trials run in batches") {
  CHECK(cells(results(eight).trials(), "square") == "1.0 4.0 9.0 16.0 25.0 36.0 49.0 64.0");
  CHECK(Toy::batches == 2);
}

TEST_CASE_METHOD(Study,
                 "a failed trial is a row with its message, and the rest of its batch goes on") {
  const Outcome outcome = run(eight, {"--set", "fail_at=2"});
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.out, mentions("Trial 1 failed: unlucky number"));
  const ResultFile file("out.h5");
  CHECK(cells(file.trials(), "status") == "ok failed ok ok ok ok ok ok");
  CHECK(cells(file.trials(), "square") == "1.0 - 9.0 16.0 25.0 36.0 49.0 64.0");
  CHECK(cells(file.summary(), "total") == "200.0");

  Toy::runs = 0;
  CHECK(run(eight, {"--set", "fail_at=2"}).status == 1);
  CHECK(Toy::runs == 1);
}

TEST_CASE_METHOD(Study, "streams depend on the replicate and not on parameters or threads") {
  const ResultFile one = results(eight, {"--set", "replicates=2", "--threads", "1"});
  const Column& noise = one.trials()["noise"];
  CHECK(noise.number(0) != noise.number(1));
  CHECK(noise.number(0) == noise.number(2));
  CHECK(cells(results(eight, {"--set", "replicates=2", "--threads", "5", "--overwrite"}).trials(),
              "noise") == cells(one.trials(), "noise"));
}

TEST_CASE_METHOD(Study, "an interrupted run resumes, and a finished one is left as it is") {
  interrupt(eight);
  CHECK(cells(results(eight).summary(), "total") == "204.0");
  CHECK(Toy::runs == 5);
  CHECK_FALSE(exists(Path("out.h5.journal")));

  const std::string published = contents("out.h5");
  results(eight);
  CHECK(Toy::runs == 5);
  CHECK(contents("out.h5") == published);
}

TEST_CASE_METHOD(Study, "a resumed trial runs again if it lacks an array that is now kept") {
  interrupt(eight);
  CHECK(values(results(eight, {"--set", "keep=picture"}).array("picture", 1)) ==
        std::vector<double>{0, 2, 4, 6});
  CHECK(Toy::runs == 8);
}

TEST_CASE_METHOD(Study, "a wider sweep and more replicates compute only the new trials") {
  results("keep = ['picture']\n" + eight);
  const std::string wider =
      "experiment = 'toy'\nkeep = ['picture']\nreplicates = 2\n[sweep]\nn = { from = 10, to = 1 }";
  const ResultFile extended = results(wider);
  CHECK(Toy::runs == 20);
  const ResultFile fresh = results(wider, {"--overwrite"});
  CHECK(Toy::runs == 40);
  for (const char* column : {"n", "square", "noise", "identity"})
    CHECK(cells(extended.trials(), column) == cells(fresh.trials(), column));
  for (std::size_t row = 0; row < 20; ++row) {
    for (const char* array : {"picture", "ramp"})
      CHECK(values(extended.array(array, row)) == values(fresh.array(array, row)));
  }
}

TEST_CASE_METHOD(Study, "results that a run would lose are replaced only on request") {
  results("keep = ['picture']\n" + eight);
  const std::string published = contents("out.h5");
  const std::string change = GENERATE("n=1", "seed=2", "size=3", "keep=[]");
  const Outcome refused = run("keep = ['picture']\n" + eight, {"--set", change});
  CHECK(refused.status == 2);
  CHECK_THAT(refused.err, mentions("--overwrite"));
  CHECK(contents("out.h5") == published);
  CHECK(run(eight, {"--set", change, "--overwrite"}).status == 0);
  CHECK(contents("out.h5") != published);
}

TEST_CASE_METHOD(Study, "another config's journal and a file of another kind are kept too") {
  SECTION("journal") { interrupt("seed = 2\n" + eight); }
  SECTION("file") { replace_file("out.h5", "my thesis"); }
  CHECK(run(eight).status == 2);
  CHECK(run(eight).status == 2);
  CHECK(run(eight, {"--overwrite"}).status == 0);
  CHECK(Toy::runs == 8);
}

TEST_CASE_METHOD(Study, "trials of another build are mixed in only on request, and stay marked") {
  interrupt(eight, "older");
  CHECK_THAT(run(eight).err, mentions("another build"));
  const ResultFile mixed = results(eight, {"--mix-builds"});
  CHECK(Toy::runs == 5);
  CHECK(mixed.trials()["build"].text(2) == "older");
  CHECK(mixed.trials()["build"].text(3) == mixed.header().text("build"));
  CHECK_THAT(run(eight, {"--set", "replicates=2"}).err, mentions("another build"));
}

TEST_CASE_METHOD(Study,
                 "fewer trials run at once when memory is short, and none if one cannot fit") {
  const Plan large = plan(eight + "[params]\nsize = 5000");  // 800 MB for a batch.
  CHECK(estimate_budget(large, 4, 100e9).workers == 4);
  CHECK(estimate_budget(large, 4, 4e9).workers == 2);
  CHECK(estimate_budget(large, 4, 1e9).workers == 1);
  CHECK_THROWS_WITH(estimate_budget(large, 4, 5e8), mentions("needs 840 MB of memory"));
}

TEST_CASE("the progress line gives the time left") {
  CHECK(progress_line(25, 100, 10) ==
        "[#####...............] 25/100 trials, 0:10 so far, 0:30 left");
  CHECK(progress_line(0, 4, 3700) == "[....................] 0/4 trials, 1:01:40 so far");
}

}  // namespace ochre
