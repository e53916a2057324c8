#include <array>
#include <numeric>

#include <png.h>

#include "tests/support/catch.hpp"
#include "tests/support/heights.hpp"

namespace ochre {
namespace {

struct Picture {
  Size size;
  int depth;
  int colour;
  std::vector<int> samples;  ///< If there are none, the file ends where they would start.
  int interlace = PNG_INTERLACE_NONE;
};

/// With a gamma, and for a palette transparency, that a reader must ignore.
std::string png_of(const Picture& picture) {
  std::string bytes;
  png_struct* png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_info* info = png_create_info_struct(png);
  const auto append = [](png_struct* from, png_byte* data, std::size_t count) {
    static_cast<std::string*>(png_get_io_ptr(from))->append(data, data + count);
  };
  png_set_write_fn(png, &bytes, append, [](png_struct* /*from*/) {});
  png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  png_set_IHDR(png, info, picture.size.columns, picture.size.rows, picture.depth, picture.colour,
               picture.interlace, 0, 0);
  png_set_gAMA(png, info, 0.3);
  if (picture.colour == PNG_COLOR_TYPE_PALETTE) {
    const std::array<png_color, 3> palette{{{200, 200, 200}, {7, 7, 7}, {100, 0, 0}}};
    const png_byte clear = 0;
    png_set_PLTE(png, info, palette.data(), palette.size());
    png_set_tRNS(png, info, &clear, 1, nullptr);
  }
  png_write_info(png, info);
  std::vector<png_byte> data;
  for (const int sample : picture.samples) {
    if (picture.depth == 16) data.push_back(sample >> 8);
    data.push_back(sample & 255);
  }
  if (data.empty()) {
    png_write_chunk(png, reinterpret_cast<const png_byte*>("IDAT"), nullptr, 0);
  } else {
    png_set_packing(png);
    for (int passes = png_set_interlace_handling(png); passes > 0; --passes) {
      for (int row = 0; row < picture.size.rows; ++row)
        png_write_row(png, &data[data.size() / picture.size.rows * row]);
    }
    png_write_end(png, info);
  }
  png_destroy_write_struct(&png, &info);
  return bytes;
}

std::string rows(const Picture& picture) { return rows_in("z.PNG", png_of(picture)); }

TEST_CASE("grey PNG samples keep their values at every depth, interlaced or not") {
  const int depth = GENERATE(1, 2, 4, 8, 16);
  const int interlace = GENERATE(PNG_INTERLACE_NONE, PNG_INTERLACE_ADAM7);
  const Size size = GENERATE(Size{13, 11}, Size{2, 3}, Size{1, 1});
  std::vector<int> samples(size.pixels());
  for (std::size_t i = 0; i < samples.size(); ++i)
    samples[i] = (65535 + i * i * 457 / 3) % (1 << depth);
  const HeightFile heights =
      heights_in("z.png", png_of({size, depth, PNG_COLOR_TYPE_GRAY, samples, interlace}));
  CHECK(heights->size == size);
  CHECK(heights->values == Buffer<double>(samples.begin(), samples.end()));
}

TEST_CASE("PNG colours become luma, and alpha is ignored") {
  CHECK(rows({{3, 1}, 8, PNG_COLOR_TYPE_RGB, {100, 0, 0, 0, 100, 0, 0, 0, 100}}) ==
        "29.9 58.7 11.4");
  CHECK(rows({{2, 1}, 16, PNG_COLOR_TYPE_RGBA, {65535, 65535, 65535, 0, 259, 259, 259, 9}}) ==
        "65535 259");
  CHECK(rows({{2, 1}, 8, PNG_COLOR_TYPE_GA, {5, 0, 250, 128}}) == "5 250");
  CHECK(rows({{1, 3}, 2, PNG_COLOR_TYPE_PALETTE, {1, 0, 2}}) == "7 200 29.9");
}

TEST_CASE("a PNG profile may be over a million samples long") {
  const Size size{1'100'000, 1};
  const std::vector<int> samples(size.pixels(), 3);
  CHECK(heights_in("z.png", png_of({size, 8, PNG_COLOR_TYPE_GRAY, samples}))->size == size);
}

TEST_CASE("a damaged or oversized PNG is refused") {
  CHECK_THROWS_WITH(rows({{20000, 20000}, 8, PNG_COLOR_TYPE_GRAY, {}}), mentions("over the limit"));
  CHECK_THROWS_WITH(rows({{16385, 16385}, 8, PNG_COLOR_TYPE_GRAY, {}}), "z.PNG: it is cut short");
  CHECK_THROWS_WITH(rows_in("z.png", "GIF89a and so on"), mentions("is not a PNG"));
  std::vector<int> samples(64);
  std::iota(samples.begin(), samples.end(), 0);
  std::string bytes = png_of({{8, 8}, 8, PNG_COLOR_TYPE_GRAY, samples});
  CHECK_THROWS_WITH(rows_in("z.png#red", bytes), mentions("no parts"));
  CHECK_THROWS_WITH(rows_in("z.png", bytes.substr(0, bytes.size() - 20)), mentions("cut short"));
  bytes[bytes.size() - 22] ^= 1;
  CHECK_THROWS_WITH(rows_in("z.png", bytes), mentions("damaged"));
}

}  // namespace
}  // namespace ochre
