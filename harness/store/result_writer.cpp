#include "harness/store/result_writer.hpp"

#include <algorithm>
#include <cmath>
#include <list>
#include <numeric>

#include <fmt/format.h>

#include "harness/config/style.hpp"
#include "harness/store/hdf5.hpp"
#include "harness/store/layout.hpp"
#include "harness/store/seal.hpp"

namespace ochre {
namespace {

template <class Info>
void describe(const h5::Object& object, const Info& info, std::string_view role) {
  object.set("long_name", info.meaning);
  object.set("units", info.unit);
  object.set("role", std::string(role));
}

void describe(const h5::Object& object, const ArrayInfo& info) {
  describe(object, info, info.is_large ? layout::field_role : layout::series_role);
  if (info.style.tone != analysis::Style().tone)
    object.set("tone", std::string(name_of(info.style.tone)));
  if (const std::string details = details_toml(info.style); !details.empty())
    object.set("style", details);
}

/// Deflate is slow and gains little on noisy reals. A density is spared, being mostly zeros.
h5::Packing packing_for(const ArrayInfo& info, Element element) {
  const bool is_noisy = element == Element::single ||
                        (element == Element::real && info.style.tone != analysis::Tone::log);
  return is_noisy ? h5::Packing::plain : h5::Packing::compressed;
}

template <class Cell, class Get>
h5::Dataset write_cells(const h5::Group& group, const std::string& name, h5::Type type,
                        const Rows& rows, const Get& get) {
  std::vector<Cell> cells(rows.size());
  std::transform(rows.begin(), rows.end(), cells.begin(), get);
  h5::Dataset dataset = group.create_dataset(name, type, {cells.size()});
  dataset.write(0, cells.size(), cells.data());
  return dataset;
}

h5::Dataset write_cells(const h5::Group& group, const Column& column, const Rows& rows) {
  const std::string& name = column.info.name;
  switch (column.info.type) {
    case ScalarType::boolean:
      return write_cells<std::int8_t>(group, name, h5::Type::int8, rows, [&](std::size_t row) {
        return column.is_missing(row) ? layout::missing_boolean
                                      : static_cast<std::int8_t>(column.code(row));
      });
    case ScalarType::integer:
      return write_cells<std::int64_t>(group, name, h5::Type::int64, rows,
                                       [&](std::size_t row) { return column.code(row); });
    case ScalarType::real:
      return write_cells<double>(group, name, h5::Type::real, rows,
                                 [&](std::size_t row) { return column.number(row); });
    default:
      return write_cells<const char*>(group, name, h5::Type::text, rows,
                                      [&](std::size_t row) { return column.text(row).c_str(); });
  }
}

h5::Dataset write_column(const h5::Group& group, const Column& column, const Rows& rows) {
  h5::Dataset dataset = write_cells(group, column, rows);
  describe(dataset, column.info, layout::column_roles.at(static_cast<std::size_t>(column.role)));
  dataset.set("censored_unless", column.info.censored_unless);
  if (column.info.is_detail) dataset.set("is_detail", 1);
  if (column.is_sample) dataset.set("is_sample", 1);
  // Only where needed: xarray turns integers that have a fill value into reals.
  if (std::any_of(rows.begin(), rows.end(),
                  [&](std::size_t row) { return column.is_missing(row); })) {
    if (column.info.type == ScalarType::boolean) dataset.set_fill_value(layout::missing_boolean);
    if (column.info.type == ScalarType::integer) dataset.set_fill_value(Column::missing_integer);
  }
  return dataset;
}

/// A group with some of a sheet's rows as its first dimension, and other dimensions made on demand.
class Frame {
 public:
  Frame(h5::Group group, const Column& numbers, Rows rows)
      : group_(std::move(group)),
        rows_(std::move(rows)),
        numbers_(write_column(group_, numbers, rows_)) {
    numbers_.make_dimension(numbers.info.name);
  }

  const h5::Group& group() const { return group_; }
  const Rows& rows() const { return rows_; }

