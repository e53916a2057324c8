#include "harness/answers/figures.hpp"
#include "harness/formats/figure_files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/hills.hpp"

namespace ochre {
namespace {

using analysis::Figure;
using Numbers = std::vector<double>;

struct Declarer : HillsWorkspace {
  /// The figures of one declaration, over replicates with gains 1, 4 and 9. gnuplot must draw them.
  std::vector<Figure> figures(const FigureInfo& info, const std::string& sweep = "") {
    renew().schema.figures = {info};
    const ResultFile file =
        results("experiment = 'hills'\nreplicates = 3\n[sweep]\n" + sweep, {"--overwrite"});
    std::vector<Figure> made =
        figures_of(file, file.trials().all_rows(), file.trials()["error"], experiments);
    std::erase_if(made, [&](const Figure& figure) { return !figure.name.starts_with(info.name); });
    for (const Figure& figure : made)
      CHECK_THAT(draw(figure, analysis::FigureFormat::svg), mentions("</svg>"));
    return made;
  }
};

Numbers xs(const Figure::Trace& trace) {
  Numbers all;
  for (const Figure::Mark& mark : trace.marks) all.push_back(mark.x);
  return all;
}

Numbers ys(const Figure::Trace& trace) {
  Numbers all;
  for (const Figure::Mark& mark : trace.marks) all.push_back(mark.value.value);
  return all;
}

}  // namespace

TEST_CASE_METHOD(Declarer, "curves that share their x values are plotted at them") {
  const Figure plain = figures({"power", "lag", "f"}).at(0);
  CHECK(xs(plain.traces.at(0)) == Numbers{0, 1, 2, 4});
  CHECK(ys(plain.traces[0]) == Numbers{0, 4, 16, 64});

  const Figure log = figures({.y = "power", .x = "lag", .name = "f", .is_log = true}).at(0);
  CHECK((log.x.is_log && log.value.is_log));
  CHECK(xs(log.traces.at(0)) == Numbers{1, 2, 4});
}

TEST_CASE_METHOD(Declarer, "a ratio of series can be plotted as means with t intervals") {
  const Figure figure =
      figures({.y = "power", .x = "lag", .name = "f", .is_mean = true, .over = "theory"}).at(0);
  REQUIRE(xs(figure.traces.at(0)) == Numbers{1, 2, 4});
  for (const Figure::Mark& mark : figure.traces[0].marks) {
    CHECK_THAT(mark.value.value, WithinRel(14.0 / 3, 1e-12));
    // The standard error of 1, 4 and 9 is 7/3, and t for 2 degrees of freedom is 4.302653.
    CHECK_THAT(mark.value.margin(), WithinRel(4.302653 * 7 / 3, 1e-6));
  }
  CHECK_THAT(figure.caption, mentions("Means over replicates"));
}

TEST_CASE_METHOD(Declarer, "on logarithmic axes, interpolation follows a power law") {
  // Replicate r is (gain x)^2 from 1 / gain to 4 / gain, and holds its end values beyond.
  const Figure figure = figures({.y = "theory", .x = "shifted", .name = "f", .is_log = true}).at(0);
  REQUIRE(figure.traces.at(0).marks.size() == 100);
  for (const Figure::Mark& mark : figure.traces[0].marks)
    CHECK_THAT(mark.value.value, WithinRel(16 * mark.x * mark.x, 1e-12));
}

TEST_CASE_METHOD(Declarer, "curves that turn back are combined point by point") {
  const Figure figure = figures({"power", "hook", "f"}).at(0);
  CHECK(xs(figure.traces.at(0)) == Numbers{4, 6, 7, 5});
  CHECK(ys(figure.traces[0]) == Numbers{0, 4, 16, 64});
}

TEST_CASE_METHOD(Declarer, "a figure of a series that no trial sets is dropped") {
  CHECK(figures({.y = "unset", .x = "lag", .name = "f", .is_log = true}).empty());
  CHECK(figures({.y = "power", .x = "lag", .name = "f", .over = "unset"}).empty());
}

TEST_CASE_METHOD(Declarer, "a scalar against the sweep takes means and logarithmic axes too") {
  const std::vector<Figure> made =
      figures({.y = "error", .is_log = true, .is_mean = true}, "n = [2, 3]");
  REQUIRE(made.size() == 1);
  CHECK((made[0].x.is_log && made[0].value.is_log));
  CHECK_THAT(ys(made[0].traces.at(0)).at(0), WithinRel(7.0 / 3, 1e-12));
}

TEST_CASE_METHOD(Declarer,
                 "one scalar against another has a trace for each name, joined along the number") {
  const FigureInfo info{"error", "work", "f"};
  const Figure figure = figures(info, "n = [8, 2]\nmethod = ['fine', 'coarse']").at(0);
  CHECK(figure.form == Figure::Form::points);
  CHECK(figure_csv(figure) ==
        "method,setting,work,error,low,high,is_lower_bound\n"
        "fine,n = 2,800,2,0.5,4.5,false\nfine,n = 8,3200,0.5,0.125,1.125,false\n"
        "coarse,n = 2,400,4,1,9,false\ncoarse,n = 8,1600,1,0.25,2.25,false\n");

  CHECK(xs(figures(info).at(0).traces.at(0)) == Numbers{1600});
  CHECK(figures(info, "n = [4, 5, 6]\nrows = [1, 2]").size() == 2);
  const Figure partial = figures(info, "method = ['fine', 'rough']\nterms = [2, 1]").at(0);
  CHECK(xs(partial.traces.at(0)) == Numbers{1600});
  CHECK(xs(partial.traces.at(1)) == Numbers{800, 1600});
  const Figure both =
      figures(info, "method = ['fine', 'rough']\nterms = [1, 2]\nn = [4, 5, 6]").at(0);
  CHECK(both.traces.at(2).label == "rough, terms = 2");
}

}  // namespace ochre
