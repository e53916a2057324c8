// One trial's series against another.
#pragma once

#include <cstddef>

#include "harness/store/result_file.hpp"
#include "kernels/buffer.hpp"

namespace ochre {

struct Curve {
  Buffer<double> xs;
  Buffer<double> ys;

  bool turns_back() const;
  void make_rising();
  /// x must rise. With `is_log`, a power law is followed exactly.
  double at(double x, bool is_log) const;
};

/// Empty unless its series are finite and of one length. Points that cannot be drawn are left out.
Curve curve_of(const ResultFile& file, std::size_t row, const FigureInfo& info);

}  // namespace ochre
