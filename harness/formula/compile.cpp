#include "harness/formula/compile.hpp"

#include <algorithm>
#include <charconv>
#include <set>

#include <fmt/core.h>

#include "harness/formula/scope.hpp"

namespace ochre::formula {
namespace {

using Kind = Syntax::Kind;
using Refusal = std::invalid_argument;

constexpr std::size_t most_parameters = 100;

struct Parsed {
  explicit Parsed(Source text) : source(std::move(text)), statements(parse(source)) {}

  Source source;
  std::vector<Syntax> statements;
};

const Parsed& library() {
  static const Parsed parsed({library_text});
  return parsed;
}

/// What an expression can see.
struct Context {
  const Source* source;
  Moment moment;
  std::vector<std::pair<std::string_view, Meaning>> locals{};

  bool is_library() const { return source == &library().source; }
};

std::string_view name_of(const Syntax& parameter) {
  return parameter.kind == Kind::binding ? parameter.parts[0].text : parameter.text;
}

class Compiler {
 public:
  Compiler(std::span<const Constant> constants, Stream stream) : shop_(stream) {
    for (const Constant& constant : constants) {
      if (is_coordinate(constant.name))
        throw InputError(
            fmt::format("a constant cannot be called {}, which is a coordinate", constant.name));
      constants_[constant.name] = &constant;
    }
    for (const NodeId axis : field::Graph::coordinates)
      scope_.define(axis_names.substr(axis, 1), {{axis}}, 0);
    for (const Syntax& statement : library().statements) define(statement, library().source);
    first_own_ = now_;
  }

  field::Formula compile(const Source& source) {
    const Parsed own(source);
    if (own.statements.empty()) source.refuse(source.text, "the formula is empty");
    for (const Syntax& statement : std::span(own.statements).first(own.statements.size() - 1)) {
      if (statement.kind != Kind::binding)
        source.refuse(statement.text,
                      "only the last statement is the result; give this one a name, or end its "
                      "line with the operator that continues it");
      define(statement, source);
    }
    const Syntax& last = own.statements.back();
    if (last.kind == Kind::binding)
      source.refuse(
          last.text,
          "the formula ends with a definition, but needs a result after it; to compare, write ==");
    Context context{&source, now_};
    return shop_.graph.formula(term(last, context).id);
  }

 private:
  static constexpr std::string_view axis_names = "xyz";

  static bool is_coordinate(std::string_view name) {
    return name.size() == 1 && axis_names.find(name) != std::string_view::npos;
  }

  void define(const Syntax& statement, const Source& source) {
    const Syntax& head = statement.parts[0];
    Context context{&source, now_};
    if (head.kind == Kind::call) {
      scope_.define(head.parts[0].text,
                    Function{&statement, &source, arity_of(head, source), now_});
    } else if (head.kind != Kind::name) {
      source.refuse(head.text, "only a name or a function can be defined; to compare, write ==");
    } else if (is_coordinate(head.text)) {
      source.refuse(head.text,
                    "a coordinate cannot be defined; use another name, or at(...) to warp a shape");
    } else {
      const bool is_replaced = !context.is_library() && constants_.contains(head.text) &&
                               !scope_.value(head.text, now_, first_own_);
      scope_.define(head.text, meaning(is_replaced ? head : statement.parts[1], context), now_);
    }
    ++now_;
  }

  static std::size_t arity_of(const Syntax& head, const Source& source) {
    if (head.parts.size() - 1 > most_parameters)
      source.refuse(head.text,
                    fmt::format("a function has at most {} parameters", most_parameters));
    std::set<std::string_view> seen;
    std::size_t arity = 0;
    for (const Syntax& parameter : std::span(head.parts).subspan(1)) {
      const bool has_default = parameter.kind == Kind::binding;
      if ((has_default ? parameter.parts[0] : parameter).kind != Kind::name)
        source.refuse(parameter.text, "a parameter must be a name");
      if (!has_default && arity++ != seen.size())
        source.refuse(parameter.text, "parameters with a default must come last");
      if (!seen.insert(name_of(parameter)).second)
        source.refuse(parameter.text, "two parameters have this name");
    }
    return arity;
  }

  /// A refusal is laid on the innermost expression that the user wrote.
  template <class Work>
  static auto located(const Syntax& syntax, const Context& context, const Work& work) {
    try {
      return work();
    } catch (const Refusal& refusal) {
      if (context.is_library()) throw;
      context.source->refuse(syntax.text, refusal.what());
    }
  }

