// Systems of similarities: maps that rotate, contract evenly and translate.
#pragma once

#include <cstdint>

#include "kernels/ifs/system.hpp"

namespace ochre::ifs {

/// Turns anticlockwise about the origin, scales, then translates.
Affine similarity(double ratio, double degrees, Point translation);

/// The half-open interval [low, high).
struct Range {
  double low;
  double high;
};

struct RandomRanges {
  Range contraction{0.25, 0.75};
  Range angle{0, 360};
  Range translation{0, 1};
  Range weight{0.1, 1.1};
};

/// The system that a Mersenne Twister seed identifies, the same on every platform.
///
/// For each map in turn it draws a contraction, an angle, x and y translations and a weight. A draw
/// is MT19937's 53-bit real, so the numbers are those of NumPy's
/// `RandomState(seed).random_sample()`.
System random_system(std::uint32_t seed, int maps, const RandomRanges& ranges = {});

}  // namespace ochre::ifs
