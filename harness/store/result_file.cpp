#include "harness/store/result_file.hpp"

#include <algorithm>
#include <cmath>
#include <list>
#include <map>

#include <fmt/core.h>

#include "harness/store/hdf5.hpp"
#include "harness/store/layout.hpp"
#include "harness/store/seal.hpp"

namespace ochre {
namespace {

template <class Cell>
std::vector<Cell> read_cells(const h5::Dataset& dataset, h5::Type type) {
  if (dataset.shape().size() != 1) throw h5::Error("a column is not one-dimensional");
  std::vector<Cell> cells(dataset.shape()[0]);
  dataset.read(0, cells.size(), type, cells.data());
  return cells;
}

Column read_column(const h5::Dataset& dataset, const std::string& name, Role role) {
  const h5::Type type = dataset.type();
  Column column({name, to_text(dataset.get("long_name")), to_text(dataset.get("units")),
                 to_text(dataset.get("censored_unless"))},
                role);
  column.info.is_detail = dataset.get("is_detail") == Value(1);
  column.is_sample = dataset.get("is_sample") == Value(1);
  if (type == h5::Type::text) {
    column.info.type = ScalarType::text;
    for (std::string& text : dataset.read_text()) column.push(std::move(text));
  } else if (type == h5::Type::real) {
    column.info.type = ScalarType::real;
    for (const double real : read_cells<double>(dataset, type)) column.push(real);
  } else {
    const bool is_boolean = type == h5::Type::int8;
    column.info.type = is_boolean ? ScalarType::boolean : ScalarType::integer;
    for (const std::int64_t cell : read_cells<std::int64_t>(dataset, h5::Type::int64)) {
      if (is_boolean && cell != 0 && cell != 1 && cell != layout::missing_boolean)
        throw h5::Error(name + " holds a value that is neither true nor false");
      column.push(is_boolean && cell == layout::missing_boolean ? Value() : Value(cell));
    }
  }
  return column;
}

Table read_table(const h5::Group& group) {
  Table table;
  for (const std::string& name : group.members()) {
    if (group.is_group(name)) continue;
    const h5::Dataset dataset = group.dataset(name);
    const auto& roles = layout::column_roles;
    const auto* role = std::find(roles.begin(), roles.end(), to_text(dataset.get("role")));
    if (role == roles.end()) continue;
    table.columns.push_back(read_column(dataset, name, static_cast<Role>(role - roles.begin())));
    if (table.columns.back().size() != table.size()) {
      throw h5::Error(fmt::format("the column {} has the wrong length", name));
    }
  }
  for (const Column& column : table.columns) {
    const std::string& flag = column.info.censored_unless;
    if (!flag.empty() && table.find(flag) == nullptr)
      throw h5::Error(fmt::format("the column {} is missing", flag));
  }
  return table;
}

/// One array dataset, read a chunk at a time.
class Stack {
 public:
  Stack(const h5::Group& group, const std::string& name)
      : dataset_(group.dataset(name)),
        trials_(read_cells<std::int64_t>(group.dataset("trial"), h5::Type::int64)),
        shape_(dataset_.shape()) {
    if (shape_.size() < 2 || shape_[0] != trials_.size() || element_count(shape_) == 0) {
      throw h5::Error(fmt::format("the array {} has the wrong shape", name));
    }
    shape_.erase(shape_.begin());
    if (const Shape chunk = dataset_.chunk(); !chunk.empty()) rows_in_block_ = chunk[0];
    const h5::Type type = dataset_.type();
    element_ = type == h5::Type::real    ? Element::real
               : type == h5::Type::uint8 ? Element::mask
                                         : Element::count;
  }

  Element element() const { return element_; }

  std::optional<Array> read(std::int64_t trial) {
    const auto found = std::lower_bound(trials_.begin(), trials_.end(), trial);
    if (found == trials_.end() || *found != trial) return std::nullopt;
    const auto position = static_cast<std::size_t>(found - trials_.begin());
    Array array = Array::make(element_, shape_);
    if (rows_in_block_ == 1) {
      dataset_.read(position, 1, h5::type_of(element_), array.bytes().data());
      return array;
    }
    const std::size_t row_bytes = array.bytes().size();
    if (const std::size_t start = position - position % rows_in_block_; start != block_start_) {
      const std::size_t count = std::min(rows_in_block_, trials_.size() - start);
      block_.resize(count * row_bytes);
      dataset_.read(start, count, h5::type_of(element_), block_.data());
      block_start_ = start;
    }
    std::copy_n(&block_[position % rows_in_block_ * row_bytes], row_bytes, array.bytes().begin());
    return array;
  }

