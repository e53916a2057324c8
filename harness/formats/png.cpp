#include "harness/formats/png.hpp"

#include <stdexcept>

#include <png.h>

#include "analysis/thumbnail.hpp"

namespace ochre {

std::string field_png(const Array& field, analysis::Tone tone) {
  const Buffer<std::uint8_t> levels = std::visit(
      [&](const auto& values) { return analysis::tone_map(values, tone); }, field.values);
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.height = static_cast<png_uint_32>(field.shape.at(0));
  image.width = static_cast<png_uint_32>(field.shape.at(1));
  image.format = PNG_FORMAT_GRAY;
  image.flags = PNG_IMAGE_FLAG_FAST;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, levels.data(), 0, nullptr) == 0) {
    throw std::runtime_error(std::string("cannot make the PNG: ") + image.message);
  }
  bytes.resize(size);
  return bytes;
}

Array thumbnail(const Array& field, int side) {
  const Size size{static_cast<int>(field.shape.at(1)), static_cast<int>(field.shape.at(0))};
  Raster<double> small = std::visit(
      [&](const auto& values) { return analysis::thumbnail(values, size, side); }, field.values);
  return {{static_cast<std::size_t>(small.size.rows), static_cast<std::size_t>(small.size.columns)},
          std::move(small.values)};
}

}  // namespace ochre
