// The formats that heights come in, each in a source file of its name.
#pragma once

#include <string_view>

#include "harness/inputs/part.hpp"
#include "kernels/grid.hpp"

namespace ochre::inputs {

/// Takes the bytes of a whole file, and throws InputError with a cause that does not name it.
/// Values need not be finite, and a profile may be one column.
using Reader = Raster<double>(std::string_view bytes, const Part& part);

Reader read_csv;
Reader read_hdf5;
Reader read_npy;
Reader read_png;

}  // namespace ochre::inputs
