#include "harness/answers/pictures.hpp"

#include "analysis/line_drawing.hpp"
#include "analysis/relief.hpp"
#include "analysis/thumbnail.hpp"
#include "analysis/tone_map.hpp"

namespace ochre {
namespace {

using analysis::Tone;

constexpr int drawing_side = 1024;

Size size_of(const Array& field) {
  return {static_cast<int>(field.shape.back()),
          field.shape.size() == 1 ? 1 : static_cast<int>(field.shape[0])};
}

template <class Level>
Raster<Level> raster_of(Buffer<Level> levels, Size size) {
  Raster<Level> raster(Size{});
  raster.size = size;
  raster.values = std::move(levels);
  return raster;
}

bool is_drawn_as_line(const Array& field, Tone tone) {
  return tone == Tone::relief && field.element() == Element::real &&
         size_of(field).rows <= most_curve_rows;
}

/// A path in space is seen from above.
Picture drawing_of(const Array& curve, int side) {
  const std::span<const double> values = std::get<Buffer<double>>(curve.values);
  const auto [points, rows] = size_of(curve);
  if (rows == 1) return {analysis::profile_drawing(values, side)};
  return {analysis::track_drawing(values.first(points), values.subspan(points, points), side)};
}

template <class T>
Picture toned(const Buffer<T>& values, Size size, Tone tone) {
  if (tone == Tone::relief) return {analysis::shaded_relief(values, size)};
  analysis::ToneMap map = analysis::tone_map(values, tone);
  return {raster_of(std::move(map.levels), size), map.stretch};
}

}  // namespace

Picture picture_of(const Array& field, Tone tone) {
  if (is_drawn_as_line(field, tone)) return drawing_of(field, drawing_side);
  return std::visit([&](const auto& values) { return toned(values, size_of(field), tone); },
                    field.values);
}

BasicPicture<std::uint16_t> height_map_of(const Array& field) {
  return std::visit(
      [&](const auto& values) -> BasicPicture<std::uint16_t> {
        const analysis::Stretch stretch = analysis::full_stretch(values);
        return {raster_of(analysis::stretched<std::uint16_t>(values, stretch), size_of(field)),
                stretch};
      },
      field.values);
}

Picture thumbnail_of(const Array& field, Tone tone, int side) {
  if (is_drawn_as_line(field, tone)) return drawing_of(field, side);
  const Raster<double> small =
      std::visit([&](const auto& values) { return analysis::shrunk(values, size_of(field), side); },
                 field.values);
  const Picture picture = toned(small.values, small.size, tone);
  return {analysis::enlarged(picture.greys, side), picture.stretch};
}

Tone thumbnail_tone(const ArrayInfo& field) {
  return field.tone == Tone::height ? Tone::relief : field.tone;
}

}  // namespace ochre
