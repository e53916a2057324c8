#include "harness/answers/sorting.hpp"
#include "harness/answers/sweep.hpp"
#include "harness/answers/where.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace ochre {
namespace {

/// The squares are 1, 4, 9, failed, over 20; then 2, 8, 18, failed, over 20.
const std::string study = R"(experiment = "toy"
  params = { limit = 20, fail_at = 4 }
  [sweep.zip]
  method = ["plain", "scaled"]
  size = [2, [1, 3]]
  [sweep]
  n = { from = 1, to = 5 })";

}  // namespace

TEST_CASE_METHOD(Workspace, "a condition picks the rows where it certainly holds") {
  run(study);
  const ResultFile file("out.h5");
  const auto where = [&](const std::string& condition) {
    return rows_where(file.trials(), file.trials().all_rows(), condition);
  };
  CHECK(where("n==2") == Rows{1, 6});
  CHECK(where("n = 2e0 AND method = Scaled") == Rows{6});
  CHECK(where("n < 2 or n > 4 and method != 'plain'") == Rows{0, 5, 9});
  CHECK(where("!(n<2||n>=3)&&size==[1,3.0]") == Rows{6});
  CHECK(where("size <= 2 and status == \"failed\"") == Rows{3});
  CHECK(where("message == 'unlucky number'") == Rows{3, 8});
  CHECK(where("exact and n > 2") == Rows{2, 7});
  CHECK(where("exact == false") == Rows{4, 9});
  CHECK(where("scale > 0 and n == 1") == Rows{5});
  CHECK(where("square > 10") == Rows{4, 7, 9});
  CHECK(where("square > 30").empty());
  CHECK(where("square <= 30 and n == 5").empty());
  CHECK(where("not square > 30 and n == 5").empty());

  CHECK_THROWS_WITH(where("n > 1 and sise == 2"),
                    mentions("did you mean \"size\"?\n    n > 1 and sise == 2\n              ^"));
  CHECK_THROWS_WITH(where("method != plian"),
                    mentions("method is never plian; did you mean \"plain\"?"));
  CHECK_THROWS_WITH(where("n == many"), mentions("expected a number"));
  CHECK_THROWS_WITH(where("n"), mentions("expected one of =="));
  CHECK_THROWS_WITH(where("n >"), mentions("expected a value"));
  CHECK_THROWS_WITH(where("method == 'plain"), mentions("never closed"));
  CHECK_THROWS_WITH(where("size == [1, 3"), mentions("never closed"));
  CHECK_THROWS_WITH(where("(n == 1"), mentions("expected \")\""));
  CHECK_THROWS_WITH(where("n == 1 n == 2"), mentions("expected \"and\" or \"or\""));
  CHECK_THROWS_WITH(where(std::string(100'000, '(')), mentions("nested too deeply"));
}

TEST_CASE_METHOD(Workspace, "sorting puts missing values last, and keeps the order of ties") {
  run(study);
  const ResultFile file("out.h5");
  const auto by = [&](const std::string& keys) {
    return sorted(file.trials(), settings_of(file.trials(), file.trials().all_rows()), keys);
  };
  CHECK(by("square") == Rows{0, 5, 1, 6, 2, 7, 4, 9, 3, 8});
  CHECK(by("square:desc") == Rows{4, 9, 7, 2, 6, 1, 5, 0, 3, 8});
  CHECK(by("-n, method:desc") == Rows{9, 4, 8, 3, 7, 2, 6, 1, 5, 0});
  CHECK_THROWS_WITH(by("n:down"), mentions(":asc or :desc"));
}

TEST_CASE_METHOD(Workspace, "show, export and report all take --where and --sort") {
  run(study);
  const auto chosen = [&](std::vector<std::string> words) {
    words.insert(words.end(), {"out.h5", "--where", "n <= 2", "--where", "method == scaled",
                               "--sort", "-square"});
    const Outcome outcome = ochre(words);
    REQUIRE(outcome.err.empty());
    return outcome.out;
  };
  CHECK(chosen({"export", "--array", "ramp", "-o", "-"}) ==
        "trial,index,ramp\n6,0,2\n6,1,3\n5,0,1\n");
  const std::string shown = chosen({"show"});
  CHECK_THAT(shown, mentions("method = scaled"));
  CHECK(shown.find("\n2  ") < shown.find("\n1  "));
  chosen({"report", "-o", "out.html"});
  CHECK_THAT(contents("out.html"), mentions("2 of the 10 trials"));
}

}  // namespace ochre
