// A system with its probabilities: the random process that the chaos game follows.
//
// The maps contract, so a point depends, to rounding, only on the choices just before it. Replaying
// those gives any point of an orbit without the rest, and that is what lets one orbit run in
// parallel.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kernels/ifs/affine.hpp"
#include "kernels/random/alias_table.hpp"
#include "kernels/random/stream.hpp"

namespace ochre::ifs {

class Dynamics {
 public:
  /// Accepts any system that contracts on average (a negative top Lyapunov exponent), and otherwise
  /// throws std::invalid_argument naming the map that stretches most.
  Dynamics(std::span<const Affine> maps, std::span<const double> probabilities);

  /// The maps of positive probability. The others have no part in the attractor.
  const std::vector<Affine>& maps() const { return maps_; }
  const std::vector<double>& probabilities() const { return probabilities_; }
  const AliasTable& die() const { return die_; }

  /// How many choices before `position` it takes to shrink every distance by 2^-53.
  std::uint64_t memory(Stream choices, std::uint64_t position) const;
  std::uint64_t typical_memory() const { return typical_memory_; }

 private:
  std::vector<Affine> maps_;
  std::vector<double> probabilities_;
  AliasTable die_;
  std::uint64_t typical_memory_ = 0;
  bool typical_always_suffices_ = false;
};

}  // namespace ochre::ifs
