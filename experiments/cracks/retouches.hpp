// A parameter that lists retouching steps, as in ["threshold:0.3", "smooth:2", "invert"].
#pragma once

#include <vector>

#include "harness/experiment/kinds.hpp"
#include "kernels/cracks/retouching.hpp"

namespace ochre {

using Retouches = std::vector<cracks::Retouch>;

Kind<Retouches> retouches();

}  // namespace ochre
