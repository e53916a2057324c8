#include "kernels/ifs/spatial_bounds.hpp"

#include <algorithm>
#include <queue>

namespace ochre::ifs {
namespace {

constexpr std::size_t max_compositions = 1 << 17;

struct Word {
  Spatial map = spatial_identity;
  std::uint32_t state = 0;
  double reach = 0;

  bool operator<(const Word& other) const { return reach < other.reach; }
};

template <class Visit>
void extend(const Dynamics& dynamics, const Word& word, const Visit& visit) {
  const std::vector<double>& possible = dynamics.chain().previous(word.state).probabilities();
  for (std::size_t i = 0; i < possible.size(); ++i) {
    if (possible[i] > 0)
      visit(Word{compose(word.map, dynamics.spatial()[i]), dynamics.chain().state_of(i)});
  }
}

double magnitude(const Vector& v) { return std::sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]); }

/// The radius about `centre` that compositions of norm under `limit` keep to.
std::optional<double> invariant_radius(const Dynamics& dynamics, const Vector& centre,
                                       double limit) {
  double radius = 0;
  std::vector<Word> open(1);
  for (std::size_t tried = 0; !open.empty(); tried += dynamics.maps().size()) {
    const Word prefix = open.back();
    open.pop_back();
    if (tried > std::max(max_compositions / 16, dynamics.maps().size()) ||
        !(prefix.map.entry_sum() < 1e50))
      return std::nullopt;
    extend(dynamics, prefix, [&](const Word& word) {
      const double stretch = singular_values(word.map)[0];
      if (stretch >= limit) return open.push_back(word);
      const Vector moved = word.map(centre);
      radius = std::max(
          radius, magnitude({moved[0] - centre[0], moved[1] - centre[1], moved[2] - centre[2]}) /
                      (1 - stretch));
    });
  }
  return radius;
}

double reach(const Dynamics& dynamics, const Vector& centre, double radius, std::size_t axis,
             double sign) {
  std::priority_queue<Word> open;
  const auto add = [&](Word word) {
    word.reach = sign * word.map(centre)[axis] + magnitude(word.map.matrix[axis]) * radius;
    open.push(word);
  };
  add({});
  for (std::size_t tried = 0;
       tried < max_compositions && magnitude(open.top().map.matrix[axis]) > 1e-5;
       tried += dynamics.maps().size()) {
    const Word farthest = open.top();
    open.pop();
    extend(dynamics, farthest, add);
  }
  return sign * open.top().reach;
}

}  // namespace

std::optional<Cuboid> spatial_bounds(const Dynamics& dynamics) {
  // The mean under independent choices: any point will do, and a central one gives a small ball.
  Vector centre{};
  for (int step = 0; step < 16; ++step) {
    Vector mean{};
    for (const Spatial& map : dynamics.spatial()) {
      for (std::size_t axis = 0; axis < 3; ++axis)
        mean[axis] += map(centre)[axis] / static_cast<double>(dynamics.maps().size());
    }
    centre = mean;
  }
  std::optional<double> radius = invariant_radius(dynamics, centre, 0.5);
  if (!radius) radius = invariant_radius(dynamics, centre, 1 - 1e-6);
  if (!radius) return std::nullopt;
  Cuboid box{};
  for (std::size_t axis = 0; axis < (dynamics.is_solid() ? 3 : 2); ++axis) {
    box.low[axis] = reach(dynamics, centre, *radius, axis, -1);
    box.high[axis] = reach(dynamics, centre, *radius, axis, 1);
  }
  return box;
}

}  // namespace ochre::ifs
