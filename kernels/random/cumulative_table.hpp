// A biased die that lays its faces side by side on [0, 1), so that near draws give the same face.
#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

namespace ochre {

class CumulativeTable {
 public:
  /// `probabilities` sum to 1. A face of probability zero is never chosen.
  explicit CumulativeTable(std::vector<double> probabilities)
      : probabilities_(std::move(probabilities)) {
    double sum = 0;
    for (const double probability : probabilities_)
      starts_.push_back(std::exchange(sum, sum + probability));
    while (probabilities_[starts_.size() - 1] == 0) starts_.pop_back();
  }

  std::size_t choose(double uniform) const {
    // Counting has no branch to mispredict.
    if (starts_.size() <= 16)
      return std::count_if(starts_.begin() + 1, starts_.end(),
                           [&](double start) { return start <= uniform; });
    return std::upper_bound(starts_.begin() + 1, starts_.end(), uniform) - starts_.begin() - 1;
  }

  /// Where a draw lies within its face, as a new draw.
  double remainder(double uniform, std::size_t face) const {
    return (uniform - starts_[face]) / probabilities_[face];
  }

  const std::vector<double>& probabilities() const { return probabilities_; }

 private:
  std::vector<double> probabilities_;
  std::vector<double> starts_;
};

}  // namespace ochre
