// Compares what a file holds with what a fresh run gives.
#pragma once

#include <optional>
#include <string>

#include "harness/experiment/declarations.hpp"

namespace ochre {

/// Says what differs, if anything does.
using Difference = std::optional<std::string>;

/// As text, which is exact, and is how a file holds lists.
Difference compare_exactly(const std::string& name, const Value& stored, const Value& fresh);

/// Compares outputs, letting reals differ within a tolerance, as Experiment::About defines it.
/// Scales come from the fresh values, so a damaged file cannot widen them.
class Matcher {
 public:
  explicit Matcher(double tolerance) : tolerance_(tolerance) {}

  Difference compare(const std::string& name, const Value& stored, const Value& fresh);
  Difference compare(const ArrayInfo& info, const std::optional<Array>& stored,
                     const std::optional<Array>& fresh);

  /// The largest relative difference let through so far. Empty while all have matched to the bit.
  std::optional<double> largest_tolerated() const { return largest_; }

 private:
  template <class T>
  Difference compare_values(const ArrayInfo& info, const Shape& shape, const Buffer<T>& stored,
                            const Buffer<T>& fresh);
  bool tolerates(double relative_difference);
  std::string excess(double relative_difference) const;

  double tolerance_;
  std::optional<double> largest_;
};

}  // namespace ochre
