#include "kernels/solid/trace/tile_tracer.hpp"

#include <bit>

#include "kernels/solid/trace/shading.hpp"
#include "kernels/vectorized.hpp"

namespace ochre::solid {
namespace {

using field::for_lanes;
using field::infinity;
using field::lanes;
using field::Row;

/// In pixels' widths.
constexpr float hit_tolerance = 0.5;
constexpr float dense_step = 0.25;

/// The end of the first `part` of `count` equal parts.
template <class Real>
Real division(Real from, Real to, int part, int count) {
  return part >= count ? to
                       : from + (to - from) * static_cast<Real>(part) / static_cast<Real>(count);
}

template <class Real>
Row<Real> level_row(Real value) {
  Row<Real> row;
  row.fill(value);
  return row;
}

template <class Work>
void for_bits(unsigned bits, const Work& work) {
  for (; bits != 0; bits &= bits - 1) work(std::countr_zero(bits));
}

template <class Test>
unsigned bits_where(const Test& test) {
  unsigned bits = 0;
  for_lanes([&](int lane) { bits |= static_cast<unsigned>(test(lane)) << lane; });
  return bits;
}

template <class Real>
void set_bundles(const Lens<Real>& lens, const Square& square, Bundles<Real>& bundles) {
  for (int axis = 0; axis < 3; ++axis)
    for_lanes([&, square](int i) { bundles[axis].set(i, lens.spreads(axis, square.part(i))); });
}

}  // namespace

template <class Real>
TileTracer<Real>::TileTracer(const TraceJob& job, Tracing& out)
    : job_(job),
      out_(out),
      lens_(job.view, job.window),
      marcher_(lens_, static_cast<Real>(job.least_step), job.options.max_steps) {}

template <class Real>
void TileTracer<Real>::trace(int row, int column) {
  tile_ = {row, column, tile_side};
  open_ = 0;
  for (int i = 0; i < lanes; ++i) {
    const Square block = tile_.part(i);
    const bool is_seen = block.row < job_.view.size.rows && block.column < job_.view.size.columns;
    horizons_[i] = is_seen ? infinity<Real> : -infinity<Real>;
    for (int axis = 0; axis < 3; ++axis) whole_[axis].set(i, lens_.spreads(axis, tile_));
  }
  set_bundles(lens_, tile_, bundles_);
  if (job_.options.stepping != Stepping::local) {
    marcher_.load(job_.tape);
    for_bits(bits_where([&](int i) { return horizons_[i] > 0; }), [&](int i) { cross_whole(i); });
  } else if (job_.stretch.lo < job_.stretch.hi) {
    descend_along(static_cast<Real>(job_.stretch.lo), static_cast<Real>(job_.stretch.hi), job_.tape,
                  0);
  }
  for_bits(open_, [&](int i) { store(i); });
}

template <class Real>
auto TileTracer<Real>::level(std::size_t depth) -> Level& {
  if (levels_.size() <= depth) levels_.resize(depth + 1);
  return levels_[depth];
}

/// Returns a bit for each region that has live rays and may hold some of the solid.
template <class Real>
unsigned TileTracer<Real>::bound(field::Bounds<Real>& bounds, field::Tape tape,
                                 const Bundles<Real>& bundles, const Row<Real>& from,
                                 const Row<Real>& to, const Row<Real>& horizons) {
  return vectorized([&, lens = lens_] {
    unsigned open = bits_where([&](int i) { return (from[i] < horizons[i]) & (from[i] < to[i]); });
    std::array<field::IntervalRow<Real>, 3> sides;
    for (int axis = 0; axis < 3 && open != 0; ++axis) {
      open &= bits_where([&, low = lens.low[axis], high = lens.high[axis]](int i) {
        const auto side = lens.over(axis, bundles[axis].lo[i], bundles[axis].hi[i], from[i], to[i]);
        sides[axis].set(i, side.within(low, high));
        return (side.hi >= low) & (side.lo <= high);
      });
    }
    if (open == 0) return open;
    regions += std::popcount(open);
    std::array<field::Box<Real>, lanes> boxes;
    for (int i = 0; i < lanes; ++i) boxes[i] = {sides[0][i], sides[1][i], sides[2][i]};
    bounds.run(tape, boxes);
    return open & bits_where([&](int i) { return !is_empty(bounds.range(i)); });
  });
}

/// Cuts the tile's bundle into shorter stretches, until they are about as long as it is wide.
template <class Real>
void TileTracer<Real>::descend_along(Real from, Real to, field::Tape tape, std::size_t depth) {
  const Real widths = (to - from) / (tile_side * pixel_at(from));
  if (widths < Real(1.5)) return descend_across(from, to, tape, depth);
  // Several widths go to each piece if there are too many, and never so few as to need halving.
  const Real pieces = widths > Real(1.4) * lanes ? widths / 4 : widths;
  const auto count = static_cast<int>(std::min<Real>(lanes, std::ceil(pieces)));
  Row<Real> starts, ends;
  for (int i = 0; i < lanes; ++i) {
    starts[i] = division(from, to, i, count);
    ends[i] = division(from, to, i + 1, count);
  }
  auto& [bounds, shorter] = level(depth);
  const auto horizon = [&] { return std::ranges::max(horizons_); };
  const unsigned open = bound(bounds, tape, whole_, starts, ends, level_row(horizon()));
  for (int i = 0; i < count; ++i) {
    if ((open >> i & 1) == 0 || starts[i] >= horizon()) continue;
    bounds.shorten(i, shorter);
    descend_along(starts[i], ends[i], shorter, depth + 1);
  }
}

template <class Real>
void TileTracer<Real>::descend_across(Real from, Real to, field::Tape tape, std::size_t depth) {
  Level& own = level(depth);
  const bool may_shorten = field::can_shorten(tape);
  for (int part = 0; part < 4; ++part) {
    const Real start = division(from, to, part, 4);
    const Real end = division(from, to, part + 1, 4);
    for_bits(bound(own.bounds, tape, bundles_, level_row(start), level_row(end), horizons_),
             [&](int i) {
               if (may_shorten) own.bounds.shorten(i, own.shorter);
               cross_block(i, start, end, may_shorten ? own.shorter : tape);
             });
  }
}

template <class Real>
void TileTracer<Real>::cross_block(int index, Real from, Real to, field::Tape tape) {
  constexpr int parts = 2;
  Block& block = opened(index);
  Bundles<Real> directions;
  for (int axis = 0; axis < 3; ++axis) {
    for_lanes([&, forward = lens_.forward[axis]](int i) {
      directions[axis].set(
          i, {forward + block.bundles[axis].lo[i], forward + block.bundles[axis].hi[i]});
    });
  }
  unsigned touched = 0;
  for (int part = 0; part < parts; ++part) {
    const Stretch<Real> stretch{division(from, to, part, parts),
                                division(from, to, part + 1, parts),
                                hit_tolerance * pixel_at(from)};
    const unsigned open = bound(bounds_, tape, block.bundles, level_row(stretch.from),
                                level_row(stretch.to), block.horizons);
    if (open == 0) continue;
    if (touched == 0) marcher_.load(tape);
    // Another tape has the same signs, but not the same values.
    for_bits(open & ~touched, [&](int i) { block.packets[i].is_sampled.fill(0); });
    touched |= open;

    const field::IntervalRow<Real>& slopes = slopes_.run(tape, bounds_, directions);
    std::array<Crossing<Real>, most_packets> crossings;
    std::size_t count = 0;
    for_bits(open, [&](int i) {
      const auto [fall, rise] = fall_and_rise(bounds_.range(i), slopes[i]);
      crossings[count++] = {&block.packets[i], fall, rise};
    });
    marcher_.cross_adaptively({crossings.data(), count}, stretch);
    vectorized([&] {
      for_bits(open, [&](int i) {
        const Packet<Real>& rays = block.packets[i];
        if (bits_where([&](int lane) { return rays.is_live(lane); }) == 0)
          block.horizons[i] = -infinity<Real>;
      });
    });
  }
  if (touched == 0) return;
  std::array<Packet<Real>*, most_packets> packets;
  std::size_t count = 0;
  for_bits(touched, [&](int i) { packets[count++] = &block.packets[i]; });
  finish_hits({packets.data(), count}, tape);
  horizons_[index] = std::ranges::max(block.horizons);
}

template <class Real>
void TileTracer<Real>::cross_whole(int index) {
  Block& block = opened(index);
  std::array<Packet<Real>*, most_packets> packets;
  std::array<Crossing<Real>, most_packets> crossings;
  std::size_t count = 0;
  Real nearest = infinity<Real>;
  for (Packet<Real>& rays : block.packets) {
    const unsigned live = bits_where([&](int lane) { return rays.is_live(lane); });
    if (live == 0) continue;
    for_bits(live, [&](int lane) {
      nearest = std::min(nearest, rays.entry[lane]);
      if (std::isinf(job_.gradient_bound)) rays.state[lane] = rays.gave_up;
    });
    crossings[count] = {&rays, static_cast<Real>(job_.gradient_bound), infinity<Real>};
    packets[count++] = &rays;
  }
  if (job_.options.stepping == Stepping::dense) {
    marcher_.cross_densely({packets.data(), count}, dense_step * static_cast<Real>(job_.view.pitch),
                           dense_step * pixel_at(-lens_.distance));
  } else {
    marcher_.cross_evenly({crossings.data(), count},
                          {nearest, infinity<Real>, hit_tolerance * pixel_at(nearest)});
  }
  finish_hits({packets.data(), count}, job_.tape);
}

template <class Real>
auto TileTracer<Real>::opened(int index) -> Block& {
  Block& block = blocks_[index];
  if ((open_ >> index & 1) != 0) return block;
  open_ |= 1U << index;
  vectorized([&block, lens = lens_, square = tile_.part(index), size = job_.view.size] {
    set_bundles(lens, square, block.bundles);
    for (int i = 0; i < most_packets; ++i) {
      Packet<Real>& rays = block.packets[i];
      lens.cast(square.part(i), size, rays);
      const bool is_live = bits_where([&](int lane) { return rays.is_live(lane); }) != 0;
      block.horizons[i] = is_live ? infinity<Real> : -infinity<Real>;
    }
  });
  return block;
}

template <class Real>
void TileTracer<Real>::finish_hits(std::span<Packet<Real>* const> packets, field::Tape tape) {
  marcher_.refine(packets);
  if (out_.image) shade(packets, tape);
  vectorized([packets] {
    for (Packet<Real>* rays : packets) {
      for_lanes([rays](int lane) {
        rays->state[lane] = rays->state[lane] == rays->bracketed ? rays->hit : rays->state[lane];
      });
    }
  });
}

/// Leaves NaN where the gradient is no guide: at the window's faces, and where the field jumps.
template <class Real>
void TileTracer<Real>::shade(std::span<Packet<Real>* const> packets, field::Tape tape) {
  vectorized([&, lens = lens_, view = job_.view, least_step = job_.least_step] {
    for (const Packet<Real>* const rays : packets) {
      const unsigned hits =
          bits_where([&](int lane) { return rays->state[lane] == rays->bracketed; });
      if (hits == 0) continue;
      std::array<Triple, lanes> points;
      std::size_t count = 0;
      for_bits(hits, [&](int lane) {
        points[count++] = array_of<3>([&](int axis) -> double {
          return lens.at(axis, rays->spread[axis][lane], rays->inner[lane]);
        });
      });
      const field::Jet<double>* jet = derivatives_.run(tape, {points.data(), count}).data();
      std::array<Row<double>, 3> normals{};
      for_bits(hits, [&](int lane) {
        for (int axis = 0; axis < 3; ++axis) normals[axis][lane] = jet->gradient[axis];
        ++jet;
      });
      Row<float> lit;
      for_lanes([&](int lane) {
        const Triple normal{normals[0][lane], normals[1][lane], normals[2][lane]};
        const double t = rays->inner[lane];
        const double drop = rays->value[lane] - rays->inner_value[lane];
        const double slope = (t == rays->front[lane] ? 0 : drop) / least_step;
        const bool is_smooth =
            (slope * slope <= 256 * dot(normal, normal)) & (t != rays->entry[lane]);
        const double found =
            brightness(dot(normal, view.right), dot(normal, view.up), -dot(normal, view.forward));
        lit[lane] = static_cast<float>(is_smooth ? found : NAN);
      });
      for_bits(hits, [&](int lane) {
        (*out_.image)(rays->row + lane / packet_side, rays->column + lane % packet_side) =
            lit[lane];
      });
    }
  });
}

template <class Real>
void TileTracer<Real>::store(int index) {
  vectorized([&, distance = lens_.distance, size = job_.view.size] {
    for (const Packet<Real>& rays : blocks_[index].packets) {
      Row<float> depths;
      Row<std::uint32_t> steps;
      int cuts = 0;
      for_lanes([&](int lane) {
        const Real t =
            rays.front[lane] + rays.root_share(lane) * (rays.inner[lane] - rays.front[lane]);
        const bool is_hit = rays.state[lane] == rays.hit;
        const Real none =
            rays.state[lane] == rays.gave_up ? field::undefined<Real> : infinity<Real>;
        depths[lane] = static_cast<float>(is_hit ? (distance + t) * rays.speed[lane] : none);
        steps[lane] = static_cast<std::int32_t>(rays.steps[lane]);
        cuts += (is_hit & (rays.inner[lane] == rays.entry[lane])) ? 1 : 0;
      });
      cut += cuts;
      const auto copy = [&](int rows, int columns) {
        for (int row = 0; row < rows; ++row) {
          const std::size_t place = size.index(rays.row + row, rays.column);
          for (int column = 0; column < columns; ++column) {
            out_.depth.values[place + column] = depths[row * packet_side + column];
            out_.steps.values[place + column] = steps[row * packet_side + column];
          }
        }
      };
      const int rows = size.rows - rays.row;
      const int columns = size.columns - rays.column;
      if (rows >= packet_side && columns >= packet_side)
        copy(packet_side, packet_side);
      else
        copy(std::min(rows, packet_side), std::min(columns, packet_side));
    }
  });
}

template class TileTracer<float>;
template class TileTracer<double>;

}  // namespace ochre::solid
