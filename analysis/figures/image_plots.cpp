#include "analysis/figures/image_plots.hpp"

#include <optional>

#include "analysis/figures/signed_scale.hpp"

namespace ochre::analysis {
namespace {

constexpr std::size_t most_labelled_cells = 12;
constexpr std::size_t most_cells_as_boxes = 2500;
// More greys would show only sampling noise, which makes the image several times larger.
constexpr int darkest_grey = 31;

/// A few numbers, or small whole ones, are their own best ticks.
bool needs_round_ticks(const std::vector<double>& numbers) {
  return numbers.size() > most_labelled_cells &&
         std::ranges::any_of(numbers, [](double number) { return compact(number).size() > 2; });
}

void column_axis(const Figure::Axis& x, Panel& panel) {
  const std::size_t count = x.categories.size();
  if (needs_round_ticks(x.numbers))
    return panel.cell_axis("x", x.label, count, round_ticks_among(x.numbers));
  const std::size_t letters = std::ranges::max(x.categories, {}, &std::string::size).size();
  const bool is_slanted = letters > 8;
  panel.cell_axis(
      "x", x.label, count,
      category_ticks(x.categories, is_slanted ? most_labelled_cells : 36 / (letters + 1)));
  if (is_slanted) panel.line("set xtics rotate by 35 right");
}

std::vector<Tick> row_ticks(const Figure& figure) {
  if (needs_round_ticks(figure.trace_numbers)) return round_ticks_among(figure.trace_numbers);
  std::vector<std::string> labels(figure.traces.size());
  std::ranges::transform(figure.traces, labels.begin(), &Figure::Trace::label);
  return category_ticks(labels, most_labelled_cells);
}

void rising_colours(const Figure& figure, Panel& panel) {
  Extent values;
  for (const Figure::Trace& trace : figure.traces) {
    for (const Figure::Mark& mark : trace.marks)
      values.include(mark.value.value, figure.value.is_log);
  }
  panel.axis("cb", figure.value, values.padded(0, figure.value.is_log));
  panel.line(
      "set palette defined (0 '#440154', 1 '#3b528b', 2 '#21918c', 3 '#5ec962', 4 '#fde725')");
}

void diverging_colours(const Figure& figure, const SignedScale& scale, Panel& panel) {
  panel.axis("cb", {figure.value.label}, {-1, 1}, scale.ticks());
  panel.line(
      "set palette defined (-2 '#08306b', -1 '#4a98c9', 0 '#ffffff', 1 '#ee6a4c', 2 '#7f0a14')");
  // It shows through missing cells, which would otherwise pass for zero.
  panel.line(
      "set object rectangle from graph 0,0 to graph 1,1 behind fc rgb '#999999' fs solid "
      "noborder");
}

}  // namespace

void plot_heat_map(const Figure& figure, Panel& panel) {
  const auto scale = figure.is_signed ? std::optional<SignedScale>(figure) : std::nullopt;
  const std::size_t rows = figure.traces.size();
  panel.line("$cells << END");
  for (std::size_t row = 0; row < rows; ++row) {
    for (const auto& [x, estimate, setting] : figure.traces[row].marks) {
      panel.line("{} {} {} {}", x, row, scale ? scale->shade(estimate.value) : estimate.value,
                 estimate.bound == Bound::exact ? NAN : x);
    }
    panel.line("");
  }
  panel.line("END");
  column_axis(figure.x, panel);
  panel.row_axis(figure.traces_label, rows, row_ticks(figure));
  if (scale) {
    diverging_colours(figure, *scale, panel);
  } else {
    rising_colours(figure, panel);
  }
  panel.line("set cblabel offset 1,0; set rmargin at screen {}", panel.screen(0.79));
  if (rows * figure.x.categories.size() > most_cells_as_boxes)
    return panel.line("plot $cells using 1:2:3 with image");
  panel.line(
      "plot $cells using ($3 == $3 ? $1 : NaN):2:(0.5):(0.5):3 with boxxyerror fs solid lc "
      "palette, "
      "$cells using 4:2 with points pt 8 lc rgb '#d55e00'");
}

void plot_stack(const Figure& figure, Panel& panel) {
  const DensityStack& stack = figure.stack;
  const double half_tone = stack.half_tone();
  std::string greys;
  for (std::size_t bin = 0; bin < stack.bins; ++bin) {
    for (const std::vector<double>& column : stack.columns) {
      const double density = column.empty() ? 0 : std::max(column[bin], 0.0);
      greys += static_cast<char>(std::lround(darkest_grey * density / (density + half_tone)));
    }
  }
  column_axis(figure.x, panel);
  // The margin keeps the tick of a round end that rounding has moved.
  panel.axis("y", figure.value, stack.range.padded(1e-9, false));
  panel.line("unset colorbox; set palette defined (0 '#ffffff', 1 '#000000'); set cbrange [0:{}]",
             darkest_grey);
  panel.line(
      "plot '-' binary array=({},{}) dx=1 dy={} origin=(0,{}) format='%uchar' with image\n{}",
      stack.columns.size(), stack.bins, stack.bin_width(), stack.centre(0), greys);
}

}  // namespace ochre::analysis
