#include "harness/experiment/file_reference.hpp"

#include <boost/algorithm/string/predicate.hpp>

namespace ochre {

std::optional<FileReference> file_reference(const Value& value,
                                            const std::vector<std::string>& extensions) {
  if (!value.is<std::string>()) return std::nullopt;
  const auto& text = value.as<std::string>();
  for (std::size_t end = text.find('#');; end = text.find('#', end + 1)) {
    const std::string path = text.substr(0, end);
    const bool is_whole = end == std::string::npos;
    for (const std::string& extension : extensions) {
      if (boost::iends_with(path, extension))
        return {{path, extension, is_whole ? std::nullopt : std::optional(text.substr(end + 1))}};
    }
    if (is_whole) return std::nullopt;
  }
}

}  // namespace ochre
