#include "experiments/ifs_kinds.hpp"

#include <cmath>

#include <fmt/core.h>

#include "harness/experiment/declarations.hpp"
#include "harness/experiment/errors.hpp"
#include "kernels/ifs/catalog.hpp"
#include "kernels/ifs/probabilities.hpp"

namespace ochre {
namespace {

constexpr double max_coefficient = 1e50;

void check_weights(const std::vector<double>& weights) {
  try {
    ifs::normalized(weights);
  } catch (const std::invalid_argument& refusal) {
    throw InputError(refusal.what());
  }
}

std::vector<double> checked_row(const Value& row, std::size_t expected_length) {
  std::vector<double> numbers = numbers_of(row);
  if (numbers.size() != 6 && numbers.size() != 7)
    reject(row, "[a, b, c, d, e, f] or [a, b, c, d, e, f, p]");
  if (expected_length != 0 && numbers.size() != expected_length) {
    throw InputError("give a weight p for every map or for none");
  }
  for (std::size_t i = 0; i < 6; ++i) {
    if (!(std::abs(numbers[i]) <= max_coefficient)) reject(row, "coefficients from -1e50 to 1e50");
  }
  return numbers;
}

ifs::System system_of(const Value& rows) {
  ifs::System system;
  for (const Value& row : rows.as<Value::List>()) {
    const std::vector<double> n = numbers_of(row);
    system.maps.push_back({n[0], n[1], n[2], n[3], n[4], n[5]});
    if (n.size() == 7) system.weights.push_back(n[6]);
  }
  return system;
}

Value canonical_rows(const Value::List& given) {
  if (given.empty() || given.size() > most_maps) {
    throw InputError(fmt::format("a system has 1 to {} maps, not {}", most_maps, given.size()));
  }
  Value::List rows;
  for (const Value& row : given) {
    try {
      rows.push_back(
          list_of(checked_row(row, rows.empty() ? 0 : rows[0].as<Value::List>().size())));
    } catch (const InputError& error) {
      throw InputError(fmt::format("map {}: {}", rows.size() + 1, error.what()));
    }
  }
  if (const ifs::System system = system_of(rows); !system.weights.empty()) {
    check_weights(system.weights);
  }
  return rows;
}

}  // namespace

Kind<std::variant<std::string, ifs::System>> ifs_system() {
  std::vector<std::string> names = names_of(ifs::catalog());
  names.emplace_back("random");
  const Domain named = one_of(names).domain;
  const auto canonical = [=](const Value& value) {
    return value.is<Value::List>() ? canonical_rows(value.as<Value::List>())
                                   : named.canonical(value);
  };
  const auto decode = [](const Value& value) -> std::variant<std::string, ifs::System> {
    if (value.is<std::string>()) return value.as<std::string>();
    return system_of(value);
  };
  return {
      {named.description + "; or rows [[a, b, c, d, e, f, p], ...], with p optional", canonical},
      decode};
}

Kind<std::variant<std::string, std::vector<double>>> ifs_probabilities() {
  const Domain named = one_of({"given", "uniform", "determinant", "natural"}).domain;
  const auto canonical = [=](const Value& value) {
    if (value.number()) reject(value, "a rule or a list of weights (in a sweep, [[...], [...]])");
    if (!value.is<Value::List>()) return named.canonical(value);
    const std::vector<double> weights = numbers_of(value);
    if (weights.empty()) reject(value, "a weight for each map");
    check_weights(weights);
    return list_of(weights);
  };
  const auto decode = [](const Value& value) -> std::variant<std::string, std::vector<double>> {
    if (value.is<std::string>()) return value.as<std::string>();
    return numbers_of(value);
  };
  return {{named.description + "; or a list of weights", canonical}, decode};
}

Kind<ifs::Range> range_within(double min, double max) {
  const std::string description =
      fmt::format("[low, high] with {:g} <= low <= high <= {:g}", min, max);
  const auto canonical = [=](const Value& value) {
    if (!value.is<Value::List>()) reject(value, description);
    const std::vector<double> ends = numbers_of(value);
    if (ends.size() != 2 || !(min <= ends[0] && ends[0] <= ends[1] && ends[1] <= max)) {
      reject(value, description);
    }
    return list_of(ends);
  };
  const auto decode = [](const Value& value) {
    const std::vector<double> ends = numbers_of(value);
    return ifs::Range{ends[0], ends[1]};
  };
  return {{description, canonical}, decode};
}

}  // namespace ochre
