#include "analysis/solid/occupancy.hpp"

#include "kernels/field/graph.hpp"
#include "kernels/field/render.hpp"
#include "kernels/parallel.hpp"

namespace ochre::analysis {

Occupancy::Occupancy(const field::Formula& formula, const Region& window, const Divisions& cells)
    : layers_(cells[2], Bitmap({})) {
  const auto& [low, high] = window;
  const Grid grid{{cells[0], cells[1]}, {low[0], high[0], low[1], high[1]}};
  in_parallel(cells[2], grid.size.pixels(), [&](int first, int end) {
    for (int layer = first; layer < end; ++layer) {
      const double z = field::sample_position(window.low[2], window.high[2], layer, cells[2]);
      layers_[layer] = field::render(field::sliced(formula, z), grid, {field::Goal::sign}).mask;
    }
  });
}

double Occupancy::likeness(const Occupancy& other) const {
  std::size_t both = 0;
  std::size_t either = 0;
  for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
    for (int row = 0; row < layers_[layer].size().rows; ++row) {
      const std::span<const Bitmap::Word> ours = layers_[layer].row(row);
      const std::span<const Bitmap::Word> theirs = other.layers_[layer].row(row);
      for (std::size_t i = 0; i < ours.size(); ++i) {
        both += std::popcount(ours[i] & theirs[i]);
        either += std::popcount(ours[i] | theirs[i]);
      }
    }
  }
  return static_cast<double>(both) / static_cast<double>(either);
}

}  // namespace ochre::analysis
