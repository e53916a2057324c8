// Choices that all figures of results make alike.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "analysis/figures/figure.hpp"
#include "analysis/statistics/sample.hpp"
#include "harness/answers/sweep.hpp"

namespace ochre {

inline constexpr std::size_t most_traces = 8;
inline constexpr std::size_t most_panels = 6;

/// Varying parameters, split into those that figures show and the samples that they pool over.
struct PlotAxes {
  PlotAxes(const Table& table, const Rows& rows);

  Columns shown;
  Columns pooled;
};

/// Whole or real, and so not a boolean.
bool is_number(const Column* column);

/// An axis, then the varying parameters that follow from it, as in a zip. Figures name them all.
Columns with_followers(const Table& table, const Rows& rows, const Columns& axes);

/// "size (pixels)", or for several, "size, target".
std::string axis_label(const Columns& columns);

/// A row's values, joined. A long list is cut down to its number, and goes in the caption.
std::string level_label(const Columns& columns, std::size_t row, analysis::Figure& figure);

/// The median with its 95% interval, or with the whole range if there are too few values for one.
/// Or else the mean, with Student's interval.
analysis::Estimate plotted(analysis::Sample sample, bool is_mean);
/// The same for a column, in which each pooled sample counts once.
analysis::Estimate plotted(const Table& table, const Column& column, const Rows& rows,
                           const Columns& pooled, bool is_mean);

/// Says so, for a caption.
std::string spread_caption(const Columns& pooled, bool is_mean);

/// Makes its value axis logarithmic, and perhaps a numeric x. Leaves out what these cannot show.
void make_logarithmic(analysis::Figure& figure, bool is_x_too);

/// Marks the zero of its value, and explains a heat map's colours in the caption.
void make_signed(analysis::Figure& figure);

/// For a caption: says that only some are drawn.
std::string left_out_caption(std::size_t drawn, std::size_t all, const char* what);

/// Keeps the first `limit` groups, and says so in a caption if that leaves any out.
template <class Group>
void keep_first(std::vector<Group>& groups, std::size_t limit, const char* what,
                std::string& caption) {
  if (groups.size() <= limit) return;
  caption += left_out_caption(limit, groups.size(), what);
  groups.resize(limit);
}

/// The same, but of many groups, whose first few would be much alike, it keeps an even spread.
void keep_some(std::vector<Rows>& groups, std::size_t limit, const char* what,
               std::string& caption);

}  // namespace ochre
