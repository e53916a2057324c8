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
    if (starts_.size() > 16)
      return std::upper_bound(starts_.begin() + 1, starts_.end(), uniform) - starts_.begin() - 1;
    std::size_t face = 0;  // Counting has no branch to mispredict.
    for (std::size_t i = 1; i < starts_.size(); ++i)
      face += static_cast<std::size_t>(starts_[i] <= uniform);
    return face;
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
