// NumPy's .npy format, version 1.0: this header, then the values in row-major order.
#pragma once

#include <string>

#include "harness/experiment/array.hpp"

namespace ochre {

std::string npy_header(Element element, const Shape& shape);

}  // namespace ochre
