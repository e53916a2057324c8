// The names that a formula and the library define. Each statement sees only earlier ones, so a name
// may be defined again, and no function can call itself.
#pragma once

#include <unordered_map>

#include "harness/formula/builtins.hpp"
#include "harness/formula/syntax.hpp"

namespace ochre::formula {

struct Function {
  const Syntax* definition;
  const Source* source;
  /// The parameters without a default, which are given by position. The others are given by name.
  std::size_t arity;
  Moment moment;
};

class Scope {
 public:
  void define(std::string_view name, Meaning value, Moment moment) {
    values_[name].emplace_back(moment, value);
  }
  void define(std::string_view name, const Function& function) {
    functions_[name][function.arity].push_back(function);
  }

  /// The latest before `moment`, if it is no earlier than `since`.
  std::optional<Meaning> value(std::string_view name, Moment moment, Moment since = 0) const;
  const Function* function(std::string_view name, std::size_t arity, Moment moment) const;

  /// A built-in or defined function, of any arity.
  std::optional<Meaning> function_named(std::string_view name, Moment moment) const;
  /// Of a function of that name, before `moment`; or 0 if there is none.
  Moment last_definition(std::string_view name, Moment moment) const;
  /// How many arguments a function can take, as "2 or 3".
  std::string arities(std::string_view name, Moment moment) const;
  /// Of values and functions, without the library's private ones.
  std::vector<std::string> names(Moment moment) const;

 private:
  using ByArity = std::map<std::size_t, std::vector<Function>>;

  std::unordered_map<std::string_view, std::vector<std::pair<Moment, Meaning>>> values_;
  std::unordered_map<std::string_view, ByArity> functions_;
};

}  // namespace ochre::formula
