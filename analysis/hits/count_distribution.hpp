// How many pixels have each number of hits, and what follows from that alone.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace ochre::analysis {

/// Everything here is over the pixels that have hits.
class CountDistribution {
 public:
  struct Class {
    double hits;
    double pixels;
  };

  explicit CountDistribution(std::span<const std::uint64_t> counts);

  /// In order of hits.
  const std::vector<Class>& classes() const { return classes_; }
  double occupied() const { return occupied_; }
  double total() const { return total_; }
  double pixels_with(double least, double most) const;

  /// The least count that at least this share of pixels do not exceed; 0 if there are none.
  double quantile(double share) const;
  /// Of the pixel that a point falls in, in nats.
  double entropy() const;
  /// 0 if all pixels have the same count, and near 1 if one has nearly all.
  double gini() const;
  /// Chao's estimate of the pixels that have measure but no hit yet, f1 (f1 - 1) / 2 (f2 + 1), from
  /// those with one hit and two. It is a lower bound where many pixels are far lighter than the
  /// rest.
  double unseen() const;
  /// Entry k is the pixels with 2^k to 2^(k+1) - 1 hits.
  std::vector<double> octaves() const;

 private:
  std::vector<Class> classes_;
  double occupied_ = 0;
  double total_ = 0;
};

}  // namespace ochre::analysis
