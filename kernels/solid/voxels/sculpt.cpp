#include "kernels/solid/voxels/sculpt.hpp"

#include <algorithm>
#include <numeric>

#include "kernels/field/graph.hpp"
#include "kernels/parallel.hpp"
#include "kernels/solid/voxels/restore.hpp"
#include "kernels/vectorized.hpp"

namespace ochre::solid {
namespace {

using Kind = Stroke::Kind;
namespace op = field::op;

/// From the centre outwards. The whole kernel sums to 1.
std::vector<float> gaussian(double deviation, int size) {
  std::vector<double> weights{1};
  for (int i = 1; i < std::min<double>(4 * deviation + 1, size); ++i)
    weights.push_back(field::exponential(-0.5 * (i / deviation) * (i / deviation)));
  const double total = 2 * std::accumulate(weights.begin(), weights.end(), 0.0) - 1;
  for (double& weight : weights) weight /= total;
  return {weights.begin(), weights.end()};
}

/// Blurs along z, past whose ends the values continue level. It then turns the axes, so that three
/// calls blur along all of them.
Voxels blurred_and_turned(const Voxels& voxels, std::span<const float> weights) {
  const int size = voxels.size;
  Voxels turned{size, voxels.reach};
  in_parallel(size, voxels.stride(2) * weights.size(), [&](int first, int end) {
    std::vector<float> sums(size);
    for (int y = first; y < end; ++y) {
      for (int z = 0; z < size; ++z) {
        const auto row = [&](int layer) {
          return &voxels.values[voxels.index({0, y, std::clamp(layer, 0, size - 1)})];
        };
        vectorized([=, sum = sums.data()] {
          for (int x = 0; x < size; ++x) sum[x] = weights[0] * row(z)[x];
          for (int i = 1; i < std::ssize(weights); ++i) {
            for (int x = 0; x < size; ++x) sum[x] += weights[i] * (row(z - i)[x] + row(z + i)[x]);
          }
        });
        for (int x = 0; x < size; ++x) turned.values[turned.index({z, x, y})] = sums[x];
      }
    }
  });
  return turned;
}

void smooth(Voxels& voxels, const Stroke& stroke) {
  const std::vector<float> weights = gaussian(stroke.radius / voxels.spacing(), voxels.size);
  Voxels blurred = blurred_and_turned(voxels, weights);
  for (int axis = 1; axis < 3; ++axis) blurred = blurred_and_turned(blurred, weights);
  const Voxels brush = sampled(stroke.brush, voxels.size, voxels.reach);
  for (std::size_t i = 0; i < voxels.values.size(); ++i) {
    const auto share =
        static_cast<float>(std::clamp(-brush.values[i] / (2 * stroke.radius), 0.0, 1.0));
    voxels.values[i] += share * (blurred.values[i] - voxels.values[i]);
  }
}

/// `clay`, after strokes that only add and remove.
field::Formula carved(const field::Formula& clay, std::span<const Stroke> strokes) {
  field::Graph graph;
  field::NodeId shape = graph.include(clay);
  for (const Stroke& stroke : strokes) {
    const field::NodeId brush = graph.include(stroke.brush);
    shape = stroke.kind == Kind::add ? graph.make<op::Min>(shape, brush)
                                     : graph.make<op::Max>(shape, graph.make<op::Negate>(brush));
  }
  return graph.formula(shape);
}

field::Formula formula_of(Voxels voxels) {
  field::Graph graph;
  return graph.formula(interpolation(graph, std::move(voxels)));
}

}  // namespace

Voxels sculpted(const field::Formula& start, std::span<const Stroke> strokes, int size,
                double reach) {
  const auto take_carving = [&] {
    const auto other = std::ranges::find_if(
        strokes, [](const Stroke& stroke) { return stroke.kind > Kind::remove; });
    const auto run = strokes.first(other - strokes.begin());
    strokes = strokes.subspan(run.size());
    return run;
  };
  Voxels voxels = sampled(carved(start, take_carving()), size, reach);
  while (!strokes.empty()) {
    strokes[0].kind == Kind::smooth ? smooth(voxels, strokes[0]) : restore_distances(voxels);
    strokes = strokes.subspan(1);
    if (const auto run = take_carving(); !run.empty())
      voxels = sampled(carved(formula_of(std::move(voxels)), run), size, reach);
  }
  return voxels;
}

}  // namespace ochre::solid
