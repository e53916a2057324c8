#include "harness/answers/figures.hpp"
#include "harness/formats/figure_files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/waves.hpp"
#include "tests/support/workspace.hpp"

namespace ochre {
namespace {

using analysis::Figure;
using analysis::FigureFormat;
using Names = std::vector<std::string>;

const FigureInfo orbits{"orbit", "time", "orbits", "t", "x"};
const FigureInfo histogram{"density", "centre", "histogram", "x", "p"};

struct WavesWorkspace : Workspace {
  WavesWorkspace() { experiments.emplace_back(); }

  /// The declared figures, over two replicates. gnuplot must draw them.
  std::vector<Figure> figures(const std::vector<FigureInfo>& declared, const std::string& sweep) {
    auto waves = std::make_unique<Waves>();
    waves->schema.figures = declared;
    experiments.back() = std::move(waves);
    run("experiment = 'waves'\nreplicates = 2\n[sweep]\n" + sweep, {"--overwrite"});
    const ResultFile file("out.h5");
    std::vector<Figure> made =
        figures_of(file, file.trials().all_rows(), file.trials()["excess"], experiments);
    if (declared[0].y != "excess")
      std::erase_if(made, [](const Figure& figure) { return figure.name.starts_with("excess"); });
    for (const Figure& figure : made) CHECK_THAT(svg(figure), mentions("</svg>"));
    return made;
  }

