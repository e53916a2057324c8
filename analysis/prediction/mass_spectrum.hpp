// How many pixels have each mass, and what independent points do to them.
//
// Masses are binned, 16 bins to a doubling, so that a sum over a million pixels takes a few hundred
// terms. Hits in a pixel of mass m after N points are taken as Poisson with mean N m.
#pragma once

#include <cstdint>
#include <vector>

namespace ochre::analysis {

class MassSpectrum {
 public:
  void add(double mass);
  double massless() const { return massless_; }

  /// The expected number of pixels with no hit.
  double unlit(double iterations) const;
  /// When that falls to `pixels`.
  double time_to_leave(double pixels) const;
  /// The expected time of the last first hit.
  double time_to_light_all() const;

  /// The expected total variation between the histogram and the masses, which must sum to 1.
  double total_variation(double iterations) const;
  double time_to_come_within(double distance) const;

 private:
  struct Bin {
    double pixels = 0;
    double mass = 0;
  };

  /// The sum of `term(mean mass)` over the pixels of positive mass.
  template <class Term>
  double sum(const Term& term) const;

  std::vector<Bin> bins_;  // From a mass of 2 downward.
  double massless_ = 0;
};

}  // namespace ochre::analysis
