#include "harness/answers/figures.hpp"

#include "harness/formats/figure_files.hpp"
#include "harness/formats/html.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace ochre {
namespace {

using analysis::Figure;

struct Plotter : Workspace {
  /// The figures of a study, each of which gnuplot must be able to draw.
  std::vector<Figure> figures(const std::string& config) const {
    run(config, {"--overwrite"});
    const ResultFile file("out.h5");
    std::vector<Figure> made = figures_of(file, file.trials().all_rows(),
                                          *file.trials().with_role(Role::output)[0], experiments);
    for (const Figure& figure : made)
      CHECK_THAT(draw(figure, analysis::FigureFormat::svg), mentions("</svg>"));
    return made;
  }
  std::vector<Figure> toy(const std::string& sweep) const {
    return figures("experiment = 'toy'\n[sweep]\n" + sweep);
  }
};

using Names = std::vector<std::string>;

}  // namespace

TEST_CASE_METHOD(
    Plotter, "one axis gives a line or dots, two a heat map, and more a figure for each value") {
  const std::vector<Figure> line = toy("n = [4, 1, 2]\n[params]\nlimit = 10");
  REQUIRE(names_of(line) == Names{"square"});
  CHECK(line[0].x.is_log);
  CHECK(figure_csv(line[0]) ==
        "n,square,low,high,is_lower_bound\n1,1,,,false\n2,4,,,false\n4,10,,,true\n");

  CHECK(toy("method = ['plain', 'offset']").at(0).form == Figure::Form::dots);
  CHECK(figure_csv(toy("[sweep.zip]\nn = [1, 2]\nsize = [3, 4]").at(0))
            .starts_with("\"n, size\",square,low,high,is_lower_bound\n\"1, 3\",1,"));
  CHECK_THAT(figure_csv(toy("n = [1, 2, 3]\nlimit = [0.99999, 0.9999912345]").at(1)),
             mentions("\n0.9999912345,1,"));

  const std::vector<Figure> map =
      toy("method = ['plain', 'scaled']\nn = [1, 2, 3]\n[params]\nfail_at = 2");
  REQUIRE(names_of(map) == Names{"square", "square-map"});
  CHECK_THAT(figure_csv(map[1]),
             mentions("\nscaled,1,2,,,false\nscaled,2,,,,false\nscaled,3,18,,,false\n"));

  CHECK(toy("n = [1, 2, 3]\nsize = [1, 2, 3]\nmethod = ['plain', 'offset']").size() == 4);
  CHECK(toy("method = ['plain', 'scaled']\nscale = [2, 3]\nn = [1, 2]").size() == 6);
  CHECK(toy("").empty());
  CHECK(toy("size = [1, 2]\n[params]\nfail_at = 3").empty());
}

TEST_CASE_METHOD(Plotter, "where many parameters change together, the first labels the axis") {
  const Figure figure = toy("[sweep.zip]\nmethod = ['plain', 'offset']\nn = [1, 2]\nsize = [3, 4]\n"
                            "fail_at = [5, 6]\nlimit = [7, 8]")
                            .at(0);
  CHECK(figure.x.categories == Names{"plain", "offset"});
  CHECK_THAT(figure.caption, mentions("change together: method, n, size, fail_at, limit."));
}

TEST_CASE_METHOD(Plotter, "very many lists are mapped over their first two entries") {
  std::string sizes;
  for (int i = 0; i < 81; ++i)
    sizes += "[" + std::to_string(10 + i / 9) + ", " + std::to_string(1 + i % 9) + "], ";
  const Figure figure = toy("size = [" + sizes + "]").at(0);
  CHECK(figure.x.label == "entry 1 of size");
  CHECK(figure.traces.size() == 9);
}

TEST_CASE_METHOD(Plotter, "a long axis is pooled, and the caption says so") {
  const Figure figure = toy("n = { from = 1, to = 5000 }").at(0);
  CHECK(figure.traces.at(0).marks.size() == 250);
  CHECK(figure.traces[0].marks[0].value.value == (10 * 10 + 11 * 11) / 2.0);
  CHECK_THAT(figure.caption, mentions("Each 20 neighbouring values of n are pooled"));
}

TEST_CASE_METHOD(Plotter, "the gasket's convergence figure follows the coupon collector's curve") {
  const std::vector<Figure> made = figures(
      "experiment = 'ifs-convergence'\nreplicates = 20\nparams = { system = 'gasket', size = 256 "
      "}");
  REQUIRE(names_of(made) == Names{"iterations", "convergence"});
  CHECK(made[1].value.label == "coverage");
  REQUIRE(made[1].traces.at(0).marks.size() == 100);
  for (const auto& [iterations, coverage, setting] : made[1].traces[0].marks) {
    CHECK_THAT(coverage.value, WithinAbs(1 - std::exp(-iterations / 6561), 0.01));
    CHECK(coverage.has_interval());
  }
}

TEST_CASE_METHOD(Workspace, "text in a figure stays text") {
  const std::string label = "`touch a`\"\nsystem 'touch b'\\ @x <i>%s_{é}";
  Figure figure{
      "test",  "",      GENERATE(Figure::Form::lines, Figure::Form::dots, Figure::Form::heat_map),
      {label}, {label}, label};
  if (figure.form != Figure::Form::lines) figure.x.categories = {label, "=1+1"};
  figure.traces.assign(2, {label, {{0, {1}}, {1, {2}}}});
  const std::string svg = draw(figure, analysis::FigureFormat::svg);
  CHECK_THAT(svg, mentions("`touch a`\" system 'touch b'\\ @x &lt;i>%s_{é}"));
  CHECK_THAT(svg, !mentions("<i>"));
  CHECK(std::filesystem::is_empty("."));
  if (figure.form != Figure::Form::lines) CHECK_THAT(figure_csv(figure), mentions(",'=1+1,"));
  CHECK(html::element("p", "<b a=\"&'\">") == "<p>&#60;b a=&#34;&#38;&#39;&#34;&#62;</p>\n");
}

TEST_CASE_METHOD(Workspace, "a figure exports as SVG, PDF and PNG, with its data beside it") {
  results("experiment = 'toy'\nsweep = { n = [1, 2] }");
  const auto [name, signature] = GENERATE(table<std::string, std::string>(
      {{"f.svg", "<?xml"}, {"f.pdf", "%PDF"}, {"f.png", "\x89PNG"}}));
  CHECK(ochre({"export", "out.h5", "--figure", "square", "-o", name}).status == 0);
  CHECK(contents(name).starts_with(signature));
  CHECK(contents("f.data.csv") == "n,square,low,high,is_lower_bound\n1,1,,,false\n2,4,,,false\n");
}

}  // namespace ochre
