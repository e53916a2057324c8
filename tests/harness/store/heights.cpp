#include "harness/store/hdf5.hpp"
#include "harness/store/journal.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/hills.hpp"

namespace ochre {
namespace {

const std::string kept = "experiment = 'hills'\nkeep = ['height']\n";
const std::string mixed = kept + "sweep = { rows = [0, 1, 2, 3], n = [4, 300] }";

void check_heights(const ResultFile& file) {
  REQUIRE(file.trials().size() == 8);
  for (const std::size_t row : file.trials().all_rows()) {
    const auto rows = static_cast<std::size_t>(file.trials()["rows"].code(row));
    const auto n = static_cast<std::size_t>(file.trials()["n"].code(row));
    const Array height = file.array("height", row).value();
    CHECK(height.shape == (rows == 1 ? Shape{n} : Shape{rows == 0 ? n : rows, n}));
    CHECK(height.element() == (rows == 0 ? Element::single : Element::real));
    std::vector<double> expected(element_count(height.shape));
    for (std::size_t i = 0; i < expected.size(); ++i)
      expected[i] = 0.25 * static_cast<double>(i) - 2;
    CHECK((values(height) == expected));
  }
}

}  // namespace

TEST_CASE_METHOD(HillsWorkspace,
                 "surfaces, profiles and paths share a sweep, each with its own type") {
  check_heights(results(mixed));
  CHECK(h5::Document::open("out.h5").dataset("height/300/height").shape() == Shape{1, 300});
  CHECK_THAT(ochre({"verify", "out.h5"}).out,
             mentions("8 of 8 trials were rerun, and all match to the bit"));
}

TEST_CASE_METHOD(HillsWorkspace, "heights survive extending a study, and merging its shards") {
  results(kept + "params = { n = 300 }");
  check_heights(results(mixed));
  for (const std::string shard : {"0", "1"})
    REQUIRE(ochre({"run", "study.toml", "--shard", shard + "/2", "-o", shard + ".h5"}).status == 0);
  REQUIRE(ochre({"merge", "0.h5", "1.h5", "-o", "merged.h5"}).status == 0);
  check_heights(ResultFile("merged.h5"));
}

TEST_CASE_METHOD(Workspace, "a journal gives back 32-bit reals after it is reopened") {
  Record record;
  record.results.arrays = {Array{{3}, Buffer<float>{0.5, -1, 3}}, Array{{1}, Buffer<double>{7}}};
  Journal("out.h5").append(record);
  const Results read = Journal("out.h5").read(0).results;
  CHECK(std::get<Buffer<float>>(read.arrays[0].value().values) == Buffer<float>{0.5, -1, 3});
  CHECK(values(read.arrays[1]) == std::vector<double>{7});
}

TEST_CASE_METHOD(HillsWorkspace, "a surface under 4 by 4 or a curve of 4 rows fails its trial") {
  run(kept + "sweep.zip = { rows = [0, 4, 1], n = [3, 5, 1] }");
  const ResultFile file("out.h5");
  CHECK(cells(file.trials(), "status") == "failed failed ok");
  CHECK_THAT(file.trials()["message"].text(0), mentions("at least 4 by 4"));
  CHECK_THAT(file.trials()["message"].text(1), mentions("1 to 3 rows"));
}

TEST_CASE_METHOD(HillsWorkspace, "heights are stored uncompressed, and damage to them is caught") {
  results(kept + "params = { n = 128 }");
  const Array surface = Array::of(Hills::slope<float>({128, 128}));
  std::string file = contents("out.h5");
  const std::size_t at =
      file.find(reinterpret_cast<const char*>(surface.bytes().data()), 0, 128 * 128 * 4);
  REQUIRE(at != std::string::npos);
  file[at + 50000] ^= 1;
  replace_file("out.h5", file);
  CHECK_THAT(exported("h.npy", {}).err,
             mentions("is damaged, or is not an ochre result file: in the array height"));
}

TEST_CASE_METHOD(HillsWorkspace, "heights export as CSV and NPY in their own shape and type") {
  results(mixed);
  CHECK(exported("-", {"--array", "height", "--where", "rows == 1 and n == 4"}).out ==
        "-2,-1.75,-1.5,-1.25\n");
  CHECK(exported("-", {"--array", "height", "--trial", "0"}).out.ends_with("\n1,1.25,1.5,1.75\n"));
  REQUIRE(exported("h.npy", {"--trial", "0"}).status == 0);
  CHECK_THAT(contents("h.npy"), mentions("'<f4', 'fortran_order': False, 'shape': (4, 4,)"));
  CHECK(contents("h.npy").ends_with(std::string("\0\0\xe0\x3f", 4)));  // 1.75
  REQUIRE(exported("h.npy", {"--where", "rows == 1 and n == 4"}).status == 0);
  CHECK_THAT(contents("h.npy"), mentions("'<f8', 'fortran_order': False, 'shape': (4,)"));
  CHECK_THAT(exported("h.npy", {}).err, mentions("choose one with --trial"));
}

TEST_CASE_METHOD(HillsWorkspace,
                 "summary arrays may differ in shape, and be unset in some rows or all") {
  const std::string n = GENERATE("[4, 5]", "[4]");
  const ResultFile file =
      results("experiment = 'hills'\nsweep = { method = ['coarse', 'fine'], n = " + n + " }");
  CHECK(names_of(file.summary_arrays()) == std::vector<std::string>{"steps", "map"});
  CHECK(file.summary_rows_with("never").empty());
  for (const std::size_t row : file.summary().all_rows()) {
    const bool is_set = file.trials()["method"].text(row) == "fine";
    CHECK(values(file.summary_array("steps", row)) == std::vector<double>(is_set ? row + 1 : 0, 7));
    const std::optional<Array> map = file.summary_array("map", row);
    REQUIRE(map.has_value() == is_set);
    if (is_set) CHECK(values(map).back() == (2 * file.trials()["n"].number(row) - 1) / 4 - 2);
  }
  CHECK(ochre({"verify", "out.h5"}).status == 0);
}

TEST_CASE_METHOD(HillsWorkspace, "summary arrays export by name and entry") {
  results("experiment = 'hills'\nsweep = { n = [2, 3], method = ['fine', 'coarse'] }");
  CHECK(exported("-", {"--array", "steps"}).out ==
        "entry,index,steps\n0,0,7\n2,0,7\n2,1,7\n2,2,7\n");
  CHECK(exported("-", {"--summary", "--array", "map", "--entry", "0"}).out ==
        "-2,-1.75\n-1.5,-1.25\n");
  CHECK(exported("-", {"--entry", "1"}).out == "entry,label\n1,<coarse>\n");
  REQUIRE(exported("s.npy", {"--array", "steps"}).status == 0);
  CHECK_THAT(contents("s.npy"), mentions("(4, 3,)"));
  CHECK_THAT(exported("m.png", {"--entry", "2"}).err, mentions("black is -2.0 and white is -0.75"));

  using Words = std::vector<std::string>;
  for (const auto& [options, message] : std::vector<std::pair<Words, std::string>>{
           {{"--array", "map"}, "2 entries have map; choose one with --entry"},
           {{"--array", "map", "--entry", "1"}, "entry 1 has no map"},
           {{"--array", "map", "--entry", "4"}, "there is no entry 4"},
           {{"--array", "map", "--trial", "0"}, "--trial is for trials"},
           {{"--summary", "--array", "never"},
            "holds no array never; its arrays are: steps, map"}}) {
    const Outcome outcome = exported("-", options);
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.err, mentions(message));
  }
}

}  // namespace ochre
