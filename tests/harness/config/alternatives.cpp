#include "tests/support/catch.hpp"
#include "tests/support/recipe.hpp"

namespace ochre {
namespace {

/// The formulas of the trials, then their models.
std::string sources(const ResultFile& file) {
  return cells(file.trials(), "formula") + " | " + cells(file.trials(), "model");
}

}  // namespace

TEST_CASE_METHOD(Kitchen, "a trial has a parameter or its alternative, and the sweep's wins") {
  const auto [lines, expected] = GENERATE(table<std::string, std::string>({
      {"", "x | -"},
      {"params.model = 'm'", "- | m"},
      {"params.formula = 'f'\nsweep.model = ['m', 'n']", "- - | m n"},
      {"params.model = 'm'\nsweep.formula = ['f', 'g']", "f g | - -"},
      {"params.formula = 'f'\nsweep.cases = [{}, { model = 'm' }]", "f - | - m"},
      {"params.model = 'm'\nsweep.cases = [{}, { formula = 'f' }]", "- f | m -"},
  }));
  CHECK(sources(cooked(lines)) == expected);
  CHECK_THAT(ochre({"run", "study.toml", "--dry-run"}).err, !mentions("no effect"));
}

TEST_CASE_METHOD(Kitchen,
                 "an override replaces a parameter's alternative, wherever that is given") {
  CHECK(sources(cooked("params.formula = 'f'", {"--set", "model=m"})) == "- | m");
  CHECK(sources(cooked("sweep.model = ['m', 'n']", {"--set", "formula=f"})) == "f | -");
  CHECK(sources(cooked("", {"--set", "model=m", "--set", "formula=f"})) == "f | -");
}

TEST_CASE_METHOD(Kitchen, "a setting with both alternatives is refused, naming both lines") {
  const std::string lines =
      GENERATE("[params]\nformula = 'f'\nmodel = 'm'", "[sweep]\nformula = ['f']\nmodel = ['m']",
               "[[sweep.cases]]\nformula = 'f'\nmodel = 'm'");
  CHECK_THAT(refusal(lines), mentions(":4: model: this takes the place of formula, which line 3"));
}

TEST_CASE_METHOD(Kitchen, "settings that differ only in which alternative they have stay apart") {
  const ResultFile file = cooked("sweep.cases = [{ formula = 'f' }, { model = 'm' }]");
  CHECK(cells(file.summary(), "setting") == "formula = f model = m");
  CHECK_THAT(ochre({"show", "out.h5"}).out, mentions("\nformula  model  trials"));
  CHECK(ochre({"report", "out.h5", "-o", "out.html"}).status == 0);
}

TEST_CASE_METHOD(Kitchen, "list says what a parameter takes the place of") {
  CHECK_THAT(ochre({"list", "recipe"}).out, mentions("model, in place of formula"));
}

}  // namespace ochre
