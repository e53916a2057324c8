// Reads the arrays in one group of a result file: the trials' or the summary's. Throws h5::Error.
#pragma once

#include <cstdint>
#include <list>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "harness/experiment/declarations.hpp"
#include "harness/store/hdf5.hpp"

namespace ochre {

class ArrayReader {
 public:
  ArrayReader() = default;
  /// `numbering` is the column that numbers the group's rows.
  ArrayReader(const h5::Group& group, const std::string& numbering);

  const std::vector<ArrayInfo>& infos() const { return infos_; }
  bool has(const std::string& name, std::int64_t number) const;
  /// Without padding. Empty if the row of this number has no such array.
  std::optional<Array> read(const std::string& name, std::int64_t number);

 private:
  /// One dataset, read a chunk at a time.
  class Stack {
   public:
    Stack(const h5::Group& group, const std::string& name, const std::string& numbering);

    bool has(std::int64_t number) const;
    Array read(std::int64_t number);

   private:
    h5::Dataset dataset_;
    std::vector<std::int64_t> numbers_;
    Shape shape_;
    Element element_;
    std::size_t rows_in_block_ = 1;
    std::optional<std::size_t> block_start_;
    std::vector<std::byte> block_;
  };

  /// One dataset that has the rows of all trials, end to end.
  class Ragged {
   public:
    Ragged(const h5::Group& group, const std::string& name, const std::string& numbering);

    std::optional<Array> read(std::int64_t number) const;

   private:
    h5::Dataset dataset_;
    std::vector<std::int64_t> numbers_;
    std::vector<std::uint64_t> starts_;
    std::vector<std::uint64_t> counts_;
  };

  void add_parts(const h5::Group& folder, const std::string& output, const std::string& numbering);

  std::vector<ArrayInfo> infos_;
  std::map<std::string, Ragged> parts_;
  std::map<std::string, std::list<Stack>> stacks_;
};

}  // namespace ochre
