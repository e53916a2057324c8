// The functions that cannot be written in the language. The others are in library.txt.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "harness/formula/algebra.hpp"
#include "kernels/noise/noise.hpp"
#include "kernels/random/stream.hpp"
#include "kernels/solid/voxels/sculpt.hpp"

namespace ochre::formula {

/// Counts statements, from the library's first.
using Moment = std::size_t;

/// What an expression gives: a term, or if it is a function's bare name, that function.
struct Meaning {
  Term term{};
  std::string_view function{};
  Moment moment = 0;  ///< When the function was named. Later definitions do not change it.
};

/// All that building one formula changes.
struct Workshop : Algebra {
  explicit Workshop(Stream randomness) : stream(randomness) {}

  /// The randomness that a formula picks by a number.
  Stream branch(Stream from, Term choice, std::string_view role);

  Stream stream;
  /// So that calls of the same noise at the same place are made once.
  std::map<noise::Design, std::shared_ptr<const field::Procedure>> noises;
  /// The kind and radius of each.
  std::vector<std::pair<solid::Stroke::Kind, double>> strokes;
  double voxels = 0;
  double voxel_visits = 0;
  std::map<int, std::shared_ptr<const field::Procedure>> mandelbrots;  ///< By iterations.
};

struct Arguments {
  std::vector<Meaning> given;
  std::map<std::string_view, Meaning> named;

  std::size_t size() const { return given.size(); }
  /// These throw std::invalid_argument for a function.
  Term operator[](std::size_t i) const { return term_of(given[i]); }
  std::optional<Term> option(std::string_view name) const;
  static Term term_of(const Meaning& meaning);
};

struct Builtin {
  static constexpr std::size_t any = ~std::size_t{0};

  std::size_t fewest;
  std::size_t most;
  /// Throws std::invalid_argument.
  std::function<Term(Workshop&, const Arguments&)> apply;
  std::vector<std::string> options{};
};

using Builtins = std::map<std::string, Builtin, std::less<>>;

const Builtins& builtins();
/// Noises, their sums over octaves, `random` and `mandelbrot`, which are among those above.
Builtins procedure_builtins();
Builtins voxel_builtins();

}  // namespace ochre::formula
