// A result file's root attributes: what was run, and by what.
#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "harness/experiment/value.hpp"

namespace ochre {

inline constexpr int format_version = 1;

/// The bytes of the files that a config names, by the path as it is written there.
using NamedFiles = std::map<std::string, std::shared_ptr<const std::string>>;

struct Header {
  std::vector<std::pair<std::string, Value>> entries;
  /// For writing. They can be large, so a ResultFile reads them only on request.
  NamedFiles inputs{};

  /// Missing if there is no such entry.
  Value operator[](const std::string& name) const {
    for (const auto& [key, value] : entries) {
      if (key == name) return value;
    }
    return {};
  }
  std::string text(const std::string& name) const { return to_text((*this)[name]); }

  void set(const std::string& name, Value value) {
    const auto found = std::find_if(entries.begin(), entries.end(),
                                    [&](const auto& entry) { return entry.first == name; });
    (found != entries.end() ? *found : entries.emplace_back(name, Value())).second =
        std::move(value);
  }
};

}  // namespace ochre
