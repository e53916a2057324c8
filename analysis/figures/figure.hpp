// A figure as data: what is plotted, with nothing about how it is drawn.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "analysis/figures/density_stack.hpp"
#include "analysis/statistics/estimate.hpp"

namespace ochre::analysis {

struct Figure {
  enum class Form : std::uint8_t {
    lines,     ///< The value against x, with a band for its interval.
    dots,      ///< A row for each of x's categories, with a bar for the interval.
    heat_map,  ///< A column for each of x's categories, and a row for each trace.
    points,    ///< Large marks with bars for their intervals, joined in their order.
    stack,     ///< A density along the value axis for each of x's categories, and no traces.
  };

  struct Axis {
    std::string label{};
    bool is_log = false;  ///< Lines may still have marks at x = 0, which are drawn apart.
    /// If there are any, a position on the axis is an index into these.
    std::vector<std::string> categories{};
    std::vector<double> numbers{};  ///< What the categories stand for, if they are a rising scale.
  };

  struct Mark {
    double x;
    Estimate value;
    std::string setting{};  ///< What tells it from the rest of its trace, if x does not.
  };

  struct Trace {
    std::string label;
    std::vector<Mark> marks{};  ///< In the order drawn. A heat map has one for every category.
    bool is_fit = false;        ///< A model of the data, with no symbols.
  };

  std::string name;
  std::string caption{};
  Form form = Form::lines;
  Axis x{};
  Axis value{};
  std::string traces_label{};  ///< What tells the traces apart.
  std::vector<Trace> traces{};
  /// In full, the labels of categories and traces that are shortened for drawing.
  std::map<std::string, std::string> full_labels{};
  std::vector<double> trace_numbers{};  ///< As Axis::numbers, for the rows of a heat map.
  bool is_signed = false;               ///< The value's zero is marked.
  bool traces_overlap = false;          ///< They must show even where they coincide.
  std::vector<std::size_t> marked{};    ///< Categories of x that lines are ruled and labelled at.
  DensityStack stack{};
  std::vector<Figure> beside{};  ///< Drawn to the right, in the same picture.
  bool is_repeat = false;        ///< Other figures show all of it beside themselves.
};

}  // namespace ochre::analysis
