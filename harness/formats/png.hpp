// Grey PNG files.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "kernels/grid.hpp"

namespace ochre {

/// Text chunks, by keyword.
using PngText = std::map<std::string, std::string>;

/// 8 bits, in sRGB: a picture to look at.
std::string grey_png(const Raster<std::uint8_t>& greys, const PngText& text = {});

/// 16 bits, with no gamma or colour space, so that other programs take the levels as data.
std::string grey_png(const Raster<std::uint16_t>& levels, const PngText& text = {});

}  // namespace ochre
