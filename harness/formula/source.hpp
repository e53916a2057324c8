// The text of a formula, and errors that point into it.
#pragma once

#include <string>
#include <string_view>

namespace ochre::formula {

struct Source {
  std::string_view text;
  std::string name{};  ///< Starts its errors, if it has one.

  /// Throws InputError, with the line and column of `place`, which is a part of the text, and a
  /// caret under it.
  [[noreturn]] void refuse(std::string_view place, const std::string& cause) const;
};

/// The start of a long text, for a message.
std::string excerpt(std::string_view text);

/// In ASCII's lower case.
std::string lowered(std::string_view name);

}  // namespace ochre::formula
