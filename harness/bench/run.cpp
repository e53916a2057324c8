#include "harness/bench/run.hpp"

#include "analysis/statistics/sample.hpp"

namespace ochre::bench {

void Outcome::add(const Outcome& more) {
  timings.insert(timings.end(), more.timings.begin(), more.timings.end());
  if (!more.error.empty()) error = more.error;
  if (more.answer.empty()) return;
  if (!answer.empty() && answer != more.answer)
    error = "its answer varies: " + answer + ", then " + more.answer;
  answer = more.answer;
}

double Outcome::median_seconds() const {
  analysis::Sample sample;
  for (const Timing& timing : timings) sample.push_back({timing.seconds});
  return analysis::median(std::move(sample)).value;
}

std::string Platform::text() const {
  std::string all = "machine " + machine;
  for (const std::string* part : {&compiler, &flags}) all += part->empty() ? "" : ", " + *part;
  return all;
}

}  // namespace ochre::bench
