#include "kernels/solid/trace/trace.hpp"

#include <atomic>
#include <stdexcept>

#include "kernels/field/lowering.hpp"
#include "kernels/parallel.hpp"
#include "kernels/solid/trace/shading.hpp"
#include "kernels/solid/trace/survey.hpp"
#include "kernels/solid/trace/tile_tracer.hpp"

namespace ochre::solid {
namespace {

using Range = field::Interval<double>;

Range stretch_of(const Region& window, const View& view) {
  Range stretch{0, 0};
  for (int axis = 0; axis < 3; ++axis) {
    stretch = stretch +
              (box_of(window)[axis] - Range::of(view.target[axis])) * Range::of(view.forward[axis]);
  }
  // Wider, so that every ray starts where it enters the window, however that is rounded.
  return stretch.widened(stretch.magnitude() / 1024).within(-view.distance, HUGE_VAL);
}

/// A few times the rounding error of a point on a ray.
template <class Real>
double resolution(const Region& window, const View& view) {
  double scale = stretch_of(window, view).magnitude();
  for (int axis = 0; axis < 3; ++axis)
    scale = std::max({scale, box_of(window)[axis].magnitude(), std::abs(view.target[axis])});
  return 4 * field::epsilon<Real> * scale;
}

double finest_pixel(const Region& window, const View& view) {
  return view.pixel_at(stretch_of(window, view).lo);
}

field::Precision precision_of(field::Tape tape, const Region& window, const View& view) {
  const double pixel = finest_pixel(window, view);
  if (resolution<float>(window, view) > pixel / 64 || view.distance > 1e18)
    return field::Precision::doubles;
  const double longest = std::max({window.side(0), window.side(1), window.side(2)});
  return field::precision_for(tape, box_of(window), static_cast<int>(longest / pixel) + 1);
}

template <class Real>
void trace_tiles(const TraceJob& job, Tracing& out) {
  const int across = (job.view.size.columns + tile_side - 1) / tile_side;
  const int down = (job.view.size.rows + tile_side - 1) / tile_side;
  std::atomic<std::size_t> cut = 0;
  std::atomic<std::size_t> regions = 0;
  in_parallel(across * down, job.tape.size() * tile_side * tile_side, [&](int first, int end) {
    const auto tracer = std::make_unique<TileTracer<Real>>(job, out);
    for (int tile = first; tile < end; ++tile)
      tracer->trace(tile / across * tile_side, tile % across * tile_side);
    cut += tracer->cut;
    regions += tracer->regions;
  });
  out.cut = cut;
  out.regions = regions;
}

}  // namespace

void check_stepping(const field::Formula& formula, Stepping stepping) {
  const auto is_unbounded = [](const field::Node& node) {
    return node.is<field::op::Call>() && std::isinf(node.procedure->limits.steepest);
  };
  if ((stepping == Stepping::local || stepping == Stepping::global) &&
      std::ranges::any_of(formula.nodes, is_unbounded))
    throw std::invalid_argument(
        "nothing bounds the values or the slope of mandelbrot; it never overstates the distance, "
        "so use stepping = \"naive\"");
}

bool resolves(const Scene& scene) {
  const View view(scene.camera, scene.size);
  return resolution<double>(scene.window, view) <= finest_pixel(scene.window, view) / 64;
}

Tracing trace(const field::Formula& formula, const Scene& scene, const TraceOptions& options) {
  check_stepping(formula, options.stepping);
  const field::Formula lowered = field::lower(formula, field::Goal::sign);
  const View view(scene.camera, scene.size);
  Tracing out{Raster<float>(scene.size, HUGE_VALF), Raster<std::uint32_t>(scene.size)};
  if (options.shades) out.image.emplace(scene.size, background);
  out.precision = precision_of(lowered.nodes, scene.window, view);
  const bool is_single = out.precision == field::Precision::floats;
  const double least_step = is_single ? resolution<float>(scene.window, view)
                                      : std::max(resolution<double>(scene.window, view),
                                                 finest_pixel(scene.window, view) / (1 << 14));
  TraceJob job{lowered.nodes, scene.window, view, stretch_of(scene.window, view),
               options,       least_step,   1};
  if (options.stepping == Stepping::global) {
    // Rounding can start a ray just outside the window, and so outside a solid that fills it.
    const Region reached{array_of<3>([&](int i) { return scene.window.low[i] - least_step; }),
                         array_of<3>([&](int i) { return scene.window.high[i] + least_step; })};
    out.gradient_bound = job.gradient_bound = gradient_bound(lowered.nodes, reached);
  }
  if (is_single)
    trace_tiles<float>(job, out);
  else
    trace_tiles<double>(job, out);
  if (out.image) finish_image(*out.image, out.depth, view);
  return out;
}

double trace_memory(std::size_t operations, int threads) {
  constexpr double rows =
      32;  // Of reals, for each node: bounds at several levels, slopes and jets.
  return threads * (1e6 + static_cast<double>(operations) * rows * sizeof(field::Row<double>));
}

Raster<std::uint8_t> wrong_pixels(const Raster<float>& depth, const Raster<float>& reference,
                                  const Scene& scene) {
  const View view(scene.camera, scene.size);
  Raster<std::uint8_t> wrong(scene.size);
  std::ranges::transform(depth.values, reference.values, wrong.values.begin(),
                         [&](double found, double truth) {
                           return !(found <= truth + view.pixel_at(truth - view.distance));
                         });
  return wrong;
}

}  // namespace ochre::solid
