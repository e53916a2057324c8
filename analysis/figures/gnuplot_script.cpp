#include "analysis/figures/gnuplot_script.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "analysis/figures/ticks.hpp"

namespace ochre::analysis {
namespace {

// Okabe and Ito's colours, which readers with colour blindness can tell apart.
constexpr std::array colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                             "#e69f00", "#56b4e9", "#000000", "#999999"};
constexpr std::array symbols{7, 5, 13, 15, 11, 3, 1, 2};
// Filled, to be seen alone. With the colours they make 24 different pairs.
constexpr std::array solid_symbols{7, 5, 13, 9, 11, 15};
constexpr std::string_view bound_style = "pt 8 ps 1.1 notitle";
constexpr double width = 600;
constexpr std::size_t most_marks_with_symbols = 30;
constexpr std::size_t most_cells_as_boxes = 2500;

/// A tick's label is also a printf format.
std::string tick(std::string_view label, double position) {
  std::string doubled;
  for (const char c : label) doubled.append(c == '%' ? 2 : 1, c);
  return fmt::format("{} {}", gnuplot_string(doubled), position);
}

std::size_t longest(const std::vector<std::string>& labels) {
  return std::ranges::max(labels, {}, &std::string::size).size();
}

class Script {
 public:
  explicit Script(const Figure& figure) : figure_(figure) {
    for (const Figure::Trace& trace : figure.traces) {
      for (const auto& [x, estimate, setting] : trace.marks) {
        xs_.include(x, figure.x.is_log);
        values_.include(estimate.value, figure.value.is_log);
        if (figure.form == Figure::Form::heat_map) continue;
        values_.include(estimate.low, figure.value.is_log);
        values_.include(estimate.high, figure.value.is_log);
      }
    }
    values_ = values_.padded(figure.form == Figure::Form::heat_map ? 0 : 0.06, figure.value.is_log);
  }

  std::string write(FigureFormat format) && {
    terminal(format);
    line("set border 3 lc rgb '#444444'; set tics nomirror out scale 0.5; unset key");
    line(
        "set xtics offset 0,0.3; set xlabel offset 0,0.6; set ytics offset 0.5,0; set ylabel "
        "offset 1,0");
    if (legend_entries() > 0) {
      line("set key bmargin left vertical maxcols 1 Left reverse samplen 2 title {} left",
           gnuplot_string(figure_.traces_label));
    }
    if (figure_.form == Figure::Form::lines) lines();
    if (figure_.form == Figure::Form::points) points();
    if (figure_.form == Figure::Form::dots) dots();
    if (figure_.form == Figure::Form::heat_map) heat_map();
    return std::move(text_);
  }

 private:
  template <class... Arguments>
  void line(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    fmt::format_to(std::back_inserter(text_), format, std::forward<Arguments>(arguments)...);
    text_ += '\n';
  }

  std::size_t legend_entries() const {
    return figure_.form != Figure::Form::heat_map && figure_.traces.size() > 1
               ? figure_.traces.size()
               : 0;
  }

  void terminal(FigureFormat format) {
    const std::size_t row_height = 20 + 10 * figure_.traces.size();
    const std::size_t plot_height =
        figure_.form == Figure::Form::dots ? 90 + row_height * figure_.x.categories.size() : 380;
    const auto height =
        static_cast<double>(plot_height + (legend_entries() > 0 ? 22 * (legend_entries() + 1) : 0));
    line("set encoding utf8");
    if (format == FigureFormat::svg)
      line("set terminal svg size {},{} dynamic font 'sans-serif,15' background 'white' noenhanced",
           width, height);
    if (format == FigureFormat::pdf)
      line("set terminal pdfcairo size {}in,{}in font 'sans,14' noenhanced", width / 120,
           height / 120);
    if (format == FigureFormat::png)
      line("set terminal pngcairo size {},{} font 'sans,21' linewidth 2 pointscale 2 noenhanced",
           2 * width, 2 * height);
  }

