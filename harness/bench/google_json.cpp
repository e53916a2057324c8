#include "harness/bench/google_json.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "harness/experiment/errors.hpp"
#include "harness/store/checksum.hpp"

namespace ochre::bench {
namespace {

using Json = nlohmann::json;

constexpr std::size_t most_bytes = std::size_t{256} << 20;

/// The library writes NaN and Infinity bare, which JSON does not allow.
std::string with_nulls(std::string_view text) {
  std::string mended;
  bool is_quoted = false;
  while (!text.empty()) {
    std::size_t length = is_quoted && text[0] == '\\' ? 2 : 1;
    std::string_view piece = text.substr(0, length);
    is_quoted = is_quoted != (piece == "\"");
    for (const std::string_view word : {"NaN", "-NaN", "Infinity", "-Infinity"}) {
      if (is_quoted || !text.starts_with(word)) continue;
      piece = "null";
      length = word.size();
    }
    mended += piece;
    text.remove_prefix(std::min(length, text.size()));
  }
  return mended;
}

std::string fingerprint(const Json& context) {
  Json lasting;
  for (const char* key : {"host_name", "num_cpus", "caches"})
    lasting[key] = context.value(key, Json());
  const std::string text = lasting.dump();
  Checksum sum;
  sum.add(std::as_bytes(std::span(text)));
  return fmt::format("{:08x}", sum.value() >> 32);
}

double number(const Json& row, const char* key) {
  return row.contains(key) && row[key].is_number() ? row[key].get<double>() : NAN;
}

Timing timing_of(const Json& row) {
  static const std::map<std::string, double> units{
      {"ns", 1e-9}, {"us", 1e-6}, {"ms", 1e-3}, {"s", 1}};
  const std::string unit = row.value("time_unit", "ns");
  if (!units.contains(unit)) throw InputError("unknown time_unit " + unit);
  return {number(row, "real_time") * units.at(unit), number(row, "items_per_second")};
}

/// The rows of one case, by the name of their aggregate.
Timing summary_of(const std::map<std::string, const Json*>& rows) {
  const Json& middle = *rows.at(rows.contains("median") ? "median" : "mean");
  Timing timing = timing_of(middle);
  if (rows.contains("stddev")) {
    timing.deviation = timing_of(*rows.at("stddev")).seconds;
    timing.repetitions = middle.value("repetitions", middle.value("iterations", 1));
  }
  return timing;
}

Cases cases_of(const Json& rows) {
  Cases cases;
  std::map<std::string, std::map<std::string, const Json*>> aggregates;
  const auto add = [&](const std::string& name, const Json& row, const Timing& timing) {
    if (gives_answer(name)) return cases[name].add({{}, row.value("label", ""), {}});
    if (timing.seconds > 0 && std::isfinite(timing.seconds))
      return cases[name].timings.push_back(timing);
    cases[name].error = "it has no positive real_time";
  };
  for (const Json& row : rows) {
    const auto name = row.at(row.contains("run_name") ? "run_name" : "name").get<std::string>();
    if (name.find('\0') != std::string::npos) throw InputError("a name has a null character");
    if (row.value("error_occurred", false)) {
      const std::string message = row.value("error_message", "");
      cases[name].error = message.empty() ? "it failed" : message;
    } else if (row.value("run_type", "") == "aggregate") {
      aggregates[name][row.value("aggregate_name", "")] = &row;
    } else if (!row.value("skipped", false)) {
      add(name, row, timing_of(row));
    }
  }
  for (const auto& [name, kinds] : aggregates) {
    if (!cases.contains(name) && (kinds.contains("median") || kinds.contains("mean")))
      add(name, *kinds.begin()->second, summary_of(kinds));
  }
  return cases;
}

}  // namespace

Run read_google_json(const Path& path) {
  const std::string text = with_nulls(read_text(path, most_bytes));
  const auto refusal = [&](const std::string& cause) {
    return InputError(fmt::format("{} is not Google Benchmark's JSON: {}", path.string(), cause));
  };
  try {
    const Json document =
        Json::parse(text, [](int depth, Json::parse_event_t /*event*/, Json& /*part*/) {
          if (depth > 16) throw InputError("it is nested too deeply");
          return true;
        });
    if (!document.contains("benchmarks") || !document["benchmarks"].is_array())
      throw InputError("it has no list of benchmarks");
    return {.platform = {fingerprint(document.value("context", Json::object()))},
            .cases = cases_of(document["benchmarks"])};
  } catch (const Json::exception& error) {
    const std::string cause = error.what();
    throw refusal(cause.substr(cause.find("] ") + 2));
  } catch (const InputError& error) {
    throw refusal(error.what());
  }
}

}  // namespace ochre::bench
