// One trial as its experiment sees it: parameter values in, results out.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "analysis/statistics/estimate.hpp"
#include "harness/experiment/declarations.hpp"
#include "harness/experiment/errors.hpp"
#include "kernels/grid.hpp"
#include "kernels/random/stream.hpp"
#include "kernels/stopwatch.hpp"

namespace ochre {

/// A parameter that the config declares.
struct Constant {
  std::string name;
  Value value;  ///< A finite double, or a std::string that is not empty.
};

struct Trial {
  std::vector<const Value*> values;  ///< By parameter; missing where one does not apply.
  std::vector<bool> stored;          ///< By array output.
  std::uint64_t setting = 0;         ///< A hash of the values, the same in every replicate.
  std::uint64_t seed = 0;
  std::uint64_t replicate = 0;
  /// The values as tables show them, which for something in a file is its name.
  std::vector<const Value*> labels{};
  /// The config's constants, whose values follow those of the experiment's parameters.
  std::span<const ParameterInfo> declared{};

  template <class T>
  T operator[](const Parameter<T>& parameter) const {
    return parameter.decode(*values[parameter.slot]);
  }
  /// Sorted by name. One that only other cases of the sweep set is left out.
  std::vector<Constant> operator[](const Constants& constants) const;
  template <class T>
  bool has(const Parameter<T>& parameter) const {
    return !values[parameter.slot]->is_missing();
  }
  template <class T>
  bool keeps(const Field<T>& field) const {
    return stored[field.slot];
  }
  bool keeps(const HeightField& field) const { return stored[field.slot]; }
  /// Does not depend on the parameters, so that comparisons between them are paired.
  Stream stream(std::string_view name, std::uint64_t index = 0) const {
    return make_stream(seed, replicate, name, index);
  }
};

struct Results {
  Results() = default;
  explicit Results(const Outputs& outputs)
      : scalars(outputs.scalars.size()), arrays(outputs.arrays.size()) {}

  template <class T>
  void set(const Scalar<T>& output, std::type_identity_t<T> value) {
    scalars[output.slot] = std::move(value);
  }
  void set(const Series& output, std::span<const double> values) {
    arrays[output.slot] = Array{{values.size()}, Buffer<double>(values.begin(), values.end())};
  }
  template <class T>
  void set(const Field<T>& output, Raster<T> field) {
    arrays[output.slot] = Array::of(std::move(field));
  }
  /// A surface is at least 4 by 4.
  void set(const HeightField& output, Raster<float> surface);
  /// One row is a profile, and has the shape (n). Two or three are the coordinates of a path.
  void set(const HeightField& output, Raster<double> curve);
  void set(const Measurement& output, const analysis::Estimate& estimate) {
    set(output.value, estimate.value);
    set(output.low, estimate.low);
    set(output.high, estimate.high);
  }
  template <class T>
  const Value& operator[](const Scalar<T>& output) const {
    return scalars[output.slot];
  }
  std::span<const double> operator[](const Series& output) const {
    if (!arrays[output.slot]) return {};
    return std::get<Buffer<double>>(arrays[output.slot]->values);
  }

  std::vector<Value> scalars;
  std::vector<std::optional<Array>> arrays;
  /// Times making the orbit or field, without references and estimators.
  Stopwatch kernel;
};

/// Refuses a trial's parameters unless `holds`, and lays the fault on one of them.
template <class T>
void require(bool holds, const Parameter<T>& parameter, const std::string& cause) {
  if (!holds) throw ParameterError(parameter.name, cause);
}

/// Calls `work`. If a kernel refuses its input, the fault is laid on `parameter`.
template <class T, class Work>
auto blaming(const Parameter<T>& parameter, const Work& work) {
  try {
    return work();
  } catch (const std::invalid_argument& refusal) {
    throw ParameterError(parameter.name, refusal.what());
  }
}

}  // namespace ochre
