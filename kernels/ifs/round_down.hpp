// Directed rounding for orbits.
//
// A point that nears a pixel's high edge from below must never reach it. Rounding to nearest lets
// it, and lights pixels of zero measure; rounding toward minus infinity does not.
#pragma once

#include <cfenv>

namespace ochre::ifs {

/// Calls `work` with rounding toward minus infinity on this thread.
template <class Work>
void with_rounding_down(const Work& work) {
  struct Restore {
    int mode = std::fegetround();
    ~Restore() { std::fesetround(mode); }
  } const restore;
  std::fesetround(FE_DOWNWARD);
  // Compilers move arithmetic across a change of mode, but not out of a call that they cannot see
  // into.
  void (*volatile const opaque)(const Work&) = [](const Work& job) { job(); };
  opaque(work);
}

}  // namespace ochre::ifs