  Term term(const Syntax& syntax, Context& context) {
    return located(syntax, context, [&] { return Arguments::term_of(meaning(syntax, context)); });
  }

  Meaning meaning(const Syntax& syntax, Context& context) {
    return located(syntax, context, [&] {
      if (++depth_ > deepest_expansion)
        throw Refusal(fmt::format("functions and constants nest past the limit of {} levels",
                                  deepest_expansion));
      shop_.graph.count_step();
      const Meaning result = syntax.kind == Kind::name   ? named(syntax.text, context)
                             : syntax.kind == Kind::call ? called(syntax, context)
                                                         : Meaning{operated(syntax, context)};
      --depth_;
      return result;
    });
  }

  Term operated(const Syntax& syntax, Context& context) {
    const std::vector<Syntax>& parts = syntax.parts;
    if (syntax.kind == Kind::number) {
      double value = 0;
      if (std::from_chars(syntax.text.data(), syntax.text.data() + syntax.text.size(), value).ec !=
          std::errc{})
        throw Refusal("this number is out of range");
      return shop_.constant(value);
    }
    if (syntax.kind == Kind::prefixed)
      return shop_.prefixed(parts[0].text, term(parts[1], context));
    Term left = term(parts[0], context);
    Term result = left;
    for (std::size_t i = 1; i < parts.size(); i += 2) {
      const Term right = term(parts[i + 1], context);
      if (syntax.kind == Kind::chain) {
        result = shop_.combined(lowered(parts[i].text), result, right);
      } else {
        const Term holds = shop_.compared(parts[i].text, std::exchange(left, right), right);
        result = i == 1 ? holds : shop_.combined("and", result, holds);
      }
    }
    return result;
  }

  std::optional<Meaning> value_named(std::string_view name, const Context& context) {
    for (auto local = context.locals.rbegin(); local != context.locals.rend(); ++local) {
      if (local->first == name) return local->second;
    }
    const auto constant = constants_.find(name);
    if (constant != constants_.end() && !context.is_library() &&
        !scope_.value(name, context.moment, first_own_))
      return value_of(*constant->second, context.moment);
    return scope_.value(name, context.moment);
  }

  Meaning value_of(const Constant& constant, Moment moment) {
    if (const std::optional<double> number = constant.value.number())
      return {shop_.constant(*number)};
    const auto& [source, statements] =
        texts_
            .try_emplace(constant.name,
                         Source{constant.value.as<std::string>(), "the constant " + constant.name})
            .first->second;
    if (statements.size() != 1 || statements[0].kind == Kind::binding)
      source.refuse(source.text, "a constant must be one expression");
    Context context{&source, moment};
    return meaning(statements[0], context);
  }

  /// A name that is unknown as it stands is tried in lower case.
  Meaning named(std::string_view name, const Context& context) {
    if (const std::optional<Meaning> value = value_named(name, context)) return *value;
    if (const auto function = scope_.function_name(name, context.moment); !function.empty())
      return {.function = function};
    const std::string lower = lowered(name);
    if (lower != name && (scope_.value(lower, context.moment) ||
                          !scope_.function_name(lower, context.moment).empty()))
      return named(lower, context);
    std::vector<std::string> known = scope_.names(context.moment);
    for (const auto& [local, value] : context.locals) known.emplace_back(local);
    for (const auto& [constant, value] : constants_) known.emplace_back(constant);
    const std::string advice = suggestion(name, known);
    throw Refusal(fmt::format(
        "\"{}\" is not defined; {}", excerpt(name),
        advice.ends_with('?') ? advice : "define it before this, or under [params.constants]"));
  }

