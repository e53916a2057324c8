// Orders trials, or whole settings, by some of their columns.
#pragma once

#include <string>
#include <vector>

#include "harness/store/table.hpp"

namespace ochre {

/// `keys` is "a,b:desc", or "a,-b". Each group stands at its median, and its rows stay together.
/// Missing values go last either way, and ties keep their order. Throws InputError for a bad key.
Rows sorted(const Table& table, std::vector<Rows> groups, const std::string& keys);

}  // namespace ochre
