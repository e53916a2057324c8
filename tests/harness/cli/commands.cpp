#include <algorithm>

#include "tests/support/catch.hpp"
#include "tests/support/toy.hpp"
#include "tests/support/workspace.hpp"

namespace ochre {
namespace {

const std::string pictures = "experiment = 'toy'\nkeep = ['picture']\n[sweep]\nn = [1, 2]\n";

std::string squeezed(std::string text) {
  text.erase(
      std::unique(text.begin(), text.end(), [](char a, char b) { return a == ' ' && b == ' '; }),
      text.end());
  return text;
}

}  // namespace

TEST_CASE_METHOD(Workspace, "every command has help with examples") {
  const std::string command =
      GENERATE("list", "run", "show", "compare", "report", "export", "verify", "merge");
  CHECK_THAT(ochre({"--help"}).out, mentions("  ochre " + command));
  const Outcome help = ochre({command, "--help"});
  CHECK(help.status == 0);
  CHECK_THAT(help.out, mentions("Examples:\n  ochre " + command));
}

TEST_CASE_METHOD(Workspace, "the config that list prints is a valid one") {
  for (const auto& experiment : experiments) {
    CHECK_THAT(ochre({"list"}).out, mentions(experiment->about.name));
    const std::string listing = ochre({"list", experiment->about.name}).out;
    CHECK_THAT(run(listing.substr(listing.find("experiment = ")), {"--dry-run"}).out,
               mentions("trials  1 "));
  }
}

TEST_CASE_METHOD(Workspace, "a dry run gives trials, memory and disk, and does nothing") {
  const Outcome outcome = run(
      pictures, {"--dry-run", "--set", "replicates=50", "--set", "size=1000", "--threads", "1"});
  CHECK_THAT(outcome.out,
             mentions("trials  100 (2 settings x 50 replicates)\nmemory  about 72.1 MB"));
  CHECK_THAT(outcome.out, mentions("disk    at most 800 MB"));
  CHECK(Toy::runs == 0);
  CHECK_FALSE(exists(Path("out.h5")));
}

TEST_CASE_METHOD(Workspace,
                 "bad input gets status 2 and a message, and nothing on standard output") {
  results(pictures);
  using Words = std::vector<std::string>;
  const auto [arguments, message] = GENERATE(table<Words, std::string>({
      {Words{}, "Usage"},
      {Words{"rnu"}, "did you mean \"run\"?"},
      {Words{"run"}, "expected `ochre run CONFIG`"},
      {Words{"run", "absent.toml"}, "cannot read absent.toml: No such file"},
      {Words{"run", "."}, "Is a directory"},
      {Words{"run", "study.toml", "--thread=2"}, "did you mean \"--threads\"?"},
      {Words{"run", "study.toml", "--threads", "0"}, "--threads: expected a whole number from 1"},
      {Words{"run", "study.toml", "--threads"}, "is missing"},
      {Words{"run", "study.toml", "-o", "a", "-o", "b"}, "more than once"},
      {Words{"run", "study.toml", "-o", "."}, "not the name of a file"},
      {Words{"run", "study.toml", "-o", "study.toml", "--overwrite"}, "would replace the input"},
      {Words{"show", "study.toml"}, "not an ochre result file"},
      {Words{"export", "out.h5"}, "--output is required"},
      {Words{"export", "out.h5", "-o", "a.jpg"}, "cannot tell a format"},
      {Words{"export", "out.h5", "-o", "a.png"}, "choose one with --trial"},
      {Words{"export", "out.h5", "-o", "a.png", "--trial", "2"}, "there is no trial 2"},
      {Words{"run", "study.toml", "-o", "a.csv"}, "a result file is HDF5"},
      {Words{"export", "out.h5", "-o", "a.svg", "--figure", "x"}, "choose from square"},
      {Words{"export", "out.h5", "-o", "a.svg", "--array", "picture"}, "--array is only for"},
      {Words{"report", "-o", "out.h5", "out.h5"}, "ends in .html"},
      {Words{"show", "out.h5", "--where", "n > 2"}, "no trial in out.h5 meets"},
      {Words{"compare", "out.h5", "--by", "size"},
       "size is not a parameter that varies in these trials; choose from n"},
      {Words{"compare", "out.h5", "--metric", "status"}, "not a numeric output"},
      {Words{"compare", "out.h5", "--baseline", "7"}, "n is never 7"},
      {Words{"run", "study.toml", "--shard", "2/2"}, "there is no shard 2/2"},
      {Words{"export", "out.h5", "-o", "a.npy", "--array", "hits"},
       "its arrays are: ramp, picture"},
  }));
  const Outcome outcome = ochre(arguments);
  CHECK(outcome.status == 2);
  CHECK(outcome.out.empty());
  CHECK_THAT(outcome.err, mentions(message));
  CHECK(std::distance(std::filesystem::directory_iterator("."), {}) == 2);
}

TEST_CASE_METHOD(Workspace, "show marks censored values as bounds and counts them") {
  results(pictures + "[params]\nlimit = 3", {"--set", "replicates=3"});
  const std::string shown = squeezed(ochre({"show", "out.h5"}).out);
  CHECK_THAT(shown, mentions("n trials censored square min max"));
  CHECK_THAT(shown, mentions("\n1 3 0 1 1 1 "));
  CHECK_THAT(shown, mentions("\n2 3 3 > 3 > 3 > 3 "));
  CHECK_THAT(shown, mentions("3 of 6 trials are censored"));
}

TEST_CASE_METHOD(Workspace, "a parameter that no trial uses gets a note") {
  CHECK_THAT(run(pictures, {"--set", "scale=5"}).err,
             mentions("scale has no effect here; it is only for method = scaled"));
}

TEST_CASE_METHOD(Workspace, "tables, series, fields and summaries export as CSV") {
  results(pictures);
  const auto csv = [&](std::vector<std::string> options) {
    options.insert(options.begin(), {"export", "out.h5", "-o", "out.csv"});
    REQUIRE(ochre(options).status == 0);
    return contents("out.csv");
  };
  CHECK_THAT(csv({}),
             mentions("trial,method,scale,n,size,fail_at,limit,replicate,square,exact,noise,status,"
                      "message,seconds,kernel_seconds\n0,plain,,1,2,-1,1000000000.0,0,1.0,true,"));
  CHECK(csv({"--array", "ramp"}) == "trial,index,ramp\n0,0,1\n1,0,2\n1,1,3\n");
  CHECK(csv({"--array", "picture", "--trial", "1"}) == "0,2\n4,6\n");
  CHECK(csv({"--summary"}) == "entry,method,total\n0,plain,5.0\n");
}

}  // namespace ochre
