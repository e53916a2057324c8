// Detrended fluctuation analysis of profiles: cut them into windows, and take from each its
// least-squares line. The root mean square of what is left grows as the window to the power H.
#pragma once

#include <vector>

#include "analysis/terrain/scaling.hpp"
#include "kernels/terrain/heights.hpp"

namespace ochre::analysis {

struct Fluctuations {
  std::vector<double> windows;
  std::vector<double> sizes;
  HurstFit fit;
};

/// Windows double from 8 samples to 256, or to a sixteenth of the length. A fit needs 256 samples.
/// It is corrected for the known excess of the slope over H in short windows.
Fluctuations detrended_fluctuations(const terrain::Profiles& profiles);

}  // namespace ochre::analysis