  void numeric_axis(std::string_view name, const Figure::Axis& axis, Extent extent,
                    const std::vector<double>& at) {
    std::vector<std::string> ticks;
    ticks.reserve(at.size());
    for (const double number : at) ticks.push_back(tick(compact(number), number));
    line("set {0}label {1}; set {0}range [{2:.17e}:{3:.17e}]", name, gnuplot_string(axis.label),
         extent.low, extent.high);
    if (axis.is_log) line("set logscale {}", name);
    line("set {}tics ({})", name, fmt::join(ticks, ", "));
  }

  void value_axis(std::string_view name) {
    numeric_axis(name, figure_.value, values_, round_numbers(values_, figure_.value.is_log));
  }

  void category_axis(std::string_view name, const std::string& label,
                     const std::vector<std::string>& categories, std::size_t most) {
    std::vector<std::string> ticks;
    for (std::size_t i = 0; i < categories.size(); i += (categories.size() + most - 1) / most) {
      ticks.push_back(tick(categories[i], static_cast<double>(i)));
    }
    line("set {0}label {1}; set {0}range [-0.5:{2}-0.5]; set {0}tics ({3})", name,
         gnuplot_string(label), categories.size(), fmt::join(ticks, ", "));
  }

  /// gnuplot leaves far too much room beside long tick labels, so this places the margin itself.
  void row_axis(const std::string& label, const std::vector<std::string>& categories,
                std::size_t most) {
    category_axis("y", "", categories, most);
    line("set lmargin at screen {}",
         std::min((48 + 8.6 * static_cast<double>(longest(categories))) / width, 0.6));
    line("set label {} at screen 0.025, graph 0.5 center rotate", gnuplot_string(label));
  }

  /// Columns: x, value, low, high, the value if it is exact, and the value if it is a bound.
  void data(std::size_t number) {
    line("$trace{} << END", number);
    for (const auto& [x, estimate, setting] : figure_.traces[number].marks) {
      const auto end = [&, &estimate = estimate](double limit) {
        return std::clamp(estimate.has_interval() ? limit : estimate.value, values_.low,
                          values_.high);
      };
      const bool is_exact = estimate.bound == Bound::exact;
      line("{} {} {} {} {} {}", x, estimate.value, end(estimate.low), end(estimate.high),
           is_exact ? estimate.value : NAN, is_exact ? NAN : estimate.value);
    }
    line("END");
  }

  static std::string plot(std::size_t trace, std::string_view columns, std::string_view style) {
    return fmt::format("$trace{} using {} lc rgb '{}' {}", trace, columns,
                       colours[trace % colours.size()], style);
  }

  void lines() {
    // A few swept values are their own best ticks.
    std::vector<double> at;
    for (const Figure::Mark& mark : figure_.traces.front().marks) at.push_back(mark.x);
    const auto position = [&](double x) { return figure_.x.is_log ? std::log(x) : x; };
    const double closest = (position(xs_.high) - position(xs_.low)) / 9;
    const bool are_crowded = at.size() < 2 || at.front() != xs_.low || at.back() != xs_.high ||
                             std::adjacent_find(at.begin(), at.end(), [&](double p, double q) {
                               return position(q) - position(p) < closest || compact(q).size() > 6;
                             }) != at.end();
    const Extent xs = xs_.padded(0.03, figure_.x.is_log);
    numeric_axis("x", figure_.x, xs, are_crowded ? round_numbers(xs, figure_.x.is_log) : at);
    value_axis("y");
    line("set grid lt 1 lc rgb '#e4e4e4'");

    std::vector<std::string> plots;
    for (std::size_t i = 0; i < figure_.traces.size(); ++i) {
      data(i);
      const Figure::Trace& trace = figure_.traces[i];
      plots.push_back(
          plot(i, "1:3:4 with filledcurves", "fs transparent solid 0.2 noborder notitle"));
      plots.push_back(plot(i, "1:2 with lines", "lw 2 title " + gnuplot_string(trace.label)));
      if (trace.marks.size() <= most_marks_with_symbols) {
        plots.push_back(plot(i, "1:5 with points",
                             fmt::format("pt {} ps 0.6 notitle", symbols[i % symbols.size()])));
      }
      plots.push_back(plot(i, "1:6 with points", bound_style));
    }
    line("plot {}", fmt::join(plots, ", "));
  }

