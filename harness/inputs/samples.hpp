// What every format asks of its samples.
#pragma once

#include <cstddef>
#include <string_view>

#include "kernels/grid.hpp"

namespace ochre::inputs {

/// Room for 16385², the largest of the usual height maps.
inline constexpr std::size_t max_samples = 300'000'000;

/// Throws InputError for no samples or more than `max_samples`.
Size checked_size(std::size_t rows, std::size_t columns);

/// Throws InputError: "row 2, column 5 (counting from 0) is FAULT; ...".
[[noreturn]] void refuse_sample(Size size, std::size_t index, std::string_view fault);

}  // namespace ochre::inputs
