#include "kernels/cracks/resampling.hpp"

#include <cmath>

#include "kernels/parallel.hpp"
#include "kernels/portable_math.hpp"
#include "kernels/vectorized.hpp"

namespace ochre::cracks {
namespace {

struct Tap {
  int index;
  float weight;
};

/// For each sample along an axis, those that it is the weighted mean of.
using Filter = std::vector<std::vector<Tap>>;

/// `shape` takes an offset in old samples, of at most `reach`.
template <class Shape>
Filter filter_of(int from, int to, Edges edges, double reach, const Shape& shape) {
  Filter filter(to);
  for (int i = 0; i < to; ++i) {
    const double middle = (i + 0.5) * from / to - 0.5;
    double sum = 0;
    for (auto k = static_cast<int>(std::ceil(middle - reach)); k <= middle + reach; ++k) {
      const auto weight = static_cast<float>(shape(k - middle));
      if (weight <= 0) continue;
      filter[i].push_back(
          {edges == Edges::wrap ? wrapped(k, from) : std::clamp(k, 0, from - 1), weight});
      sum += weight;
    }
    for (Tap& tap : filter[i]) tap.weight = static_cast<float>(tap.weight / sum);
  }
  return filter;
}

void add_scaled(float* sums, const float* terms, float weight, int count) {
  vectorized([=] {
    for (int i = 0; i < count; ++i) sums[i] += weight * terms[i];
  });
}

Surface filtered_down(const Surface& field, const Filter& filter) {
  const int columns = field.size.columns;
  Surface out = Surface::unset({columns, static_cast<int>(filter.size())});
  in_parallel(out.size.rows, columns * filter[0].size(), [&](int first, int end) {
    for (int row = first; row < end; ++row) {
      std::fill_n(&out(row, 0), columns, 0.0F);
      for (const auto [index, weight] : filter[row])
        add_scaled(&out(row, 0), &field(index, 0), weight, columns);
    }
  });
  return out;
}

Surface filtered_across(const Surface& field, const Filter& filter) {
  Surface out = Surface::unset({static_cast<int>(filter.size()), field.size.rows});
  in_parallel(out.size.rows, filter.size() * filter[0].size(), [&](int first, int end) {
    for (int row = first; row < end; ++row) {
      for (int column = 0; column < out.size.columns; ++column) {
        float sum = 0;
        for (const auto [index, weight] : filter[column]) sum += weight * field(row, index);
        out(row, column) = sum;
      }
    }
  });
  return out;
}

/// Calls it with the number of lines, their length, and a sample by line and place: first for the
/// rows, then for the columns.
template <class Field, class Visit>
void along_both_axes(Field& field, const Visit& visit) {
  const auto [columns, rows] = field.size;
  visit(
      rows, columns, [&](int row, int column) -> auto& { return field(row, column); });
  visit(
      columns, rows, [&](int column, int row) -> auto& { return field(row, column); });
}

/// Whether most lines end with a step that is well over the mean step at any place inside. So
/// strokes that run off an edge make no cliff, nor do stripes.
template <class At>
bool ends_in_cliff(int lines, int length, const At& at) {
  // A sample of the lines will do, and spares reading down every column.
  const int stride = lines / 256 + 1;
  std::vector<float> steps(length);
  float count = 0;
  for (int line = 0; line < lines; line += stride, ++count) {
    for (int i = 1; i < length; ++i) steps[i] += std::abs(at(line, i) - at(line, i - 1));
  }
  const float limit = 1.5F * std::ranges::max(steps) / count;
  int over = 0;
  for (int line = 0; line < lines; ++line)
    over += std::abs(at(line, 0) - at(line, length - 1)) > limit;
  return 2 * over > lines;
}

}  // namespace

Surface resampled(const Surface& field, Size size, Edges edges) {
  if (size == field.size) return field;
  const auto tent = [&](int from, int to) {
    const double reach = std::max(static_cast<double>(from) / to, 1.0);
    return filter_of(from, to, edges, reach,
                     [=](double offset) { return reach - std::abs(offset); });
  };
  const Filter across = tent(field.size.columns, size.columns);
  const Filter down = tent(field.size.rows, size.rows);
  // The pass across is the slower, so it gets the fewer rows.
  return size.rows < field.size.rows ? filtered_across(filtered_down(field, down), across)
                                     : filtered_down(filtered_across(field, across), down);
}

Surface smoothed(const Surface& field, double radius) {
  const int columns = field.size.columns;
  const int rows = field.size.rows;
  const auto reach = static_cast<int>(std::ceil(3 * radius));
  std::vector<double> bell(reach + 1);
  for (int i = 0; i <= reach; ++i) bell[i] = portable::exp(-i * i / (2 * radius * radius));
  const Filter down = filter_of(rows, rows, Edges::wrap, reach,
                                [&](double offset) { return bell[std::lround(std::abs(offset))]; });
  Surface out = filtered_down(field, down);
  const std::vector<Tap>& taps = down[0];
  const int pad = static_cast<int>(taps.size()) / 2;
  in_parallel(rows, columns * taps.size(), [&](int first, int end) {
    std::vector<float> padded(columns + 2 * pad);
    for (int row = first; row < end; ++row) {
      copy_round(&out(row, 0), columns, pad, padded.data());
      std::fill_n(&out(row, 0), columns, 0.0F);
      for (std::size_t k = 0; k < taps.size(); ++k)
        add_scaled(&out(row, 0), &padded[k], taps[k].weight, columns);
    }
  });
  return out;
}

bool tiles(const Surface& field) {
  bool is_even = true;
  along_both_axes(field, [&](int lines, int length, const auto& at) {
    const auto steps = [&](int from, int to) {
      double sum = 0;
      for (int line = 0; line < lines; ++line) {
        const double step = at(line, from) - at(line, to);
        sum += step * step;
      }
      return sum;
    };
    if (length > 1) is_even &= steps(length - 1, 0) <= steps(0, 1) + steps(length - 2, length - 1);
  });
  return is_even;
}

void join_edges(Surface& field) {
  along_both_axes(field, [](int lines, int length, const auto& at) {
    if (!ends_in_cliff(lines, length, at)) return;
    const int margin = (length + 15) / 16;
    for (int line = 0; line < lines; ++line) {
      for (int i = 0; i < margin; ++i) {
        float& early = at(line, i);
        float& late = at(line, length - 1 - i);
        const auto shift = static_cast<float>((late - early) * (margin - i - 0.5) / (2 * margin));
        early += shift;
        late -= shift;
      }
    }
  });
}

}  // namespace ochre::cracks
