#include "harness/store/result_file.hpp"

#include "harness/store/hdf5.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace ochre {

TEST_CASE_METHOD(Workspace,
                 "a result file has its trials in sweep order, with replicates innermost") {
  const ResultFile file = results(
      "experiment = 'toy'\nreplicates = 2\n[sweep]\nmethod = ['plain', 'scaled']\nsize = [[1, 2]]");
  CHECK(cells(file.trials(), "trial") == "0 1 2 3");
  CHECK(cells(file.trials(), "replicate") == "0 1 0 1");
  CHECK(cells(file.trials(), "method") == "plain plain scaled scaled");
  CHECK(cells(file.trials(), "scale") == "- - 2.0 2.0");
  CHECK(file.trials()["size"].text(0) == "[1, 2]");
  CHECK(cells(file.trials(), "square") == "9.0 9.0 18.0 18.0");
  CHECK(cells(file.trials(), "exact") == "true true true true");
  CHECK(cells(file.summary(), "total") == "18.0 36.0");
}

TEST_CASE_METHOD(Workspace, "arrays come back whole, whether their shapes agree or not") {
  // Several rows share a chunk at the small sizes, and one row spans chunks at the large.
  const std::string sizes = GENERATE("[3]", "[100]", "[300]", "[[3, 2], 300, 1]");
  run("experiment = 'toy'\nkeep = ['picture']\n[params]\nfail_at = 4\n[sweep]\nn = { from = 0, to "
      "= 9 }\nsize = " +
      sizes);
  const ResultFile file("out.h5");
  for (std::size_t row = 0; row < file.trials().size(); ++row) {
    const double n = file.trials()["n"].number(row);
    if (n == 4) {
      CHECK_FALSE(file.array("picture", row));
      continue;
    }
    const std::vector<double> picture = values(file.array("picture", row));
    std::vector<double> expected(picture.size());
    for (std::size_t i = 0; i < expected.size(); ++i) expected[i] = n * static_cast<double>(i);
    CHECK((picture == expected));
    const Shape shape = file.array("picture", row)->shape;
    CHECK(to_text(file.trials()["size"].at(row)) ==
          (shape[0] == shape[1] ? std::to_string(shape[0]) : "[3, 2]"));
    const std::vector<double> ramp{n, n + 1, n + 2, n + 3};
    CHECK(values(file.array("ramp", row)) ==
          std::vector(ramp.begin(), ramp.begin() + static_cast<int>(n) % 5));
  }
}

TEST_CASE_METHOD(Workspace, "a file cut or damaged anywhere is refused, or reads as it did") {
  results("experiment = 'toy'\nkeep = ['picture']\n[sweep]\nn = [1, 2]");
  const std::string whole = contents("out.h5");
  const auto everything = [&] {
    const Outcome table = ochre({"export", "out.h5", "-o", "-"});
    const Outcome array =
        ochre({"export", "out.h5", "--array", "picture", "--trial", "1", "-o", "-"});
    return Outcome{std::max(table.status, array.status), table.out + array.out,
                   table.err + array.err};
  };
  const std::string clean = everything().out;
  const bool is_cut = GENERATE(true, false);
  std::size_t refused = 0;
  for (std::size_t at = 0; at < whole.size(); at += 211) {
    std::string damaged = whole;
    damaged[at] ^= 0x55;
    replace_file("out.h5", is_cut ? whole.substr(0, at) : damaged);
    const Outcome outcome = everything();
    CAPTURE(at);
    if (outcome.status == 0) {
      CHECK(outcome.out == clean);
    } else {
      ++refused;
      CHECK(outcome.status == 2);
      CHECK_THAT(outcome.err, mentions("out.h5 is damaged"));
    }
  }
  CHECK(refused > whole.size() / 211 / 2);
}

TEST_CASE_METHOD(Workspace, "foreign and newer HDF5 files are refused") {
  h5::Document::create("foreign.h5").create_dataset("x", h5::Type::real, {3});
  CHECK_THROWS_WITH(ResultFile("foreign.h5"), mentions("not an ochre result file"));
  {
    const h5::Document newer = h5::Document::create("newer.h5");
    for (const char* name : {"format_version", "experiment", "config"}) newer.set(name, 99);
  }
  CHECK_THROWS_WITH(ResultFile("newer.h5"), mentions("format version 99"));
}

}  // namespace ochre
