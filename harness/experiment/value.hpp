// A parameter's value or a scalar result: what TOML can say, less tables and dates.
#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace ochre {

/// Something read from a file that is too large to spell out. Only its kind knows its type.
struct Opaque {
  std::shared_ptr<const void> object;
  std::uint64_t digest = 0;  ///< Stands for it in text, and so in a trial's identity.
  std::size_t bytes = 0;     ///< The memory that it takes.

  bool operator==(const Opaque& other) const { return digest == other.digest; }
};

struct Value {
  using List = std::vector<Value>;

  // Implicit, so that declarations can give plain literals.
  Value() = default;
  Value(bool flag) : data(flag) {}
  template <std::integral Integer>
  Value(Integer integer) : data(static_cast<std::int64_t>(integer)) {}
  Value(double real) : data(real) {}
  Value(const char* text) : data(std::string(text)) {}
  Value(std::string text) : data(std::move(text)) {}
  Value(List list) : data(std::move(list)) {}
  Value(Opaque opaque) : data(std::move(opaque)) {}

  template <class T>
  bool is() const {
    return std::holds_alternative<T>(data);
  }
  template <class T>
  const T& as() const {
    return std::get<T>(data);
  }
  bool is_missing() const { return is<std::monostate>(); }
  /// The value of an integer or a real. A boolean is not a number.
  std::optional<double> number() const;

  bool operator==(const Value& other) const;

  std::variant<std::monostate, bool, std::int64_t, double, std::string, List, Opaque> data;
};

/// TOML that reads back as exactly this value. An opaque one gives only its digest.
std::string to_toml(const Value& value);

/// The same, but a string stands bare and a missing value is empty.
std::string to_text(const Value& value);

}  // namespace ochre
