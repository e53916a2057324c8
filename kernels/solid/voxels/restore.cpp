#include "kernels/solid/voxels/restore.hpp"

#include <algorithm>
#include <optional>

namespace ochre::solid {
namespace {

using Vector = std::array<float, 3>;

/// A point of the surface, in spacings from the lattice's corner.
struct Patch {
  Vector centre;
  Vector normal;
  std::size_t sample;  ///< That found it.
};

float dot(const Vector& a, const Vector& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

Vector offset(const Index3& at, const Patch& patch) {
  return array_of<3>([&](int axis) { return static_cast<float>(at[axis]) - patch.centre[axis]; });
}

/// Nothing unless a neighbour is on the other side.
std::optional<Patch> patch_beside(const Voxels& voxels, const Index3& at, std::size_t i) {
  const double value = voxels.values[i];
  Triple gradient{};
  Triple to_crossing{};
  double crossing = HUGE_VAL;
  for (int axis = 0; axis < 3; ++axis) {
    const bool is_edge = at[axis] == 0 || at[axis] == voxels.size - 1;
    for (const int way : {-1, 1}) {
      if (at[axis] + way < 0 || at[axis] + way == voxels.size) continue;
      const double other = voxels.values[i + way * voxels.stride(axis)];
      gradient[axis] += way * (other - value) / (is_edge ? 1 : 2);
      if ((other < 0) == (value < 0) || value / (value - other) >= crossing) continue;
      crossing = value / (value - other);
      to_crossing = {};
      to_crossing[axis] = way;
    }
  }
  if (crossing == HUGE_VAL) return std::nullopt;
  // Across a thin sheet the gradient cancels, and the crossing on an edge is the better guide.
  const double slope = field::op::Length<3>::of(gradient[0], gradient[1], gradient[2]);
  const bool is_thin = slope == 0 || std::abs(value) > 1.5 * crossing * slope;
  const Triple normal =
      is_thin ? to_crossing : array_of<3>([&](int axis) { return gradient[axis] / slope; });
  const double along = is_thin ? crossing : -value / slope;
  return Patch{
      array_of<3>([&](int axis) { return static_cast<float>(at[axis] + along * normal[axis]); }),
      array_of<3>([&](int axis) { return static_cast<float>(normal[axis]); }), i};
}

constexpr std::uint32_t none = ~std::uint32_t{0};

/// Each sample looks at the 13 neighbours that the sweep has passed. `way` is 1 or -1.
void sweep(const Voxels& voxels, const std::vector<Patch>& patches, int way,
           std::vector<std::uint32_t>& nearest) {
  voxels.for_each([&](Index3 at, std::size_t /*in order*/) {
    if (way < 0) at = array_of<3>([&](int axis) { return voxels.size - 1 - at[axis]; });
    const auto square = [&](std::uint32_t patch) {
      const Vector away = offset(at, patches[patch]);
      return dot(away, away);
    };
    const std::size_t i = voxels.index(at);
    std::uint32_t best = nearest[i];
    if (best != none && patches[best].sample == i) return;
    float least = best == none ? HUGE_VALF : square(best);
    for (int n = 0; n < 13; ++n) {
      const Index3 beside{at[0] + way * (n % 3 - 1), at[1] + way * (n / 3 % 3 - 1),
                          at[2] + way * (n / 9 - 1)};
      if (std::ranges::min(beside) < 0 || std::ranges::max(beside) == voxels.size) continue;
      const std::uint32_t offered = nearest[voxels.index(beside)];
      if (offered == none || offered == best) continue;
      if (const float found = square(offered); found < least)
        std::tie(least, best) = std::pair(found, offered);
    }
    nearest[i] = best;
  });
}

}  // namespace

void restore_distances(Voxels& voxels) {
  std::vector<Patch> patches;
  std::vector<std::uint32_t> nearest(voxels.values.size(), none);
  voxels.for_each([&](const Index3& at, std::size_t i) {
    if (const std::optional<Patch> patch = patch_beside(voxels, at, i)) {
      nearest[i] = static_cast<std::uint32_t>(patches.size());
      patches.push_back(*patch);
    }
  });
  if (patches.empty()) return;
  // A second pair serves the directions that lie across the first.
  for (const int way : {1, -1, 1, -1}) sweep(voxels, patches, way, nearest);

  // Patches are about a spacing apart, so discs this wide cover the surface.
  constexpr float radius = 0.7F;
  voxels.for_each([&](const Index3& at, std::size_t i) {
    const Patch& patch = patches[nearest[i]];
    const Vector away = offset(at, patch);
    const float height = dot(away, patch.normal);
    const float aside = std::sqrt(std::max(dot(away, away) - height * height, 0.0F));
    const auto distance = static_cast<float>(
        field::op::Length<2>::of(height, std::max(aside - radius, 0.0F)) * voxels.spacing());
    voxels.values[i] = voxels.values[i] < 0 ? -std::max(distance, field::hair) : distance;
  });
}

}  // namespace ochre::solid
