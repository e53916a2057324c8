// The gnuplot commands for one figure of a picture, and the axes that all forms share.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "analysis/figures/figure.hpp"
#include "analysis/figures/ticks.hpp"

namespace ochre::analysis {

/// An axis is named as in gnuplot: "x", "y" or "cb".
class Panel {
 public:
  static constexpr double width = 600;

  /// Number `place` from the left, of `count`.
  Panel(std::size_t place, std::size_t count);

  template <class... Arguments>
  void line(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    fmt::format_to(std::back_inserter(text_), format, std::forward<Arguments>(arguments)...);
    text_ += '\n';
  }

  /// A share of the way across this panel, as a share of the whole picture.
  double screen(double share) const { return (place_ + share) / count_; }

  void axis(std::string_view name, const Figure::Axis& about, Extent extent,
            const std::vector<Tick>& ticks);
  /// With ticks at round numbers.
  void axis(std::string_view name, const Figure::Axis& about, Extent extent);
  /// An axis of `count` equal cells, centred on 0, 1 and so on.
  void cell_axis(std::string_view name, const std::string& label, std::size_t count,
                 const std::vector<Tick>& ticks);
  /// The same for y. gnuplot leaves far too much room beside long labels, so this sets the margin.
  void row_axis(const std::string& label, std::size_t count, const std::vector<Tick>& ticks);

  const std::string& text() const { return text_; }

 private:
  double place_;
  double count_;
  std::string text_;
};

std::vector<Tick> number_ticks(const std::vector<double>& numbers);

/// Every so many of the categories, so that there are at most `most`.
std::vector<Tick> category_ticks(const std::vector<std::string>& categories, std::size_t most);

}  // namespace ochre::analysis
