#include <sstream>

#include "harness/experiment/short_text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/recipe.hpp"

namespace ochre {
namespace {

/// Formulas that differ only in the middle.
std::string formula(const std::string& middle) {
  return "# \"a\" <b> & `c` it's\n  min(" + std::string(240, 'x') + ",\n\t" + middle + ", " +
         std::string(240, 'y') + ") \\\n";
}

const std::string first_cell = "# \"a\" <b> & `c` it's min(xxxxxxxx... #1";
const std::string second_cell = "# \"a\" <b> & `c` it's min(xxxxxxxx... #2";

std::string sweep_of_formulas() {
  return "replicates = 2\n[sweep]\nformula = " + to_toml(Value::List{formula("1"), formula("2")});
}

std::size_t longest_line(const std::string& text) {
  std::istringstream lines(text);
  std::size_t longest = 0;
  for (std::string line; std::getline(lines, line);) longest = std::max(longest, line.size());
  return longest;
}

}  // namespace

TEST_CASE("text of several lines is numbered however short, and a path however long is not") {
  CHECK(needs_number("a\nb"));
  CHECK(numbered(" a \r\n\tb\n", 3) == "a b #3");
  CHECK(needs_number(std::string(40, 'x') + "*0.5"));
  CHECK_FALSE(needs_number(std::string(40, 'x')));
  CHECK_FALSE(needs_number(std::string(40, 'x') + "/scan (2).h5#height"));
}

TEST_CASE_METHOD(Kitchen, "tables and labels show a long text on one line, with its number") {
  const ResultFile file = cooked(sweep_of_formulas());
  CHECK(cells(file.summary(), "setting") ==
        "formula = " + first_cell + " formula = " + second_cell);
  CHECK_THAT(ochre({"show", "out.h5"}).out,
             mentions('\n' + first_cell) && mentions('\n' + second_cell));
  const std::string comparison = ochre({"compare", "out.h5", "--by", "formula"}).out;
  CHECK_THAT(comparison, mentions('\n' + first_cell) && mentions('\n' + second_cell));
  CHECK(longest_line(comparison) < 200);
}

TEST_CASE_METHOD(Kitchen, "figures, sheets and reports tell long texts apart") {
  cooked(sweep_of_formulas() + "\nn = [1, 2, 3]");
  REQUIRE(ochre({"export", "out.h5", "-o", "figure.svg"}).status == 0);
  CHECK_THAT(contents("figure.svg"), mentions("formula #1") && mentions("formula #2"));
  REQUIRE(ochre({"export", "out.h5", "--sheet", "6", "-o", "sheet.svg"}).status == 0);
  CHECK_THAT(contents("sheet.svg"), mentions("formula #1, 3") && mentions("formula #2, 3"));
  REQUIRE(ochre({"report", "out.h5", "-o", "out.html"}).status == 0);
  CHECK_THAT(contents("out.html"),
             mentions("formula #2 is # &#34;a&#34; &#60;b&#62; &#38; `c`") && !mentions("<b>"));
}

TEST_CASE_METHOD(Kitchen, "errors show a long text on one line") {
  CHECK_THAT(refusal(sweep_of_formulas() + "\n[params.constants]\na = 13"),
             mentions("unlucky number (with formula = " + first_cell + ")\n"));
  cooked(sweep_of_formulas());
  CHECK_THAT(ochre({"show", "out.h5", "--where", "formula == z"}).err,
             mentions(first_cell + ", " + second_cell + '\n'));
}

TEST_CASE_METHOD(Kitchen, "CSV, JSON and the stored config keep a long text whole") {
  const ResultFile file = cooked(sweep_of_formulas());
  const std::string middle = std::string(240, 'x') + ",\n\t2, " + std::string(240, 'y');
  CHECK(file.trials()["formula"].text(2) == formula("2"));
  CHECK_THAT(file.header().text("config"), mentions("it's\n  min("));
  REQUIRE(ochre({"export", "out.h5", "-o", "out.csv"}).status == 0);
  CHECK_THAT(contents("out.csv"), mentions(middle));
  CHECK_THAT(ochre({"compare", "out.h5", "--by", "formula", "--json"}).out,
             mentions(std::string(240, 'x') + ",\\n\\t2, " + std::string(240, 'y')));
}

TEST_CASE_METHOD(Kitchen, "a megabyte of text is stored and verified, however many dots it has") {
  std::string text = "x";
  while (text.size() < 1'000'000) text += "+.5*x";
  CHECK(cooked("params.formula = " + to_toml(text)).trials()["formula"].text(0).size() ==
        text.size());
  CHECK(cooked("", {"--set", "formula=" + text}).trials()["formula"].text(0).size() == text.size());
  CHECK(longest_line(ochre({"show", "out.h5"}).out) < 1000);
}

}  // namespace ochre