 private:
  h5::Dataset dataset_;
  std::vector<std::int64_t> trials_;
  Shape shape_;
  Element element_;
  std::size_t rows_in_block_ = 1;
  std::optional<std::size_t> block_start_;
  std::vector<std::byte> block_;
};

void trim_padding(Array& series) {
  if (auto* reals = std::get_if<Buffer<double>>(&series.values)) {
    while (!reals->empty() && std::isnan(reals->back())) reals->pop_back();
    series.shape = {reals->size()};
  }
}

}  // namespace

struct ResultFile::Storage {
  h5::Document document;
  std::map<std::string, std::list<Stack>> stacks{};
};

ResultFile::ResultFile(Path path) : path_(std::move(path)) {
  if (!exists(path_) && exists(Path(path_) += ".journal")) {
    throw InputError(path_.string() +
                     " is not written yet: its run is under way, or was stopped and needs the same "
                     "`ochre run` again");
  }
  require_readable(path_);
  const Seal seal = seal_of(path_);
  if (seal == Seal::broken) fail("it does not match its checksum");
  const auto trial_load = [&] {
    load();
    storage_.reset();
  };
  const auto patience = static_cast<unsigned>(5 + (file_size(path_) >> 22));
  if (seal == Seal::absent && !survives(trial_load, patience))
    fail("the HDF5 library cannot read it");
  try {
    load();
  } catch (const h5::Error& error) {
    fail(error.what());
  }
}

ResultFile::ResultFile(ResultFile&&) noexcept = default;
ResultFile::~ResultFile() = default;

void ResultFile::fail(const std::string& cause) const {
  throw InputError(
      fmt::format("{} is damaged, or is not an ochre result file: {}", path_.string(), cause));
}

void ResultFile::load() {
  storage_ = std::make_unique<Storage>(Storage{h5::Document::open(path_)});
  const h5::Group root = storage_->document.group("/");
  const Value version = root.get("format_version");
  if (!version.is<std::int64_t>() || root.get("experiment").is_missing() ||
      root.get("config").is_missing()) {
    fail("it lacks the attributes format_version, experiment and config");
  }
  if (version.as<std::int64_t>() > format_version) {
    throw InputError(
        fmt::format("{} has format version {}, and this ochre reads up to {}; use a newer ochre",
                    path_.string(), to_text(version), format_version));
  }
  for (const std::string& name : root.attribute_names()) {
    if (name != "format_version") header_.set(name, root.get(name));
  }

  for (const std::string& name :
       root.has("inputs") ? root.group("inputs").members() : std::vector<std::string>()) {
    const h5::Dataset dataset = root.group("inputs").dataset(name);
    const std::vector<char> bytes = read_cells<char>(dataset, h5::Type::uint8);
    header_.inputs[to_text(dataset.get("path"))].assign(bytes.begin(), bytes.end());
  }

  trials_ = read_table(root);
  const auto require = [&](const char* name, ScalarType type) {
    const Column* column = trials_.find(name);
    if (column == nullptr || column->info.type != type)
      fail(fmt::format("it has no proper column {}", name));
  };
  for (const char* name : {"trial", "replicate", "identity"}) require(name, ScalarType::integer);
  for (const char* name : {"status", "message"}) require(name, ScalarType::text);
  for (const char* name : {"seconds", "kernel_seconds"}) require(name, ScalarType::real);
  status_ = &trials_["status"];
  if (root.has("summary")) summary_ = read_table(root.group("summary"));

  for (const std::string& name : root.members()) {
    const bool by_shape = root.is_group(name);
    const h5::Object object =
        by_shape ? h5::Object(root.group(name)) : h5::Object(root.dataset(name));
    const std::string role = to_text(object.get("role"));
    if (role != layout::series_role && role != layout::field_role) continue;
    std::list<Stack>& stacks = storage_->stacks[name];
    if (by_shape) {
      const h5::Group folder = root.group(name);
      for (const std::string& shape : folder.members())
        stacks.emplace_back(folder.group(shape), name);
      if (stacks.empty()) fail(fmt::format("the array {} is empty", name));
    } else {
      stacks.emplace_back(root, name);
    }
    arrays_.push_back({name,
                       to_text(object.get("long_name")),
                       to_text(object.get("units")),
                       {},
                       stacks.front().element(),
                       role == layout::field_role});
  }
}

std::size_t ResultFile::failures() const {
  std::size_t count = 0;
  for (std::size_t row = 0; row < trials_.size(); ++row) count += is_ok(row) ? 0 : 1;
  return count;
}

std::size_t ResultFile::drop_failed(Rows& rows) const {
  return std::erase_if(rows, [&](std::size_t row) { return !is_ok(row); });
}

std::string ResultFile::build(std::size_t row) const {
  const Column* builds = trials_.find("build");
  return builds != nullptr ? to_text(builds->at(row)) : header_.text("build");
}

std::optional<Array> ResultFile::array(const std::string& name, std::size_t row) const {
  const auto info = std::find_if(arrays_.begin(), arrays_.end(),
                                 [&](const ArrayInfo& stored) { return stored.name == name; });
  if (info == arrays_.end() || !is_ok(row)) return std::nullopt;
  try {
    for (Stack& stack : storage_->stacks.at(name)) {
      std::optional<Array> found = stack.read(trials_["trial"].code(row));
      if (found && !info->is_large) trim_padding(*found);
      if (found) return found;
    }
  } catch (const h5::Error& error) {
    fail(fmt::format("in the array {}, {}", name, error.what()));
  }
  fail(fmt::format("the array {} lacks a trial", name));
}

Record ResultFile::record(std::size_t row, const Outputs& outputs) const {
  Record record{static_cast<std::uint64_t>(trials_["identity"].code(row)),
                build(row),
                is_ok(row),
                trials_["message"].text(row),
                trials_["seconds"].number(row),
                trials_["kernel_seconds"].number(row),
                Results(outputs)};
  for (std::size_t slot = 0; slot < outputs.scalars.size(); ++slot) {
    const Column* column = trials_.find(outputs.scalars[slot].name);
    if (column == nullptr || column->info.type != outputs.scalars[slot].type ||
        column->info.censored_unless != outputs.scalars[slot].censored_unless) {
      fail("it has no proper column " + outputs.scalars[slot].name);
    }
    record.results.scalars[slot] = column->at(row);
  }
  for (std::size_t slot = 0; slot < outputs.arrays.size(); ++slot) {
    record.results.arrays[slot] = array(outputs.arrays[slot].name, row);
  }
  return record;
}

}  // namespace ochre
