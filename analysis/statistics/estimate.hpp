// An estimate with its confidence interval.
#pragma once

#include <cmath>
#include <cstdint>

namespace ochre::analysis {

/// What censoring leaves of an estimate.
enum class Bound : std::uint8_t { exact, at_least, at_most };

/// An end of the interval is infinite if the data put no limit there, and NaN if they are too few.
struct Estimate {
  double value = NAN;
  double low = NAN;
  double high = NAN;
  Bound bound = Bound::exact;

  bool has_interval() const { return !std::isnan(low); }
  double margin() const { return (high - low) / 2; }
  bool excludes(double truth) const { return truth < low || truth > high; }
};

}  // namespace ochre::analysis
