#include "analysis/label_picture.hpp"

#include <bit>
#include <cmath>

#include "analysis/color_map.hpp"
#include "analysis/thumbnail.hpp"
#include "kernels/random/stream.hpp"

namespace ochre::analysis {

template <class T>
Image label_picture(const Buffer<T>& labels, Size size, const std::string& colors, int side) {
  const std::optional<ColorMap> map =
      colors.empty() ? std::nullopt : std::optional(ColorMap(colors));
  const auto color_of = [&](double label) -> Rgb {
    if (!std::isfinite(label)) return {};
    const std::uint64_t hash = Stream{1}.draw(std::bit_cast<std::uint64_t>(label));
    const auto byte = [&](int place) { return static_cast<std::uint8_t>(hash >> (8 * place)); };
    return map ? (*map)(byte(0) / 255.0) : mixed({byte(0), byte(1), byte(2)}, {255, 255, 255}, 0.3);
  };
  const int block = block_side(size, side);
  auto pixels = Raster<Rgb>::unset({(size.columns - 1) / block + 1, (size.rows - 1) / block + 1});
  for (int row = 0; row < pixels.size.rows; ++row) {
    for (int column = 0; column < pixels.size.columns; ++column)
      pixels(row, column) =
          color_of(static_cast<double>(labels[size.index(row * block, column * block)]));
  }
  return pixels;
}

template Image label_picture(const Buffer<double>&, Size, const std::string&, int);
template Image label_picture(const Buffer<float>&, Size, const std::string&, int);
template Image label_picture(const Buffer<std::uint64_t>&, Size, const std::string&, int);
template Image label_picture(const Buffer<std::uint32_t>&, Size, const std::string&, int);
template Image label_picture(const Buffer<std::uint8_t>&, Size, const std::string&, int);

}  // namespace ochre::analysis
