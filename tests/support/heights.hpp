// Reads a height file from bytes in memory, as a config would.
#pragma once

#include <string>

#include "harness/inputs/height_file.hpp"

namespace ochre {

inline HeightFile heights_in(const std::string& reference, const std::string& bytes) {
  const Kind<HeightFile> kind = height_file();
  const ReadFile read_file = [&](const std::string& /*path*/) -> const std::string& {
    return bytes;
  };
  return kind.decode(
      kind.domain.load(kind.domain.canonical(reference), read_file, false).at(0).content);
}

/// As "1 2.5 / 3 4", with every digit that matters.
inline std::string rows_in(const std::string& reference, const std::string& bytes) {
  const HeightFile heights = heights_in(reference, bytes);
  std::string text;
  for (std::size_t i = 0; i < heights->values.size(); ++i) {
    if (i > 0) text += i % heights->size.columns == 0 ? " / " : " ";
    text += to_text(heights->values[i]);
    if (text.ends_with(".0")) text.resize(text.size() - 2);
  }
  return text;
}

}  // namespace ochre
