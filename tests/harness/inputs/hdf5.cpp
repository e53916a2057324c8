#include "harness/store/hdf5.hpp"

#include <numeric>

#include <hdf5.h>

#include "tests/support/catch.hpp"
#include "tests/support/heights.hpp"
#include "tests/support/workspace.hpp"

namespace ochre {
namespace {

/// A file with the library's defaults, as h5py makes.
struct Sample {
  Workspace workspace;
  h5::Document file{H5Fcreate("z.h5", H5F_ACC_EXCL, H5P_DEFAULT, H5P_DEFAULT)};

  static h5::Handle space(const std::vector<hsize_t>& shape) {
    return h5::Handle(H5Screate_simple(static_cast<int>(shape.size()), shape.data(), nullptr));
  }

  h5::Dataset declare(const char* path, const std::vector<hsize_t>& shape,
                      hid_t type = H5T_IEEE_F64LE, hid_t creation = H5P_DEFAULT) const {
    return h5::Dataset(
        H5Dcreate2(file, path, type, space(shape), H5P_DEFAULT, creation, H5P_DEFAULT));
  }

  /// It holds 1, 2, 3 and so on.
  h5::Dataset add(const char* path, const std::vector<hsize_t>& shape,
                  hid_t type = H5T_IEEE_F64LE) const {
    h5::Dataset dataset = declare(path, shape, type);
    std::vector<double> counting(element_count(dataset.shape()));
    std::iota(counting.begin(), counting.end(), 1);
    H5Dwrite(dataset, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, counting.data());
    return dataset;
  }

  std::string rows(const std::string& part = "") const {
    file.flush();
    return rows_in("z.h5" + part, contents("z.h5"));
  }
};

TEST_CASE_METHOD(Sample, "the only array of an HDF5 file needs no name") {
  CHECK_THROWS_WITH(rows(), mentions("no array of numbers"));
  file.create_group("survey");
  add("survey/z", {1, 2, 3}, H5T_STD_I16BE);
  add("spacing", {1});
  add("x", {3}).make_dimension("x");
  declare("notes", {4}, H5T_C_S1);
  CHECK(rows() == "1 2 3 / 4 5 6");

  add("line", {4, 1}, H5T_IEEE_F32LE);
  CHECK_THROWS_WITH(rows(), mentions("its arrays are /line, /survey/z"));
  CHECK(rows("#line") == "1 2 3 4");
  CHECK(rows("#/survey/z") == "1 2 3 / 4 5 6");
  CHECK_THROWS_WITH(rows("#survey"), mentions("its arrays are /line, /survey/z"));
  CHECK_THROWS_WITH(rows("#notes"), mentions("neither integers nor floats"));
}

TEST_CASE_METHOD(Sample, "an index picks from an HDF5 stack") {
  add("height", {3, 2, 2});
  CHECK(rows("#height[2]") == "9 10 / 11 12");
  CHECK(rows("#[1]") == "5 6 / 7 8");
  CHECK_THROWS_WITH(rows(), mentions("its shape is (3, 2, 2)"));
}

TEST_CASE_METHOD(Sample, "NetCDF's packing is undone, and its fill values are gaps") {
  const h5::Dataset z = add("z", {2, 3}, H5T_STD_I16LE);
  z.set("scale_factor", 0.5);
  z.set("add_offset", 100);
  CHECK(rows() == "100.5 101 101.5 / 102 102.5 103");
  z.set("_FillValue", 6);
  CHECK_THROWS_WITH(rows(), mentions("row 1, column 2 (counting from 0) is the fill value 6"));
}

TEST_CASE_METHOD(Sample, "nothing is read from outside an HDF5 file") {
  const double one = 1;
  h5::Document::create("other.h5").create_dataset("z", h5::Type::real, {1}).write(0, 1, &one);
  H5Lcreate_external("other.h5", "/", file, "linked", H5P_DEFAULT, H5P_DEFAULT);
  H5Lcreate_soft("/linked/z", file, "alias", H5P_DEFAULT, H5P_DEFAULT);
  const h5::Handle raw(H5Pcreate(H5P_DATASET_CREATE));
  H5Pset_external(raw, "other.h5", 0, 16);
  declare("raw", {2}, H5T_IEEE_F64LE, raw);
  const h5::Handle mapped(H5Pcreate(H5P_DATASET_CREATE));
  H5Pset_virtual(mapped, space({1}), "other.h5", "z", space({1}));
  declare("mapped", {1}, H5T_IEEE_F64LE, mapped);
  for (const char* part : {"#linked/z", "#alias", "#raw", "#mapped"})
    CHECK_THROWS_WITH(rows(part), mentions("another file"));
  CHECK_THROWS_WITH(rows(), mentions("no array of numbers"));
}

TEST_CASE_METHOD(Sample, "an HDF5 file that only claims a shape, or is damaged, is refused") {
  declare("huge", {1 << 20, 1 << 20});
  declare("blank", {16384, 16384});
  CHECK_THROWS_WITH(rows("#huge"), mentions("over the limit"));
  CHECK_THROWS_WITH(rows("#blank"), mentions("never written"));
  CHECK_THROWS_WITH(rows_in("z.h5", contents("z.h5").substr(0, 500)), mentions("damaged"));
  CHECK_THROWS_WITH(rows_in("z.nc", "CDF\x01"), mentions("classic NetCDF"));
}

}  // namespace
}  // namespace ochre
