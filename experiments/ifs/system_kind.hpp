// How a config names a system: a built-in, `random`, rows, or an entry of another program's file.
#pragma once

#include <string>
#include <variant>

#include "harness/experiment/kinds.hpp"
#include "kernels/ifs/system.hpp"

namespace ochre {

inline constexpr int most_maps = 100'000;

Kind<std::variant<std::string, ifs::System>> ifs_system();

}  // namespace ochre
