#include "harness/experiment/trial.hpp"

namespace ochre {

std::vector<Constant> Trial::operator[](const Constants& /*constants*/) const {
  const auto given = std::span(values).last(declared.size());
  std::vector<Constant> constants;
  for (std::size_t i = 0; i < declared.size(); ++i) {
    if (!given[i]->is_missing()) constants.push_back({declared[i].name, *given[i]});
  }
  return constants;
}

// The limits keep surfaces and curves apart by shape alone, so one shape never has two types.

void Results::set(const HeightField& output, Raster<float> surface) {
  if (surface.size.rows <= most_curve_rows || surface.size.columns <= most_curve_rows)
    throw std::logic_error("a surface must be at least 4 by 4");
  arrays[output.slot] = Array::of(std::move(surface));
}

void Results::set(const HeightField& output, Raster<double> curve) {
  if (curve.values.empty() || curve.size.rows > most_curve_rows)
    throw std::logic_error("a curve must have from 1 to 3 rows, and at least one point");
  Array array = Array::of(std::move(curve));
  if (array.shape[0] == 1) array.shape = {array.shape[1]};
  arrays[output.slot] = std::move(array);
}

}  // namespace ochre
