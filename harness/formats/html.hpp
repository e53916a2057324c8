// Pieces of self-contained HTML. Every argument that is not called `html` is text, and stays text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "harness/formats/text_table.hpp"

namespace ochre::html {

std::string escaped(std::string_view text);

/// <tag>text</tag>
std::string element(std::string_view tag, std::string_view text);

/// A paragraph of small print.
std::string notes(const std::vector<std::string>& sentences);

/// It scrolls sideways by itself on a narrow screen.
std::string table(const TextTable& table);

/// An image embedded as data, with a caption. As images, SVGs cannot clash over ids or run scripts.
std::string figure(std::string_view media_type, std::string_view bytes, std::string_view caption,
                   bool is_wide = false);

std::string page(std::string_view title, std::string_view body_html);

}  // namespace ochre::html
