#include "harness/inputs/height_file.hpp"

#include <numeric>

#include "harness/config/plan.hpp"
#include "harness/run/budget.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace ochre {
namespace {

struct Echo final : Experiment {
  Echo() : Experiment({"echo", "Gives back a file's heights", 1}) {}

  Parameter<HeightFile> file{schema, {.name = "file", .default_value = ""}, height_file()};
  Parameter<std::int64_t> variant{
      schema, {.name = "variant", .default_value = 0}, whole_number(0, 9)};

  Scalar<double> sum{schema.outputs, {"sum"}};
  Field<double> height{schema.outputs, {"height"}};

  void run(const Trial& trial, Results& results) const override {
    const HeightFile heights = trial[file];
    if (!heights) return;
    results.set(sum, std::accumulate(heights->values.begin(), heights->values.end(), 0.0));
    results.set(height, *heights);
  }
};

struct Survey : Workspace {
  Survey() { experiments.push_back(std::make_unique<Echo>()); }

  static std::string config(const std::string& file) {
    return "experiment = 'echo'\nreplicates = 2\nkeep = 'height'\n[params]\nfile = '" + file +
           "'\n";
  }

  /// Every file that it names holds `bytes`.
  Plan plan(const std::string& text, const std::string& bytes) const {
    return Plan(read_config(parse_document(text, "study.toml"), {}, experiments,
                            [&](const std::string&, const Origin&, std::size_t) { return bytes; }));
  }
};

const std::string surface = "1,2,3,4\n5,6,7,8\n9,8,7,6\n5,4,3,2\n";

TEST_CASE_METHOD(Survey, "with no file named, a trial gets no heights") {
  CHECK(cells(results("experiment = 'echo'").trials(), "sum") == "-");
}

TEST_CASE_METHOD(Survey, "a result is verified, and read as heights, after its input is gone") {
  replace_file("plot #1.CSV", surface);
  CHECK(cells(results(config("plot #1.CSV")).trials(), "sum") == "80.0 80.0");
  std::filesystem::remove("plot #1.CSV");
  std::filesystem::rename("out.h5", "first.h5");
  CHECK(ochre({"verify", "first.h5"}).status == 0);

  CHECK(values(results(config("first.h5#height[1]")).array("height", 0)) ==
        std::vector<double>{1, 2, 3, 4, 5, 6, 7, 8, 9, 8, 7, 6, 5, 4, 3, 2});
  std::filesystem::remove("first.h5");
  CHECK(ochre({"verify", "out.h5"}).status == 0);
}

TEST_CASE_METHOD(Survey, "merged shards keep the input") {
  replace_file("z.csv", surface);
  replace_file("study.toml", config("z.csv"));
  REQUIRE(ochre({"run", "study.toml", "--shard", "0/2", "-o", "a.h5"}).status == 0);
  REQUIRE(ochre({"run", "study.toml", "--shard", "1/2", "-o", "b.h5"}).status == 0);
  REQUIRE(ochre({"merge", "a.h5", "b.h5", "-o", "out.h5"}).status == 0);
  CHECK(ResultFile("out.h5").input("z.csv") == surface);
}

TEST_CASE_METHOD(Survey, "damage to a result's copy of its input is noticed") {
  replace_file("z.csv", surface);
  results(config("z.csv"));
  std::string bytes = contents("out.h5");
  bytes.at(bytes.find(surface)) = '7';
  replace_file("out.h5", bytes);
  CHECK_THAT(ochre({"verify", "out.h5"}).err, mentions("damaged"));
}

TEST_CASE_METHOD(Survey, "a bad height file is refused at the config's line, before any work") {
  replace_file("z.csv", "1\nnan\n");
  replace_file("empty.npy", "");
  const auto [file, cause] =
      GENERATE(table<std::string, std::string>({{"z.csv", "z.csv: line 2, column 1"},
                                                {"empty.npy", "it is empty"},
                                                {"absent.png", "cannot read"},
                                                {"z.tif", "expected a .png"}}));
  const Outcome outcome = run(config(file));
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, mentions("study.toml:5: file: ") && mentions(cause));
  CHECK_FALSE(std::filesystem::exists("out.h5"));
}

TEST_CASE_METHOD(Survey, "a trial's identity follows the heights and their shape") {
  const auto identity = [&](const std::string& bytes) {
    return plan(config("z.csv"), bytes).identity(0);
  };
  CHECK(identity(surface) == identity("# a note\n" + surface));
  CHECK(identity(surface) != identity("-" + surface));
  CHECK(identity(surface) != identity("1,2,3,4,5,6,7,8,9,8,7,6,5,4,3,2"));
}

TEST_CASE_METHOD(Survey, "trials share one copy of the heights, which the budget counts once") {
  const std::string cases =
      "experiment = 'echo'\nsweep.zip = { file = ['z.csv', 'z.csv'], variant = [1, 2] }";
  const Plan large = plan(cases, surface);
  const auto& file = dynamic_cast<const Echo&>(large.experiment()).file;
  CHECK(large.trial(0)[file] == large.trial(1)[file]);
  const auto memory = [](const Plan& of) { return estimate_budget(of, 1, 1e9).memory; };
  CHECK(memory(large) - memory(plan(cases, "1")) == (surface.size() - 1) + 15 * sizeof(double));
}

}  // namespace
}  // namespace ochre
