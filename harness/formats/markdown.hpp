// Tables in GitHub's Markdown. Their cells are text, and stay text.
#pragma once

#include "harness/formats/text_table.hpp"

namespace ochre::markdown {

std::string table(const TextTable& table);

}  // namespace ochre::markdown
