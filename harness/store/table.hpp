// Scalars by column, with a row for each trial.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "harness/experiment/declarations.hpp"

namespace ochre {

enum class Role : std::uint8_t { bookkeeping, parameter, output, timing };

/// Any cell can be missing: an output of a failed trial, or a parameter that does not apply.
class Column {
 public:
  /// NetCDF's fill value. Reals use NaN, and text the empty string.
  static constexpr std::int64_t missing_integer = std::numeric_limits<std::int64_t>::min() + 2;

  Column(ScalarInfo about, Role kind) : info(std::move(about)), role(kind) {}

  /// A text column takes any value, as its text.
  void push(const Value& value);

  std::size_t size() const { return cells_.size(); }
  Value at(std::size_t row) const;
  bool is_missing(std::size_t row) const;
  bool is_numeric() const { return info.type != ScalarType::text; }
  /// NaN for text or a missing cell; 0 or 1 for a boolean.
  double number(std::size_t row) const;
  /// Only for text columns.
  const std::string& text(std::size_t row) const { return texts_[cells_[row]]; }
  /// Equal for two rows just when their cells are.
  std::int64_t code(std::size_t row) const { return cells_[row]; }

  ScalarInfo info;
  Role role;
  bool is_sample = false;  ///< As in ParameterInfo.

 private:
  std::vector<std::int64_t> cells_;  // An integer, a real's bits, or an index into `texts_`.
  std::vector<std::string> texts_;
  std::unordered_map<std::string, std::int64_t> text_codes_;
};

using Rows = std::vector<std::size_t>;

struct Table {
  std::vector<Column> columns;

  std::size_t size() const { return columns.empty() ? 0 : columns.front().size(); }
  Rows all_rows() const;
  const Column* find(const std::string& name) const;
  /// Throws InputError, with a suggestion, if there is none.
  const Column& operator[](const std::string& name) const;
  std::vector<const Column*> with_role(Role role) const;
};

/// Splits rows into groups that agree in all these columns, in order of first appearance.
std::vector<Rows> group_by(const Rows& rows, std::span<const Column* const> columns);

}  // namespace ochre
