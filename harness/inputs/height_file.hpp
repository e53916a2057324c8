// A parameter that names a user's own height field or profile. docs/height-files.md has the
// formats.
#pragma once

#include <memory>

#include "harness/experiment/kinds.hpp"
#include "kernels/grid.hpp"

namespace ochre {

/// Finite values, with row 0 at the top. A profile is one row. Null for "none".
using HeightFile = std::shared_ptr<const Raster<double>>;

/// Such as "dem.png" or "data.h5#/group/z". The file is read with the config, and its trials share
/// that one copy.
Kind<HeightFile> height_file();

}  // namespace ochre
