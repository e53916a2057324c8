#include <algorithm>
#include <cmath>
#include <cstdint>

#include "tests/support/catch.hpp"
#include "tests/support/heights.hpp"

namespace ochre {
namespace {

template <class T>
std::string npy(const std::string& type, const std::string& shape, const std::vector<T>& values,
                const std::string& is_fortran = "False", char version = 1) {
  const std::string header = "{'descr': '" + type + "', 'fortran_order': " + is_fortran +
                             ", 'shape': (" + shape + "), }\n";
  std::string bytes = std::string("\x93NUMPY") + version + '\0' + static_cast<char>(header.size());
  bytes += std::string(version == 1 ? 1 : 3, '\0') + header;
  for (const T& value : values) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    if (type[0] == '>') std::reverse(bytes.end() - sizeof value, bytes.end());
  }
  return bytes;
}

std::string rows(const std::string& bytes, const std::string& part = "") {
  return rows_in("z.npy" + part, bytes);
}

const std::vector<double> six{1, 2, 3, 4, 5, 6};

TEST_CASE("NPY numbers of every type are read in either byte order") {
  const std::string order = GENERATE("<", ">");
  CHECK(rows(npy<std::uint8_t>("|b1", "2,", {0, 1})) == "0 1");
  CHECK(rows(npy<std::int8_t>("|i1", "2,", {-128, 127})) == "-128 127");
  CHECK(rows(npy<std::uint8_t>("|u1", "2,", {1, 255})) == "1 255");
  CHECK(rows(npy<std::int16_t>(order + "i2", "2,", {-300, 1})) == "-300 1");
  CHECK(rows(npy<std::uint16_t>(order + "u2", "2,", {65534, 1})) == "65534 1");
  CHECK(rows(npy<std::int32_t>(order + "i4", "2,", {-70000, 1})) == "-70000 1");
  CHECK(rows(npy<std::uint32_t>(order + "u4", "2,", {4'000'000'000, 1})) == "4000000000 1");
  CHECK(rows(npy<std::int64_t>(order + "i8", "2,", {-5'000'000'000, 1})) == "-5000000000 1");
  CHECK(rows(npy<std::uint64_t>(order + "u8", "2,", {10'000'000'000'000'000'000U, 1})) ==
        "1e+19 1");
  CHECK(rows(npy<float>(order + "f4", "2,", {-0.25, 3})) == "-0.25 3");
  CHECK(rows(npy<double>(order + "f8", "2,", {0.1, 1e300})) == "0.1 1e+300");
  CHECK(heights_in("z.npy", npy<std::uint16_t>(order + "f2", "4,", {0x3c00, 0xc100, 0x7bff, 1}))
            ->values == Buffer<double>{1, -2.5, 65504, 0x1p-24});
}

TEST_CASE("NPY axes are laid out as NumPy indexes them") {
  const char version = GENERATE(1, 2, 3);
  CHECK(rows(npy("<f8", "2, 3", six, "False", version)) == "1 2 3 / 4 5 6");
  CHECK(rows(npy("<f8", "2, 3", six, "True", version)) == "1 3 5 / 2 4 6");
  CHECK(rows(npy("<f8", "1, 3, 1, 2", six)) == "1 2 / 3 4 / 5 6");
  CHECK(rows(npy("<f8", "6L, 1L", six)) == "1 2 3 4 5 6");
}

TEST_CASE("an index picks from an NPY stack") {
  const std::vector<double> eight{1, 2, 3, 4, 5, 6, 7, 8};
  CHECK(rows(npy("<f8", "2, 2, 2", eight), "#[1]") == "5 6 / 7 8");
  CHECK(rows(npy("<f8", "2, 2, 2", eight, "True"), "#[1]") == "2 6 / 4 8");
  CHECK(rows(npy("<f8", "2, 2, 2", eight), "#[1, 0]") == "5 6");
  CHECK_THROWS_WITH(rows(npy("<f8", "2, 2, 2", eight)), mentions("as in [0]"));
  CHECK_THROWS_WITH(rows(npy("<f8", "2, 2, 2", eight), "#[2]"), mentions("from 0 to 1"));
}

TEST_CASE("an NPY file that holds no heights is refused with the cause") {
  CHECK_THROWS_WITH(rows(npy("<c16", "3,", six)), mentions("its type is c16"));
  CHECK_THROWS_WITH(rows(npy("<f8", "", six)), mentions("a single number"));
  CHECK_THROWS_WITH(rows(npy("<f8", "0, 3", six)), mentions("no samples"));
  CHECK_THROWS_WITH(rows(npy("<f8", "-6,", six)), mentions("header is damaged"));
  CHECK_THROWS_WITH(rows(npy("<f8", "6,", six, "False", 4)), mentions("version 4"));
  CHECK_THROWS_WITH(rows(npy("<f8", "16385, 16385", six)), mentions("cut short"));
  CHECK_THROWS_WITH(rows(npy("<f8", "4294967296, 4294967296", six)), mentions("over the limit"));
  CHECK_THROWS_WITH(rows(npy<double>("<f8", "2, 2", {1, 2, NAN, 4})),
                    mentions("row 1, column 0 (counting from 0) is NaN"));
  CHECK_THROWS_WITH(rows(npy<std::uint16_t>("<f2", "2,", {0, 0xfc00})), mentions("is infinite"));
  const std::string whole = npy("<f8", "6,", six);
  for (std::size_t length = 6; length < whole.size(); ++length)
    CHECK_THROWS_WITH(rows(whole.substr(0, length)), mentions("cut short"));
}

}  // namespace
}  // namespace ochre
