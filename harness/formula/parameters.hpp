// The parameters by which an experiment takes a formula: as text or from a file, with constants.
#pragma once

#include <memory>
#include <string>

#include "harness/experiment/shared_work.hpp"
#include "harness/experiment/trial.hpp"
#include "kernels/field/formula.hpp"

namespace ochre {

inline constexpr std::size_t most_formula_bytes = std::size_t{64} << 20;

Kind<std::string> formula_text();

/// Compiles a parameter that is a formula, with the trial's constants and randomness. Throws
/// ParameterError.
field::Formula compile_parameter(const Trial& trial, const Parameter<std::string>& text,
                                 const Constants& constants);

class FormulaSource {
 public:
  struct Model;

  FormulaSource(Schema& schema, const std::string& usual_formula);

  /// Throws ParameterError.
  std::shared_ptr<const field::Formula> operator()(const Trial& trial) const;
  /// Another parameter that is a formula, and may use this one's definitions.
  field::Formula related(const Trial& trial, const Parameter<std::string>& text) const;
  /// The same for one that must be a finite number, or "unknown".
  std::optional<double> known(const Trial& trial, const Parameter<std::string>& text) const;
  /// Zero for a formula that is refused.
  std::size_t operations(const Trial& trial) const;

  Parameter<std::string> formula;
  Parameter<std::shared_ptr<const Model>> model;
  Constants constants;

 private:
  SharedWork<field::Formula> compiled_;
};

}  // namespace ochre