  void add(const Column& column) const {
    h5::Dataset dataset = write_column(group_, column, rows_);
    dataset.attach(0, numbers_);
    dataset.close();
  }

  h5::Dataset add(const ArrayInfo& info, const Form& form) const {
    const Shape& shape = form.shape;
    Shape whole{rows_.size()};
    whole.insert(whole.end(), shape.begin(), shape.end());
    h5::Dataset dataset = group_.create_dataset(info.name, h5::type_of(form.element), whole,
                                                packing_for(info, form.element));
    describe(dataset, info);
    dataset.attach(0, numbers_);
    for (unsigned axis = 0; axis < shape.size(); ++axis) {
      // A profile has only the last axis of a surface.
      h5::Dataset scale =
          dimension(info.axes.at(info.axes.size() - shape.size() + axis), shape[axis]);
      dataset.attach(axis + 1, scale);
      scale.close();
    }
    return dataset;
  }

  void close() {
    numbers_.close();
    group_.close();
  }

 private:
  h5::Dataset dimension(const std::string& name, std::size_t length) const {
    if (group_.has(name)) {
      h5::Dataset existing = group_.dataset(name);
      if (existing.shape() == Shape{length}) return existing;
      return dimension(fmt::format("{}_{}", name, length), length);
    }
    Rows positions(length);
    std::iota(positions.begin(), positions.end(), 0);
    h5::Dataset made =
        write_cells<std::int64_t>(group_, name, h5::Type::int64, positions, std::identity{});
    made.make_dimension(name);
    return made;
  }

  h5::Group group_;
  Rows rows_;
  h5::Dataset numbers_;
};

/// Fills one array dataset a whole chunk at a time. Gaps are NaN in reals, and otherwise zero.
class Stack {
 public:
  Stack(const Frame& frame, const ArrayInfo& info, const Form& form)
      : dataset_(frame.add(info, form)),
        rows_(frame.rows()),
        shape_(form.shape),
        rows_in_block_(dataset_.chunk().at(0)) {}

  /// Rows must come in order.
  void add(std::size_t row, const Array& array) {
    const auto position =
        static_cast<std::size_t>(std::lower_bound(rows_.begin(), rows_.end(), row) - rows_.begin());
    if (rows_in_block_ == 1 && array.shape == shape_)
      return dataset_.write(position, 1, array.bytes().data());
    if (position >= block_start_ + rows_in_block_) flush();
    if (!block_) {
      block_start_ = position - position % rows_in_block_;
      block_ = Array::make(array.element(), {rows_in_block_, element_count(shape_)});
      std::visit(
          []<class T>(Buffer<T>& values) {
            if constexpr (std::is_floating_point_v<T>) std::fill(values.begin(), values.end(), NAN);
          },
          block_->values);
    }
    const std::size_t row_bytes = block_->bytes().size() / rows_in_block_;
    std::copy_n(array.bytes().begin(), array.bytes().size(),
                block_->bytes().subspan((position - block_start_) * row_bytes).begin());
  }

  void close() {
    flush();
    dataset_.close();
  }

 private:
  void flush() {
    if (!block_) return;
    dataset_.write(block_start_, std::min(rows_in_block_, rows_.size() - block_start_),
                   block_->bytes().data());
    block_.reset();
  }

