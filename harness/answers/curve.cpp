#include "harness/answers/curve.hpp"

#include <algorithm>
#include <cmath>

namespace ochre {
namespace {

Buffer<double> series(const ResultFile& file, const std::string& name, std::size_t row) {
  std::optional<Array> array = file.array(name, row);
  return array && array->element() == Element::real
             ? std::get<Buffer<double>>(std::move(array->values))
             : Buffer<double>();
}

}  // namespace

bool Curve::turns_back() const {
  return !std::ranges::is_sorted(xs) && !std::ranges::is_sorted(xs, std::greater{});
}

void Curve::make_rising() {
  if (xs.front() <= xs.back()) return;
  std::ranges::reverse(xs);
  std::ranges::reverse(ys);
}

double Curve::at(double x, bool is_log) const {
  const std::size_t after = std::upper_bound(xs.begin(), xs.end(), x) - xs.begin();
  if (after == 0 || after == xs.size()) return after == 0 ? ys.front() : ys.back();
  const std::size_t before = after - 1;
  if (is_log && ys[before] > 0 && ys[after] > 0) {
    return ys[before] * std::pow(ys[after] / ys[before],
                                 std::log(x / xs[before]) / std::log(xs[after] / xs[before]));
  }
  return std::lerp(ys[before], ys[after], (x - xs[before]) / (xs[after] - xs[before]));
}

Curve curve_of(const ResultFile& file, std::size_t row, const FigureInfo& info) {
  const Buffer<double> xs = series(file, info.x, row);
  const Buffer<double> ys = series(file, info.y, row);
  const Buffer<double> divisors =
      info.over.empty() ? Buffer<double>(ys.size(), 1) : series(file, info.over, row);
  const auto is_finite = [](double number) { return std::isfinite(number); };
  if (ys.size() != xs.size() || divisors.size() != xs.size() ||
      !std::ranges::all_of(xs, is_finite) || !std::ranges::all_of(ys, is_finite))
    return {};
  Curve curve;
  for (std::size_t i = 0; i < xs.size(); ++i) {
    const double y = ys[i] / divisors[i];
    if (!is_finite(y) || (info.is_log && xs[i] <= 0)) continue;
    curve.xs.push_back(xs[i]);
    curve.ys.push_back(y);
  }
  return curve;
}

}  // namespace ochre
