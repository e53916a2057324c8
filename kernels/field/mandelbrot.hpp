// An estimate of the distance from c = x + iy to the Mandelbrot set: |z| ln|z| / (2 |dz/dc|), once
// z' = z^2 + c has escaped. Near the set, the true distance is from one to four times as much.
#pragma once

#include <memory>

#include "kernels/field/procedure.hpp"

namespace ochre::field {

inline constexpr int most_mandelbrot_iterations = 1'000'000;

/// A point that lasts for `iterations` is inside, and its value is a hair under zero.
std::shared_ptr<const Procedure> make_mandelbrot(int iterations);

}  // namespace ochre::field
