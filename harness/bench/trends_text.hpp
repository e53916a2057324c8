// A history's changes, for people and for programs.
#pragma once

#include "harness/bench/trends.hpp"
#include "harness/formats/text_table.hpp"

namespace ochre::bench {

/// A hash cut to seven digits, or any other name as it is.
std::string short_commit(const std::string& id);

/// It has no rows if nothing changed.
TextTable changes_table(const Trends& trends);

/// What was looked at and left out, and then the conclusion.
std::vector<std::string> trends_notes(const Trends& trends);

std::string trends_json(const Trends& trends);

}  // namespace ochre::bench
