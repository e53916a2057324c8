// The few distribution functions that the intervals need, from Boost.Math.
#pragma once

#include <cstddef>

namespace ochre::analysis {

/// The t such that Student's distribution has `confidence` of its mass in [-t, t].
double students_t(std::size_t degrees_of_freedom, double confidence);

/// That at 95%, for stored results. It is rounded to a float, so as to be the same on every CPU,
/// whose logarithms differ in the last bit.
double portable_t95(std::size_t degrees_of_freedom);

/// The probability of fewer than `heads` heads in `tosses` tosses of a fair coin.
double fewer_heads_than(std::size_t heads, std::size_t tosses);

}  // namespace ochre::analysis
