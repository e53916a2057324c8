// Turns a formula into the tape that the evaluators run.
#pragma once

#include "kernels/field/formula.hpp"

namespace ochre::field {

/// What is wanted of a formula. Far more can be pruned for its sign than for its values.
enum class Goal : std::uint8_t { values, sign };

/// The same values, without the primitives' exact forms. Long chains of min or of max become
/// balanced trees, so that pruning finds its way through them in logarithmic time, and the order is
/// one that keeps few values waiting.
Formula lower(const Formula& formula, Goal goal);

}  // namespace ochre::field
