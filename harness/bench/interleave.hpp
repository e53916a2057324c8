// Compares two programs by running each case in pairs, back to back and in a random order, so that
// whatever else the machine is doing falls on both alike.
//
// A case is judged only at a fixed ladder of pair counts, and the error rate is shared among those
// looks as well as among the cases. So stopping at a clear verdict does not make false ones more
// likely.
#pragma once

#include <array>
#include <functional>

#include "harness/bench/verdict.hpp"
#include "kernels/random/stream.hpp"

namespace ochre::bench {

struct Contender {
  std::vector<std::string> names;
  std::function<Outcome(const std::string& name)> run;
};

struct TimeLimit {
  double seconds;
  std::function<double()> elapsed;
};

/// Every case is run once, however short the time. After that the time goes to those not yet
/// settled, and most to those that look different. A case that both sides skip is left out.
std::vector<Finding> interleave(const Contender& base, const Contender& candidate,
                                Standard standard, const TimeLimit& limit, Stream coin);

}  // namespace ochre::bench
