// A system with its probabilities: the random process that the chaos game follows.
//
// The maps contract, so a point depends, to rounding, only on the choices just before it. Replaying
// those gives any point of an orbit without the rest, and that is what lets one orbit run in
// parallel.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kernels/ifs/chain.hpp"
#include "kernels/ifs/system.hpp"
#include "kernels/random/alias_table.hpp"
#include "kernels/random/stream.hpp"

namespace ochre::ifs {

class Dynamics {
 public:
  /// Accepts any system that contracts on average (a negative top Lyapunov exponent), and otherwise
  /// throws std::invalid_argument naming the map that stretches most.
  Dynamics(const System& system, std::span<const double> probabilities);

  /// The maps that are ever picked. The others have no part in the attractor.
  const std::vector<Affine>& maps() const { return maps_; }
  /// The same as maps of space, also for a system in the plane.
  const std::vector<Spatial>& spatial() const { return spatial_; }
  const Chain& chain() const { return chain_; }
  /// How often each is picked in the long run.
  const std::vector<double>& probabilities() const { return chain_.next(0).probabilities(); }
  const AliasTable& die() const { return die_; }

  bool is_solid() const { return is_solid_; }
  /// In the plane, with independent choices.
  bool is_plain() const { return !is_solid_ && !chain_.is_markov(); }

  /// How many independent choices before `position` it takes to shrink every distance by 2^-53.
  std::uint64_t memory(Stream choices, std::uint64_t position) const;
  std::uint64_t typical_memory() const { return typical_memory_; }

 private:
  Chain chain_;
  AliasTable die_;
  bool is_solid_;
  std::vector<Affine> maps_;
  std::vector<Spatial> spatial_;
  std::uint64_t typical_memory_ = 0;
  bool typical_always_suffices_ = false;
};

}  // namespace ochre::ifs
