// The little of HDF5 that ochre needs, with handles that close themselves and failures that throw.
// HDF5 is not thread-safe: use this from one thread.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "harness/experiment/array.hpp"
#include "harness/experiment/value.hpp"
#include "harness/store/file.hpp"

namespace ochre::h5 {

struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

enum class Type : std::uint8_t { int8, int64, uint8, uint32, uint64, real, single, text };

Type type_of(Element element);
/// Types that no array has are read as counts.
Element element_of(Type type);

enum class Packing : std::uint8_t { compressed, plain };

class Handle {
 public:
  /// Throws Error for the negative id of a failed call.
  explicit Handle(std::int64_t id);
  Handle(Handle&& other) noexcept : id_(std::exchange(other.id_, -1)) {}
  Handle& operator=(Handle&&) = delete;
  ~Handle();

  operator std::int64_t() const { return id_; }
  /// Closing writes out what is cached, so a writer must close everything this way to see failures.
  void close();

 private:
  std::int64_t id_;
};

class Object : public Handle {
 public:
  using Handle::Handle;

  /// Attributes are integers, reals or text. Empty text is not written.
  void set(const std::string& name, const Value& value) const;
  /// Missing if there is none, or it is of another kind.
  Value get(const std::string& name) const;
  /// The numbers in an attribute of any integer or real type. Otherwise empty.
  std::vector<double> numbers(const std::string& name) const;
  std::vector<std::string> attribute_names() const;
};

class Dataset : public Object {
 public:
  using Object::Object;

  Shape shape() const;
  /// The shape of the pieces that it is stored in; empty if it has none.
  Shape chunk() const;
  /// Throws Error for a type that ochre does not write.
  Type type() const;

  /// Moves `count` entries along the first axis, from number `first`. Text is `const char*`.
  void write(std::size_t first, std::size_t count, const void* data) const;
  void read(std::size_t first, std::size_t count, Type as, void* data) const;
  std::vector<std::string> read_text() const;
  template <class Cell>
  std::vector<Cell> read_column(Type as) const {
    if (shape().size() != 1) throw Error("a column is not one-dimensional");
    std::vector<Cell> cells(shape()[0]);
    read(0, cells.size(), as, cells.data());
    return cells;
  }
  /// Reads the box with this corner and these lengths, in row-major order.
  void read_box(const Shape& corner, const Shape& lengths, double* reals) const;

  bool is_numeric() const;
  bool is_dimension() const;
  /// Whether other files hold its values: external storage, or a virtual dataset.
  bool is_external() const;
  bool is_written() const;
  /// The name of a filter that it needs and this HDF5 lacks.
  std::optional<std::string> missing_filter() const;

  void set_fill_value(std::int64_t value) const;
  /// Makes this the coordinate of a NetCDF dimension of its name.
  void make_dimension(const std::string& name) const;
  /// The same for a dimension that has only a length. Nothing need be written to it.
  void make_bare_dimension() const;
  void attach(unsigned axis, const Dataset& dimension) const;
};

class Group : public Object {
 public:
  using Object::Object;

  /// Members keep the order in which they are made.
  Group create_group(const std::string& name) const;
  /// Numbers are checksummed.
  Dataset create_dataset(const std::string& name, Type type, const Shape& shape,
                         Packing packing = Packing::compressed) const;

  std::vector<std::string> members() const;
  /// Of the datasets at any depth below, by name. Soft and external links are left out.
  std::vector<std::string> dataset_paths() const;
  bool has(const std::string& name) const;
  bool is_group(const std::string& name) const;
  Group group(const std::string& name) const;
  /// Throws Error rather than follow a link to another file.
  Dataset dataset(const std::string& name) const;
  /// A copy of a file: checksummed, but not compressed, which is slow and seldom gains much.
  Dataset create_bytes(const std::string& name, std::size_t count) const;
};

class Document : public Group {
 public:
  using Group::Group;

  static Document create(const Path& path);
  static Document open(const Path& path);
  /// Reads a file's bytes in place, so they must outlive it.
  static Document open_image(std::string_view bytes);

  /// Flushes, and returns the bytes in use so far.
  std::uint64_t flush() const;
};

}  // namespace ochre::h5