  h5::Dataset dataset_;
  const Rows& rows_;
  Shape shape_;
  std::size_t rows_in_block_;
  std::size_t block_start_ = 0;
  std::optional<Array> block_;
};

/// Constructing one writes the table and lays out the arrays; `finish` then fills them.
class SheetWriter {
 public:
  SheetWriter(h5::Group group, const Sheet& sheet) : sheet_(sheet), stack_of_(sheet.arrays.size()) {
    const Column& numbers = sheet.table.columns.front();
    const Frame& root = frames_.emplace_back(std::move(group), numbers, sheet.table.all_rows());
    for (const Column& column : std::span(sheet.table.columns).subspan(1)) root.add(column);

    for (std::size_t slot = 0; slot < sheet.arrays.size(); ++slot) {
      const ArrayInfo& info = sheet.arrays[slot];
      const std::map<Form, Rows>& forms = sheet.rows_by_form[slot];
      if (forms.empty()) continue;
      const auto& [longest, its_rows] = *forms.rbegin();
      const bool suits_one_dataset =
          forms.size() == 1 && (sheet.table_tells_gaps || its_rows.size() == sheet.table.size());
      if (suits_one_dataset || !info.is_large) {
        // Series are padded to the longest.
        Stack& stack = stacks_.emplace_back(
            root, info, Form{std::max(longest.shape, Shape{1}), longest.element});
        for (const auto& [form, rows] : forms) stack_of_[slot][form.shape] = &stack;
        continue;
      }
      const h5::Group folder = root.group().create_group(info.name);
      describe(folder, info);
      for (const auto& [form, rows] : forms) {
        const Frame& frame = frames_.emplace_back(
            folder.create_group(fmt::format("{}", fmt::join(form.shape, "x"))), numbers, rows);
        stack_of_[slot][form.shape] = &stacks_.emplace_back(frame, info, form);
      }
    }
  }

  void finish() {
    for (std::size_t row = 0; !stacks_.empty() && row < sheet_.table.size(); ++row) {
      const std::vector<std::optional<Array>> arrays = sheet_.load_arrays(row);
      for (std::size_t slot = 0; slot < arrays.size(); ++slot) {
        const std::optional<Array>& array = arrays[slot];
        if (array && !stack_of_[slot].empty()) stack_of_[slot].at(array->shape)->add(row, *array);
      }
    }
    for (Stack& stack : stacks_) stack.close();
    for (Frame& frame : frames_) frame.close();
  }

 private:
  const Sheet& sheet_;
  std::list<Frame> frames_;
  std::list<Stack> stacks_;
  std::vector<std::map<Shape, Stack*>> stack_of_;
};

/// Constructing one lays out /inputs; `finish` then fills it, past the part that the seal covers.
class InputWriter {
 public:
  InputWriter(const h5::Group& root, const NamedFiles& inputs) {
    if (inputs.empty()) return;
    const h5::Group group = root.create_group("inputs");
    for (const auto& [path, bytes] : inputs) {
      const std::string name = fmt::format("file_{}", copies_.size());
      h5::Dataset dataset = group.create_bytes(name, bytes->size());
      dataset.set("path", path);
      dataset.make_dimension(name);
      copies_.emplace_back(std::move(dataset), *bytes);
    }
  }

  void finish() {
    for (auto& [dataset, bytes] : copies_) {
      dataset.write(0, bytes.size(), bytes.data());
      dataset.close();
    }
  }

 private:
  std::list<std::pair<h5::Dataset, std::string_view>> copies_;
};

void write_whole(const Path& path, const Header& header, const Sheet& trials,
                 const std::optional<Sheet>& summary) {
  h5::Document document = h5::Document::create(path);
  document.set("format_version", format_version);
  for (const auto& [name, value] : header.entries) document.set(name, value);
  InputWriter inputs(document, header.inputs);
  std::list<SheetWriter> writers;
  writers.emplace_back(document.group("/"), trials);
  if (summary) writers.emplace_back(document.create_group("summary"), *summary);
  const std::uint64_t text_ends = document.flush();
  inputs.finish();
  for (SheetWriter& writer : writers) writer.finish();
  document.close();
  seal(path, text_ends);
}

}  // namespace

void write_results(const Path& path, const Header& header, const Sheet& trials,
                   const std::optional<Sheet>& summary) {
  try {
    replace_file(path,
                 [&](const Path& temporary) { write_whole(temporary, header, trials, summary); });
  } catch (const h5::Error& error) {
    throw std::runtime_error(fmt::format("cannot write {}: {}", path.string(), error.what()));
  }
}

}  // namespace ochre
