// Lays out the datasets of one group of a result file, with the dimensions that NetCDF readers
// need.
#pragma once

#include "harness/store/hdf5.hpp"
#include "harness/store/result_writer.hpp"

namespace ochre {

/// Gives an array's dataset or group its attributes.
void describe(const h5::Object& object, const ArrayInfo& info);

/// A group with some of a sheet's rows as its first dimension, and other dimensions made on demand.
class Frame {
 public:
  Frame(h5::Group group, const Column& numbers, Rows rows);

  const h5::Group& group() const { return group_; }
  const Rows& rows() const { return rows_; }

  void add(const Column& column) const;
  /// These two leave the dataset to be filled.
  h5::Dataset add(const ArrayInfo& info, const Form& form) const;
  /// For a part of an output. `starts` has where each row's share begins, and then the total.
  h5::Dataset add(const ArrayInfo& info, const Form& form, const Shape& starts) const;

  void close();

 private:
  h5::Dataset dimension(const std::string& name, std::size_t length) const;

  h5::Group group_;
  Rows rows_;
  h5::Dataset numbers_;
};

}  // namespace ochre