  Meaning called(const Syntax& call, Context& context) {
    const std::string_view written = call.parts[0].text;
    const auto parts = std::span(call.parts).subspan(1);
    if (written == "given" && parts.size() == 2) {
      if (shop_.graph.number(shop_.truth(term(parts[0], context))) > 0.0)
        throw Refusal(fmt::format("this needs {}", parts[0].text));
      return meaning(parts[1], context);
    }

    // A function that was handed over may be younger than the one that calls it.
    const auto is_handed = [&](const auto& local) {
      return local.first == written && !local.second.function.empty();
    };
    const bool is_alias = std::ranges::any_of(context.locals, is_handed) ||
                          scope_.function_name(written, context.moment).empty();
    const std::string_view name = is_alias ? meaning(call.parts[0], context).function : written;
    if (name.empty())
      throw Refusal(fmt::format("{} is not a function; to multiply, write *", excerpt(written)));
    const Moment moment = is_alias ? now_ : context.moment;

    Arguments arguments;
    for (const Syntax& part : parts) collect(part, context, arguments);
    if (const Function* function = scope_.function(name, arguments.size(), moment))
      return expanded(*function, arguments);
    const auto builtin = builtins().find(name);
    if (builtin == builtins().end() || arguments.size() < builtin->second.fewest ||
        arguments.size() > builtin->second.most) {
      throw Refusal(fmt::format("{} takes {} arguments without a name, but has {}", name,
                                scope_.arities(name, moment), arguments.size()));
    }
    check_options(name, arguments, builtin->second.options);
    return {builtin->second.apply(shop_, arguments)};
  }

  static void check_options(std::string_view function, const Arguments& arguments,
                            const std::vector<std::string>& known) {
    for (const auto& [name, value] : arguments.named) {
      if (std::ranges::find(known, name) == known.end())
        throw Refusal(fmt::format("{} has no option \"{}\"; {}", function, excerpt(name),
                                  suggestion(name, known)));
    }
  }

  void collect(const Syntax& argument, Context& context, Arguments& arguments) {
    if (argument.kind == Kind::repetition) return repeat(argument, 1, context, arguments);
    if (argument.kind != Kind::binding)
      return arguments.given.push_back(meaning(argument, context));
    if (argument.parts[0].kind != Kind::name)
      throw Refusal("an option must be a name; to compare, write ==");
    if (!arguments.named.emplace(name_of(argument), meaning(argument.parts[1], context)).second)
      throw Refusal(fmt::format("the option {} is given twice", excerpt(name_of(argument))));
  }

  /// Runs the counter whose name is part `first` of the repetition, and those after it.
  void repeat(const Syntax& repetition, std::size_t first, Context& context, Arguments& arguments) {
    const std::vector<Syntax>& parts = repetition.parts;
    if (first == parts.size()) return arguments.given.push_back(meaning(parts[0], context));
    if (context.locals.size() > 2 * most_parameters)
      throw Refusal("too many counters are within one another");
    constexpr std::int64_t furthest = 1'000'000'000;
    const std::int64_t from =
        shop_.whole(term(parts[first + 1], context), "a counter's start", -furthest, furthest);
    const std::int64_t to =
        shop_.whole(term(parts[first + 2], context), "a counter's end", -furthest, furthest);
    if (to - from >= std::int64_t{field::Graph::most_nodes})
      throw Refusal(
          fmt::format("a counter runs past the limit of {} values", field::Graph::most_nodes));
    for (std::int64_t i = from; i <= to; ++i) {
      context.locals.emplace_back(parts[first].text,
                                  Meaning{shop_.constant(static_cast<double>(i))});
      repeat(repetition, first + 3, context, arguments);
      context.locals.pop_back();
    }
  }

  Meaning expanded(const Function& function, const Arguments& arguments) {
    const std::vector<Syntax>& head = function.definition->parts[0].parts;
    Context inner{function.source, function.moment};
    for (std::size_t i = 0; i < function.arity; ++i)
      inner.locals.emplace_back(head[1 + i].text, arguments.given[i]);
    std::vector<std::string> options;
    for (const Syntax& parameter : std::span(head).subspan(1 + function.arity)) {
      const auto given = arguments.named.find(options.emplace_back(name_of(parameter)));
      const Meaning value =
          given == arguments.named.end() ? meaning(parameter.parts[1], inner) : given->second;
      inner.locals.emplace_back(name_of(parameter), value);
    }
    check_options(head[0].text, arguments, options);
    return meaning(function.definition->parts[1], inner);
  }

  Workshop shop_;
  Scope scope_;
  std::map<std::string_view, const Constant*> constants_;
  std::map<std::string_view, Parsed> texts_;  ///< Of the constants that have been used.
  Moment now_ = 1;
  Moment first_own_ = 0;
  int depth_ = 0;
};

}  // namespace

field::Formula compile(const Source& source, std::span<const Constant> constants, Stream stream) {
  return Compiler(constants, stream).compile(source);
}

}  // namespace ochre::formula
