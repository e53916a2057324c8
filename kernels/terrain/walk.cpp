#include "kernels/terrain/walk.hpp"

#include <numeric>

#include "kernels/random/normals.hpp"

namespace ochre::terrain {

Heights Walk::sample(Stream stream) const {
  Profiles path = Profiles::unset(size_);
  auto steps = scratch<float>(size_.columns);
  for (int row = 0; row < size_.rows; ++row) {
    fill_normals(stream.branch(row), steps);
    std::exclusive_scan(steps.begin(), steps.end(), &path(row, 0), 0.0);
  }
  return path;
}

}  // namespace ochre::terrain
