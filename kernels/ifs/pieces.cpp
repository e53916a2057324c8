#include "kernels/ifs/pieces.hpp"

#include "kernels/ifs/bounds.hpp"
#include "kernels/ifs/contraction.hpp"
#include "kernels/ifs/spatial_bounds.hpp"

namespace ochre::ifs {

Pieces::Pieces(const Dynamics& dynamics, const Grid& grid, double accuracy)
    : dynamics_(dynamics), system_(dynamics, grid) {
  std::optional<Cuboid> box;
  if (!dynamics.is_plain()) {
    box = spatial_bounds(dynamics);
    if (box) box = {system_.from_world(box->low), system_.from_world(box->high)};
  } else if (const std::optional<Contraction> contraction = prove_contraction(dynamics.maps())) {
    const auto [xmin, xmax, ymin, ymax] =
        hull_.emplace(outline(dynamics.maps(), *contraction, accuracy), system_).box(identity);
    box = {{xmin, ymin, 0}, {xmax, ymax, 0}};
  }
  is_bounded_ = box.has_value();
  for (std::size_t axis = 0; box && axis < 3; ++axis) {
    middle_[axis] = (box->high[axis] + box->low[axis]) / 2;
    half_[axis] = (box->high[axis] - box->low[axis]) / 2;
  }
}

void Pieces::add_depth(Piece& part, const Piece& whole, const Spatial& map) {
  const auto [from_x, from_y, from_z] = map.matrix[2];
  const auto [x, y] = whole.depth;
  const Affine& w = part.word;
  part.word = {w.a + x * from_x, w.b + x * from_y,       w.c + y * from_x,
               w.d + y * from_y, w.e + x * map.shift[2], w.f + y * map.shift[2]};
  const Affine& outer = whole.word;
  part.depth = {outer.a * map.matrix[0][2] + outer.b * map.matrix[1][2] + x * from_z,
                outer.c * map.matrix[0][2] + outer.d * map.matrix[1][2] + y * from_z};
}

std::vector<Vector> Pieces::typical_points() const {
  const Chain& chain = dynamics_.chain();
  const Stream random = make_stream(0, 0, "typical point");
  std::vector<Vector> points;
  for (std::size_t first = 0; first < chain.states(); ++first) {
    Spatial word = spatial_identity;
    for (std::uint64_t i = 0, state = first; word.entry_sum() > 0x1p-53; ++i) {
      // Evenly among the maps that can come before. With no bound, that might never contract.
      const std::size_t map = is_bounded_ ? (random.draw(i) >> 32) % system_.maps.size()
                                          : chain.previous(state).choose(random.uniform(i));
      if (chain.previous(state).probabilities()[map] == 0) continue;
      word = compose(word, system_.spatial[map]);
      state = chain.state_of(map);
    }
    points.push_back(word({system_.start.x, system_.start.y, 0}));
  }
  return points;
}

std::vector<std::vector<Vector>> Pieces::samples(std::size_t count, Stream random) const {
  // What lies deeper in an address moves a point by less than this share of its piece.
  constexpr double detail = 0x1p-12;
  const Chain& chain = dynamics_.chain();
  const std::vector<Vector> typical = typical_points();
  const double stratum = 1 / static_cast<double>(count);
  std::vector<std::vector<Vector>> all(chain.states());
  std::uint64_t position = 0;
  for (std::size_t first = 0; first < chain.states(); ++first) {
    for (std::size_t i = 0; i < count; ++i) {
      double quantile = (static_cast<double>(i) + random.uniform(position++)) * stratum;
      std::size_t state = first;
      double mass = 1;
      Spatial word = spatial_identity;
      while (word.entry_sum() > detail) {
        const CumulativeTable& before = chain.previous(state);
        const std::size_t map = before.choose(quantile);
        mass *= before.probabilities()[map];
        quantile =
            mass > stratum / 4 ? before.remainder(quantile, map) : random.uniform(position++);
        word = compose(word, system_.spatial[map]);
        state = chain.state_of(map);
      }
      all[first].push_back(word(typical[state]));
    }
  }
  return all;
}

}  // namespace ochre::ifs
