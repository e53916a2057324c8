// The values of one swept parameter, as a figure lays them out.
#pragma once

#include <cstddef>
#include <string>
#include <unordered_map>
#include <vector>

#include "analysis/figures/figure.hpp"
#include "harness/answers/sweep.hpp"

namespace ochre {

inline constexpr std::size_t most_categories = 40;

/// An axis's values in drawing order: numbers rise, and names keep the order of the rows. Too many
/// numbers are merged with their neighbours, and too many names are cut off.
struct Levels {
  Levels(const Table& table, const Column& parameter, const Rows& rows, std::size_t most_positions);

  /// These rows, split by level.
  std::vector<Rows> split(const Rows& rows) const;
  /// With a category for each level.
  analysis::Figure::Axis axis() const;

  const Column* column;
  Columns named;
  std::vector<Rows> groups;
  bool is_scale;
  std::vector<double> positions;
  std::vector<std::string> labels;
  /// What a figure on these levels adds to its caption and its full labels.
  analysis::Figure notes{};

 private:
  /// With the fewest digits, from `digits` up, that tell them apart.
  void label_positions(int digits);
  void add(double position, std::string label, const Rows& rows);

  std::unordered_map<std::int64_t, std::size_t> level_of_;
};

}  // namespace ochre
