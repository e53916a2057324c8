// A proof that all long enough compositions of the maps contract, so that the attractor is bounded.
#pragma once

#include <optional>
#include <span>

#include "kernels/ifs/affine.hpp"

namespace ochre::ifs {

struct Contraction {
  /// If each map sends a set to within e of itself, the attractor is within e times this of the
  /// set.
  double error_growth;
};

/// Single maps need not contract. Empty for a system that contracts only on average, and for one
/// whose proof would take too many compositions.
std::optional<Contraction> prove_contraction(std::span<const Affine> maps);

}  // namespace ochre::ifs
