// The order in which maps are picked: independently, or by a Markov chain.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "kernels/random/cumulative_table.hpp"

namespace ochre::ifs {

/// A *state* is what is known of a neighbouring choice: 0 for nothing, or else 1 + its map. With
/// independent choices it is always 0.
class Chain {
 public:
  /// As in System. Maps that are not picked in the long run are dropped. Throws
  /// std::invalid_argument if an orbit can reach a dead end, or be trapped in one of several groups
  /// of maps.
  Chain(std::span<const double> probabilities, const std::vector<std::vector<double>>& transitions);

  /// For each map that remains, its number in the system.
  const std::vector<std::size_t>& kept() const { return kept_; }
  bool is_markov() const { return forward_.size() > 1; }
  std::size_t states() const { return forward_.size(); }
  std::uint32_t state_of(std::size_t map) const {
    return is_markov() ? static_cast<std::uint32_t>(map + 1) : 0;
  }

  /// The choice after, and the choice before. In state 0 both are the maps' long-run shares.
  const CumulativeTable& next(std::size_t state) const { return forward_[state]; }
  const CumulativeTable& previous(std::size_t state) const { return backward_[state]; }

 private:
  std::vector<std::size_t> kept_;
  std::vector<CumulativeTable> forward_;
  std::vector<CumulativeTable> backward_;
};

}  // namespace ochre::ifs