  void points() {
    const Extent xs = xs_.padded(0.05, figure_.x.is_log);
    numeric_axis("x", figure_.x, xs, round_numbers(xs, figure_.x.is_log));
    value_axis("y");
    line("set grid lt 1 lc rgb '#e4e4e4'");
    std::vector<std::string> plots;
    for (std::size_t i = 0; i < figure_.traces.size(); ++i) {
      data(i);
      plots.push_back(plot(i, "1:3:(0):($4-$3) with vectors nohead", "lw 1.5 notitle"));
      plots.push_back(plot(i, "1:2 with lines", "lw 1.5 notitle"));
      plots.push_back(
          plot(i, "1:5 with points",
               fmt::format("pt {} ps 1.3 title {}", solid_symbols[i % solid_symbols.size()],
                           gnuplot_string(figure_.traces[i].label))));
      plots.push_back(plot(i, "1:6 with points", bound_style));
    }
    line("plot {}", fmt::join(plots, ", "));
  }

  void dots() {
    value_axis("x");
    row_axis(figure_.x.label, figure_.x.categories, figure_.x.categories.size());
    line("set yrange [{}-0.5:-0.5]; set grid lt 1 lc rgb '#e4e4e4'", figure_.x.categories.size());
    std::vector<std::string> plots;
    for (std::size_t i = 0; i < figure_.traces.size(); ++i) {
      data(i);
      const double nudge =
          0.7 * ((static_cast<double>(i) + 0.5) / static_cast<double>(figure_.traces.size()) - 0.5);
      const std::string row = fmt::format("($1 + {})", nudge);
      plots.push_back(plot(i, "3:" + row + ":($4-$3):(0) with vectors nohead", "lw 2 notitle"));
      plots.push_back(plot(i, "5:" + row + " with points",
                           fmt::format("pt {} ps 0.6 title {}", symbols[i % symbols.size()],
                                       gnuplot_string(figure_.traces[i].label))));
      plots.push_back(plot(i, "6:" + row + " with points", bound_style));
    }
    line("plot {}", fmt::join(plots, ", "));
  }

  void heat_map() {
    std::vector<std::string> rows;
    line("$cells << END");
    for (const Figure::Trace& trace : figure_.traces) {
      for (const auto& [x, estimate, setting] : trace.marks) {
        line("{} {} {} {}", x, rows.size(), estimate.value,
             estimate.bound == Bound::exact ? NAN : x);
      }
      line("");
      rows.push_back(trace.label);
    }
    line("END");
    const std::size_t letters = longest(figure_.x.categories);
    const bool is_slanted = letters > 8;
    category_axis("x", figure_.x.label, figure_.x.categories, is_slanted ? 12 : 36 / (letters + 1));
    if (is_slanted) line("set xtics rotate by 35 right");
    row_axis(figure_.traces_label, rows, 12);
    value_axis("cb");
    line("set cblabel offset 1,0; set rmargin at screen 0.79");
    line("set palette defined (0 '#440154', 1 '#3b528b', 2 '#21918c', 3 '#5ec962', 4 '#fde725')");
    if (rows.size() * figure_.x.categories.size() > most_cells_as_boxes)
      return line("plot $cells using 1:2:3 with image");
    line(
        "plot $cells using ($3 == $3 ? $1 : NaN):2:(0.5):(0.5):3 with boxxyerror fs solid lc "
        "palette, "
        "$cells using 4:2 with points pt 8 lc rgb '#d55e00'");
  }

  const Figure& figure_;
  Extent xs_;
  Extent values_;
  std::string text_;
};

}  // namespace

std::string gnuplot_string(std::string_view text) {
  std::string escaped(1, '"');
  for (const unsigned char byte : text) escaped += fmt::format("\\{:03o}", byte < ' ' ? ' ' : byte);
  return escaped + '"';
}

std::string gnuplot_script(const Figure& figure, FigureFormat format) {
  return Script(figure).write(format);
}

}  // namespace ochre::analysis
