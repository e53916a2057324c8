// A picture of regions that are numbered in no meaningful order.
#pragma once

#include <string>

#include "analysis/image.hpp"

namespace ochre::analysis {

/// Each value's colour comes from a hash of it: a light one, or one from `colors` if that names a
/// map. Values that are not finite are black. Pixels are skipped so that no side is over `side`,
/// since a mean of labels is another label.
///
/// `T` is double, float, std::uint64_t or std::uint8_t.
template <class T>
Image label_picture(const Buffer<T>& labels, Size size, const std::string& colors, int side);

}  // namespace ochre::analysis
