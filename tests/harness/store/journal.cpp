#include "harness/store/journal.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace ochre {
namespace {

Record record(std::uint64_t identity, std::size_t array_length = 3) {
  Record made{identity, "build", true, "", 1.5, 0.5, {}};
  made.results.scalars = {Value(), true, 7, 0.25, "text"};
  made.results.arrays = {std::nullopt, Array{{array_length}, Buffer<double>(array_length, 2)},
                         Array{{1, 2}, Buffer<std::uint8_t>{1, 0}}};
  return made;
}

}  // namespace

TEST_CASE_METHOD(Workspace, "a record comes back from the journal as it went in") {
  const std::size_t length = GENERATE(0, 3, 100'000);
  Journal("out.h5").append(record(42, length));
  const Record back = Journal("out.h5").read(42);
  CHECK(back.results.scalars == record(42).results.scalars);
  CHECK_FALSE(back.results.arrays[0]);
  CHECK(values(back.results.arrays[1]) == std::vector<double>(length, 2));
  CHECK(back.results.arrays[2]->shape == Shape{1, 2});
  CHECK(values(back.results.arrays[2]) == std::vector<double>{1, 0});
  CHECK(back.kernel_seconds == 0.5);
}

TEST_CASE_METHOD(Workspace,
                 "a journal cut or damaged at any byte keeps the records before it, and goes on") {
  Journal("out.h5").append(record(1));
  const std::size_t first_ends = contents("out.h5.journal").size();
  Journal("out.h5").append(record(2));
  const std::string whole = contents("out.h5.journal");
  const bool is_cut = GENERATE(true, false);
  for (std::size_t at = is_cut ? 0 : 16; at < whole.size(); ++at) {
    std::string damaged = whole;
    damaged[at] ^= 0x40;
    replace_file("out.h5.journal", is_cut ? whole.substr(0, at) : damaged);
    Journal("out.h5").append(record(3));
    const Journal journal("out.h5");
    CAPTURE(at);
    CHECK(journal.entries().contains(1) == (at >= first_ends));
    CHECK_FALSE(journal.entries().contains(2));
    CHECK(journal.read(3).seconds == 1.5);
  }
}

TEST_CASE_METHOD(Workspace,
                 "a journal has one holder, and another file in its place is left alone") {
  {
    const Journal holder("out.h5");
    CHECK_THROWS_WITH(Journal("out.h5"), mentions("another run is writing out.h5"));
    CHECK(exists(holder.path()));
  }
  replace_file("out.h5.journal", "my diary");
  CHECK_THROWS_WITH(Journal("out.h5"), mentions("not an ochre journal"));
  CHECK(contents("out.h5.journal") == "my diary");
}

}  // namespace ochre