  static std::string svg(const Figure& figure) { return draw(figure, FigureFormat::svg); }
  static std::string script(const Figure& figure) {
    return analysis::gnuplot_script(figure, FigureFormat::svg);
  }
};

FigureInfo with_twin(const std::string& beside = "") {
  FigureInfo info = orbits;
  info.also = {"twin"};
  info.beside = beside;
  return info;
}

}  // namespace

TEST_CASE_METHOD(WavesWorkspace, "a logarithmic value axis leaves time linear, and zeros out") {
  const Figure figure = figures({{.y = "twin", .x = "time", .is_y_log = true}}, "").at(0);
  CHECK((figure.value.is_log && !figure.x.is_log));
  CHECK(figure_csv(figure).ends_with("\n1,4,4,4,false\n10,2,2,2,false\n"));
  CHECK_THAT(figure.caption, mentions("not positive are left out"));
}

TEST_CASE_METHOD(WavesWorkspace, "several series give a figure a setting, from its first trial") {
  const std::vector<Figure> made = figures({with_twin()}, "a = [0, 2, 3]");
  REQUIRE(names_of(made) == Names{"orbits", "orbits-2"});
  CHECK(made[1].caption == "With a = 3. x against t, in trial 4.");
  CHECK(figure_csv(made[1]) ==
        "series,t,x,low,high,is_lower_bound\n"
        "orbit,1,3,,,false\norbit,10,3,,,false\norbit,100,5,,,false\n"
        "twin,1,4,,,false\ntwin,10,2,,,false\ntwin,100,0,,,false\n");
}

TEST_CASE_METHOD(WavesWorkspace, "of many settings, figures of series show a spread") {
  const std::string sweep = "a = { from = 1, to = 141, step = 1 }";
  const Figure figure = figures({orbits}, sweep).at(0);
  Names labels;
  for (const Figure::Trace& trace : figure.traces) labels.push_back(trace.label);
  CHECK(labels == Names{"1", "21", "41", "61", "81", "101", "121", "141"});
  CHECK_THAT(figure.caption, mentions("8 of 141 settings are drawn, spread evenly"));
  CHECK(figures({with_twin()}, sweep).at(1).caption.starts_with("With a = 29."));
}

TEST_CASE_METHOD(WavesWorkspace, "a figure is drawn beside another of the same setting") {
  const std::vector<Figure> made = figures({with_twin("histogram"), histogram}, "a = [2, 3]");
  REQUIRE(names_of(made) == Names{"orbits", "orbits-2", "histogram"});
  CHECK_THAT(svg(made[1]), mentions("viewBox=\"0 0 1200 "));
  const std::string csv = figure_csv(made[1]);
  CHECK(csv.starts_with(
      "orbits-2: series,orbits-2: t,orbits-2: x,orbits-2: low,orbits-2: high,"
      "orbits-2: is_lower_bound,histogram: x,histogram: p,histogram: low,histogram: high,"
      "histogram: is_lower_bound\norbit,1,3,,,false,,,,,\n"));
  CHECK(csv.ends_with("\n,,,,,,3.5,0.5,0,1,false\n,,,,,,4.5,0.5,0,1,false\n"));
  CHECK(draw(made[1], FigureFormat::pdf).starts_with("%PDF"));
  CHECK(draw(made[1], FigureFormat::png).starts_with("\x89PNG"));

  REQUIRE(ochre({"report", "out.h5", "-o", "r.html"}).status == 0);
  CHECK_THAT(contents("r.html"), mentions("[orbits-2]") && !mentions("[histogram]"));
  CHECK(ochre({"export", "out.h5", "--figure", "histogram", "-o", "h.svg"}).status == 0);
  CHECK(contents("h.data.csv").starts_with("a,x,p,"));

  CHECK_THROWS_WITH(figures({with_twin("nothing")}, ""), mentions("no figure nothing"));
}

TEST_CASE_METHOD(WavesWorkspace, "densities stack along the longest axis, as means of replicates") {
  FigureInfo info = histogram;
  info.is_stacked = true;
  const std::vector<Figure> made = figures({info}, "b = [-1, 2]\na = [8, 1, 2, 3, 4, 5, 6, 7]");
  REQUIRE(names_of(made) == Names{"histogram", "histogram-2"});
  CHECK_THAT(made[1].caption, mentions("with b = 2") && mentions("blank: 1 of 8"));
  CHECK(figure_csv(made[1]).starts_with(
      "a,x = 1.5,x = 2.5,x = 3.5,x = 4.5,x = 5.5,x = 6.5,x = 7.5,x = 8.5,x = 9.5\n"
      "1,0.5,0.5,0,0,0,0,0,0,0\n2,,,,,,,,,\n3,0,0,0.5,0.5,0,0,0,0,0\n"));
  CHECK_THAT(svg(made[0]), mentions("<image"));

  CHECK(figures({info}, "a = [1, 2, 3, 4, 5, 6, 7]").empty());
  CHECK(figures({info}, "shape = ['round', 'square']").empty());
  CHECK(figures({info}, "").empty());
}

TEST_CASE_METHOD(WavesWorkspace, "a signed scalar has a rule at zero, or white there in a map") {
  const FigureInfo info{.y = "excess", .is_signed = true};
  const Figure line = figures({info}, "a = [1, 10, 100]").at(0);
  CHECK(!line.value.is_log);
  CHECK_THAT(script(line), mentions("set xzeroaxis") && mentions("set yrange [-6.0"));
  CHECK_THAT(script(figures({info}, "shape = ['round', 'square']").at(0)),
             mentions("set yzeroaxis"));

  const Figure map = figures({info}, "a = [1, 2, 3]\nb = [2, 40]").at(1);
  CHECK_THAT(script(map), mentions("\n1 0 nan ") && mentions("\n2 0 1 ") && mentions("\n0 1 -1 "));
  CHECK_THAT(map.caption, mentions("grey is missing"));
}

TEST_CASE_METHOD(WavesWorkspace, "a heat map over many numbers has round ticks") {
  const Figure map = figures({{"excess"}},
                             "a = { from = 3, to = 4, count = 20 }\n"
                             "b = { from = 1e-4, to = 1e-1, count = 15, scale = 'log' }")
                         .at(0);
  CHECK_THAT(svg(map), mentions(">3.2<") && mentions(">0.001<") && !mentions(">3.421<"));
}

TEST_CASE_METHOD(WavesWorkspace, "a line shows zero beside a logarithmic scale") {
  const Figure line = figures({{"excess"}}, "b = [0, 2e-4, 5e-4, 1e-3, 2e-3]").at(0);
  CHECK(line.x.is_log);
  CHECK(line.traces.at(0).marks.at(0).x == 0);
  CHECK_THAT(svg(line), mentions(">0<") && mentions(">//<") && mentions(">0.0005<"));
}

}  // namespace ochre
