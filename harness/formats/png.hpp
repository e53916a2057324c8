// PNG files, in grey or colour.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "analysis/image.hpp"

namespace ochre {

/// Text chunks, by keyword.
using PngText = std::map<std::string, std::string>;

/// 8 bits, in sRGB: a picture to look at.
std::string png_of(const analysis::Image& image, const PngText& text = {});

/// 16 bits of grey, with no gamma or colour space, so that other programs take the levels as data.
std::string png_of(const Raster<std::uint16_t>& levels, const PngText& text = {});

}  // namespace ochre
