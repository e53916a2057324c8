// Tables and numbers for people to read.
#pragma once

#include <string>
#include <vector>

namespace ochre {

struct TextTable {
  struct Heading {
    std::string title;
    bool is_numeric = false;
  };

  std::vector<Heading> headings;
  std::vector<std::vector<std::string>> rows;
};

/// Aligned columns, with numbers to the right.
std::string plain_text(const TextTable& table);

/// From 1000 up, a whole number with commas; otherwise four significant digits; "-" for NaN.
std::string number_text(double number);

/// Text from a file, with control characters replaced so that it cannot drive a terminal.
std::string printable(std::string text);

/// At most `limit` bytes, ending in "..." if cut, and never cut inside a UTF-8 character.
std::string shortened(std::string text, std::size_t limit);

}  // namespace ochre
