// A picture's style as a table of keys: in a config, on the command line and in a result file.
#pragma once

#include <string>
#include <vector>

#include "analysis/style.hpp"
#include "harness/config/document.hpp"

namespace ochre {

inline const std::vector<std::string> style_keys{"tone", "colors", "width", "levels", "range"};

/// `style` with what the table sets. Another tone starts afresh, since what suits one seldom suits
/// the next. Throws InputError.
analysis::Style restyled(analysis::Style style, const Node& table);

/// Throws InputError if the table has a key that the style which it led to would ignore.
void require_all_used(const Node& table, const analysis::Style& style);

/// Lines of TOML for the members that are not at their defaults, apart from the tone.
std::string details_toml(const analysis::Style& style);

}  // namespace ochre
