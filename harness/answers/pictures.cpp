#include "harness/answers/pictures.hpp"

#include <limits>

#include "analysis/color_map.hpp"
#include "analysis/label_picture.hpp"
#include "analysis/line_drawing.hpp"
#include "analysis/relief.hpp"
#include "analysis/shapes/shape_picture.hpp"
#include "analysis/thumbnail.hpp"
#include "analysis/tone_map.hpp"

namespace ochre {
namespace {

using analysis::raster_of;
using analysis::Style;
using analysis::Tone;

constexpr int drawing_side = 1024;

Size size_of(const Array& field) {
  return {static_cast<int>(field.shape.back()),
          field.shape.size() == 1 ? 1 : static_cast<int>(field.shape[0])};
}

bool is_drawn_as_line(const Array& field, Tone tone) {
  return tone == Tone::relief && field.element() == Element::real &&
         size_of(field).rows <= most_curve_rows;
}

analysis::Image colored(Raster<std::uint8_t> greys, const Style& style) {
  if (style.colors.empty()) return greys;
  return analysis::ColorMap(style.colors).applied(std::move(greys));
}

/// A path in space is seen from above.
Picture drawing_of(const Array& curve, const Style& style, int side) {
  const std::span<const double> values = std::get<Buffer<double>>(curve.values);
  const auto [points, rows] = size_of(curve);
  return {colored(rows == 1 ? analysis::profile_drawing(values, side)
                            : analysis::track_drawing(values.first(points),
                                                      values.subspan(points, points), side),
                  style)};
}

template <class T>
Picture toned(const Buffer<T>& values, Size size, const Style& style) {
  if (style.tone == Tone::relief) return {colored(analysis::shaded_relief(values, size), style)};
  analysis::ToneMap map = analysis::tone_map(values, style.tone, style.range);
  return {colored(raster_of(std::move(map.levels), size), style), map.stretch};
}

Picture shape_of(const Array& field, const Style& style, int side) {
  return std::visit(
      [&]<class T>(const Buffer<T>& values) {
        const auto drawn = [&](const Buffer<float>& singles) {
          using enum analysis::Numbers;
          return shape_picture({singles, size_of(field)}, std::is_integral_v<T> ? whole : real,
                               style, side);
        };
        if constexpr (std::is_same_v<T, float>) {
          return drawn(values);
        } else {
          return drawn(Buffer<float>(values.begin(), values.end()));
        }
      },
      field.values);
}

Picture labels_of(const Array& field, const Style& style, int side) {
  return std::visit(
      [&](const auto& values) {
        return Picture{analysis::label_picture(values, size_of(field), style.colors, side)};
      },
      field.values);
}

/// No side is over `side`.
Picture shrunk_picture(const Array& field, const Style& style, int side) {
  if (style.tone == Tone::labels) return labels_of(field, style, side);
  if (draws_shape(style.tone)) return shape_of(field, style, side);
  const Raster<double> small =
      std::visit([&](const auto& values) { return analysis::shrunk(values, size_of(field), side); },
                 field.values);
  return toned(small.values, small.size, style);
}

}  // namespace

Picture picture_of(const Array& field, const Style& style) {
  if (is_drawn_as_line(field, style.tone)) return drawing_of(field, style, drawing_side);
  if (draws_shape(style.tone) || style.tone == Tone::labels)
    return shrunk_picture(field, style, std::numeric_limits<int>::max());
  return std::visit([&](const auto& values) { return toned(values, size_of(field), style); },
                    field.values);
}

HeightMap height_map_of(const Array& field, std::optional<analysis::Stretch> range) {
  return std::visit(
      [&](const auto& values) -> HeightMap {
        const analysis::Stretch stretch = range ? *range : analysis::full_stretch(values);
        return {raster_of(analysis::stretched<std::uint16_t>(values, stretch), size_of(field)),
                stretch};
      },
      field.values);
}

Picture thumbnail_of(const Array& field, const Style& style, int side) {
  if (is_drawn_as_line(field, style.tone)) return drawing_of(field, style, side);
  Picture picture = shrunk_picture(field, style, side);
  std::visit([&](auto& pixels) { pixels = analysis::enlarged(pixels, side); }, picture.image);
  return picture;
}

std::array<const char*, 2> end_names(const Style& style) {
  if (style.colors.empty() && !draws_shape(style.tone)) return {"black", "white"};
  return {"low", "high"};
}

}  // namespace ochre
