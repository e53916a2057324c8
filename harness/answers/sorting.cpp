#include "harness/answers/sorting.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <tuple>

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>

#include "harness/answers/sweep.hpp"
#include "harness/experiment/errors.hpp"

namespace ochre {
namespace {

struct Key {
  const Column& column;
  bool descends;
};

Key parse_key(const Table& table, std::string text) {
  boost::trim(text);
  bool descends = text.starts_with('-');
  if (descends) text.erase(0, 1);
  if (const std::size_t colon = text.find(':'); colon != std::string::npos) {
    const std::string direction = text.substr(colon + 1);
    if (direction != "asc" && direction != "desc")
      throw InputError("--sort: a column is followed by :asc or :desc, not :" + direction);
    descends = direction == "desc";
    text.resize(colon);
  }
  return {table[text], descends};
}

void sort_by(const Table& table, std::vector<Rows>& groups, Key key) {
  struct Ranked {
    bool is_missing;
    analysis::Observation number;
    std::string_view text;
    Rows rows;
  };
  std::vector<Ranked> ranked;
  for (Rows& rows : groups) {
    if (key.column.is_numeric()) {
      const analysis::Observation middle = analysis::median(sample_of(table, key.column, rows));
      ranked.push_back({std::isnan(middle.value), middle, "", std::move(rows)});
    } else {
      const std::string& text = key.column.text(rows.front());
      // A column of sizes can mix numbers with lists.
      const bool is_number = text.find_first_not_of("0123456789") == std::string::npos;
      ranked.push_back({text.empty(),
                        {is_number ? std::strtod(text.c_str(), nullptr) : HUGE_VAL},
                        text,
                        std::move(rows)});
    }
  }
  std::stable_sort(ranked.begin(), ranked.end(), [&](const Ranked& p, const Ranked& q) {
    if (p.is_missing || q.is_missing) return q.is_missing && !p.is_missing;
    const auto order = std::tie(p.number, p.text) <=> std::tie(q.number, q.text);
    return key.descends ? std::is_gt(order) : std::is_lt(order);
  });
  for (std::size_t i = 0; i < groups.size(); ++i) groups[i] = std::move(ranked[i].rows);
}

}  // namespace

Rows sorted(const Table& table, std::vector<Rows> groups, const std::string& keys) {
  std::vector<std::string> texts;
  boost::split(texts, keys, boost::is_any_of(","));
  std::ranges::reverse(texts);  // The sort is stable, so the first key goes last.
  for (const std::string& text : texts) sort_by(table, groups, parse_key(table, text));
  Rows rows;
  for (const Rows& group : groups) rows.insert(rows.end(), group.begin(), group.end());
  return rows;
}

}  // namespace ochre
