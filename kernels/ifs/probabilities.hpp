// Rules for how often the chaos game picks each map. All return probabilities that sum to 1.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "kernels/ifs/system.hpp"

namespace ochre::ifs {

/// Throws std::invalid_argument, naming the map (from 1), for a negative or non-finite weight, and
/// for weights that are all zero.
std::vector<double> normalized(std::span<const double> weights);

std::vector<double> uniform_probabilities(const System& system);

inline constexpr double usual_floor = 0.01;

/// The system's own weights, or else the determinant rule with the usual floor.
std::vector<double> given_probabilities(const System& system);

/// In proportion to |det A|, the share of area (in space, volume) that a map keeps.
///
/// A singular map would never be picked, so it gets the probability `floor`, as does any map that
/// is so thin that it would get less. Similarities are never raised. The floor is lowered if need
/// be, so that raised maps take at most half of the total.
std::vector<double> determinant_probabilities(const System& system, double floor);

/// p = phi^s(A), with s such that they sum to 1, and the same floor.
///
/// phi^s is Falconer's singular-value function: a1^s up to s = 1, a1 a2^(s-1) up to 2, and
/// (a1 a2)^(s/2) beyond. For similarities of ratio r this is r^s, with s the similarity dimension.
/// Throws std::invalid_argument if no such s exists.
std::vector<double> natural_probabilities(const System& system, double floor);

/// Applies a rule to the maps to which the system itself gives some weight. The others stay at
/// zero, so that no rule changes the attractor.
std::vector<double> among_weighted(const System& system,
                                   const std::function<std::vector<double>(const System&)>& rule);

}  // namespace ochre::ifs
