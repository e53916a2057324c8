#include "harness/formats/csv.hpp"

#include "tests/support/catch.hpp"

namespace ochre {

TEST_CASE("CSV cells keep text as text, and numbers exact") {
  CHECK(csv_cell("[1, 2]") == "\"[1, 2]\"");
  CHECK(csv_cell("say \"hi\"\n") == "\"say \"\"hi\"\"\n\"");
  CHECK(csv_cell("=1+1") == "'=1+1");
  CHECK(csv_cell(" @SUM(A1)") == "' @SUM(A1)");
  CHECK(csv_cell("-x") == "'-x");
  CHECK(csv_cell(-2) == "-2");
  CHECK(csv_cell(0.1 + 0.2) == "0.30000000000000004");
  CHECK(csv_cell(Value()).empty());
}

}  // namespace ochre
