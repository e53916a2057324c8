#include "harness/answers/comparison_json.hpp"

#include <array>

#include <nlohmann/json.hpp>

#include "harness/answers/comparison_text.hpp"

namespace ochre {
namespace {

using Json = nlohmann::ordered_json;

Json json_of(const Column& column, std::size_t row) {
  const Value cell = column.at(row);
  if (cell.is_missing()) return nullptr;
  if (cell.is<std::int64_t>()) return cell.as<std::int64_t>();
  if (cell.is<bool>()) return cell.as<bool>();
  return cell.is<double>() ? Json(cell.as<double>()) : Json(to_text(cell));
}

/// Numbers that are not finite become null.
Json json_of(const analysis::Estimate& estimate) {
  constexpr std::array bounds{"exact", "at_least", "at_most"};
  Json json;
  json["value"] = estimate.value;
  json["low"] = estimate.low;
  json["high"] = estimate.high;
  json["bound"] = bounds[static_cast<std::size_t>(estimate.bound)];
  return json;
}

Json json_of(const Comparison& comparison, const Stratum& stratum, const Arm& arm) {
  Json json;
  json["value"] = comparison.by.empty() ? Json() : json_of(*comparison.by.front(), arm.row);
  json["parameters"] = Json::object();
  for (const Columns* columns : {&comparison.apart, &comparison.by}) {
    for (const Column* column : *columns)
      json["parameters"][column->info.name] = json_of(*column, arm.row);
  }
  json["trials"] = arm.trials;
  json["failed"] = arm.failed;
  json["missing"] = arm.missing;
  json["censored"] = arm.censored;
  json["median"] = json_of(arm.median);
  json["mean"] = json_of(arm.mean);

  const bool is_ratio = comparison.contrast == analysis::Contrast::ratio;
  const Arm* baseline = stratum.baseline ? &stratum.arms[*stratum.baseline] : nullptr;
  json["is_baseline"] = &arm == baseline;
  Json& effect = json[is_ratio ? "ratio" : "difference"];
  if (baseline != nullptr && &arm != baseline) {
    effect = json_of(arm.effect);
    effect["baseline"] = json_of(*comparison.by.front(), baseline->row);
    effect["pairs"] = arm.pairs;
    effect["statistic"] = arm.effect_is_median ? "median" : is_ratio ? "geometric mean" : "mean";
  }
  return json;
}

std::string dumped(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace

std::string comparison_json(const Comparison& comparison) {
  Json head;
  head["metric"] = comparison.metric->info.name;
  head["by"] = comparison.by.empty() ? Json() : Json(comparison.by.front()->info.name);
  head["over"] = Json::array();
  for (const Column* column : comparison.over) head["over"].push_back(column->info.name);
  head["confidence"] = comparison.confidence;
  head["comparisons"] = comparison.effects;
  head["conclusions"] = conclusions(comparison);

  // One group at a time, on a line of its own: a tree of them all would be huge.
  std::string text = dumped(head);
  text.replace(text.size() - 1, 1, ",\"groups\":[");
  for (const Stratum& stratum : comparison.strata) {
    for (const Arm& arm : stratum.arms) {
      text += text.back() == '[' ? "\n" : ",\n";
      text += dumped(json_of(comparison, stratum, arm));
    }
  }
  return text + "\n]}\n";
}

}  // namespace ochre
