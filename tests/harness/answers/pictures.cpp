#include "harness/answers/pictures.hpp"

#include <png.h>

#include "harness/store/journal.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/hills.hpp"

namespace ochre {
namespace {

/// As libpng's own reader sees a file, which takes 16 bits with no gamma as they are.
Raster<std::uint16_t> read_png(const char* path) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  REQUIRE(png_image_begin_read_from_file(&image, path) != 0);
  image.format = PNG_FORMAT_LINEAR_Y;
  Raster<std::uint16_t> levels({static_cast<int>(image.width), static_cast<int>(image.height)});
  REQUIRE(png_image_finish_read(&image, nullptr, levels.values.data(), 0, nullptr) != 0);
  return levels;
}

struct Reporter : HillsWorkspace {
  std::string report() const {
    REQUIRE(ochre({"report", "out.h5", "-o", "r.html"}).status == 0);
    return contents("r.html");
  }
  /// The data of the picture whose caption starts so; empty if there is none.
  std::string picture(const std::string& caption) const {
    const std::string page = report();
    const std::size_t at = page.find("<img alt=\"" + caption);
    return at == std::string::npos ? "" : page.substr(at, page.find('>', at) - at);
  }
};

}  // namespace

TEST_CASE_METHOD(HillsWorkspace, "heights export as 16 bits from the least to the greatest") {
  results("experiment = 'hills'\nkeep = ['height']\nsweep = { rows = [0, 1, 2] }");
  CHECK(exported("h.png", {"--trial", "0"}).err ==
        "ochre: note: black is -2.0 and white is 1.75\n");
  const Raster<std::uint16_t> levels = read_png("h.png");
  REQUIRE(levels.size == Size{4, 4});
  for (std::size_t i = 0; i < 16; ++i) CHECK(levels.values[i] == 65535 / 15 * i);
  const std::string bytes = contents("h.png");
  CHECK_THAT(bytes,
             mentions(std::string("tEXtblack\0-2.0", 14)) && mentions(std::string("tEXtwhite\0"
                                                                                  "1.75",
                                                                                  14)));
  CHECK_THAT(bytes, !mentions("gAMA") && !mentions("sRGB"));

  const auto size = [&](const char* trial, const char* tone) {
    REQUIRE(exported("h.png", {"--trial", trial, "--tone", tone}).status == 0);
    return read_png("h.png").size;
  };
  CHECK(size("1", "height") == Size{4, 1});
  CHECK(size("0", "relief") == Size{4, 4});
  CHECK(size("1", "relief") == Size{1024, 512});
  CHECK(size("2", "relief") == Size{1024, 1024});
}

TEST_CASE_METHOD(HillsWorkspace, "a profile may be longer than libpng's usual limit of a million") {
  results("experiment = 'hills'\nkeep = ['height']\nparams = { rows = 1, n = 1048577 }");
  REQUIRE(exported("h.png", {}).status == 0);
  CHECK_THAT(contents("h.png"), mentions(std::string("IHDR\0\x10\0\x01\0\0\0\x01\x10", 13)));
}

TEST_CASE("a thumbnail's relief shows the slopes that shrinking leaves") {
  // Ripples that cancel in each block of 4, on a plane.
  Raster<float> plane({64, 64});
  Raster<float> rippled({64, 64});
  for (std::size_t i = 0; i < plane.values.size(); ++i) {
    plane.values[i] = static_cast<float>(i % 64);
    rippled.values[i] = plane.values[i] + (i % 4 < 2 ? 50.0F : -50.0F);
  }
  CHECK(thumbnail_of(Array::of(rippled), analysis::Tone::relief, 16).greys ==
        thumbnail_of(Array::of(plane), analysis::Tone::relief, 16).greys);
}

TEST_CASE_METHOD(Reporter,
                 "a report and a sheet show the same heights whether or not they were kept") {
  const std::string study = "experiment = 'hills'\nsweep = { rows = [0, 1, 3] }";
  const auto pictures = [&](const std::vector<std::string>& options) {
    results(study, options);
    REQUIRE(exported("s.png", {"--sheet", "3"}).status == 0);
    return std::vector{picture("height, trial 0: rows = 0"), picture("height, trial 2"),
                       contents("s.png")};
  };
  const std::vector<std::string> recomputed = pictures({});
  CHECK_THAT(report(), mentions("has been computed again"));
  CHECK_THAT(recomputed[0], mentions("data:image/png"));
  CHECK((pictures({"--set", "keep=height"}) == recomputed));
  REQUIRE(exported("r.png", {"--sheet", "3", "--tone", "relief"}).status == 0);
  CHECK((contents("r.png") == recomputed[2]));
}

TEST_CASE_METHOD(Reporter, "a report says how to get heights that it cannot compute again") {
  results("experiment = 'hills'");
  renew(0, 2);
  CHECK(picture("height").empty());
  CHECK_THAT(report(), mentions("comes from version 1 of hills") && mentions("--set keep=height"));
}

TEST_CASE_METHOD(Reporter, "a report does not repeat slow trials") {
  results("experiment = 'hills'\nsweep = { n = [4, 5] }");
  {
    Journal journal("out.h5");
    for (const std::size_t row : {0, 1}) {
      Record record = ResultFile("out.h5").record(row, experiments.back()->schema.outputs);
      record.seconds = 6;
      journal.append(record);
    }
  }
  results(contents("study.toml"));
  CHECK(picture("height").empty());
  CHECK_THAT(report(), mentions("about 12 s") && mentions("--array height --sheet 2"));
}

TEST_CASE_METHOD(Reporter,
                 "a report captions summary fields by their first text, which stays text") {
  results("experiment = 'hills'\nsweep = { method = ['coarse', 'fine'] }");
  CHECK_THAT(picture("map, entry 1"), mentions("&#60;fine&#62; (black -2, white -0.25)"));
  CHECK(picture("map, entry 0").empty());
}

}  // namespace ochre
