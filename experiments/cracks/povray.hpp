// POV-Ray scenes that show a cracked surface.
#pragma once

#include <string>

#include "kernels/grid.hpp"

namespace ochre {

/// One file with three scenes, for the heights in a 16-bit PNG of this name and size. The name
/// must need no escapes.
std::string povray_scenes(const std::string& heights_file, Size size, double spacing);

}  // namespace ochre
