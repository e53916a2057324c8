#include "analysis/statistics/distributions.hpp"

#include <map>

#include <boost/math/distributions/binomial.hpp>
#include <boost/math/distributions/students_t.hpp>

namespace ochre::analysis {
namespace {

// Long doubles add nothing to an interval, and are many times slower.
using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;

}  // namespace

double students_t(std::size_t degrees_of_freedom, double confidence) {
  const boost::math::students_t_distribution<double, InDoubles> t(
      static_cast<double>(degrees_of_freedom));
  return quantile(complement(t, (1 - confidence) / 2));
}

double portable_t95(std::size_t degrees_of_freedom) {
  // Each takes longer than a short trial.
  thread_local std::map<std::size_t, float> known;
  const auto [entry, is_new] = known.try_emplace(degrees_of_freedom);
  if (is_new) entry->second = static_cast<float>(students_t(degrees_of_freedom, 0.95));
  return entry->second;
}

double fewer_heads_than(std::size_t heads, std::size_t tosses) {
  if (heads == 0) return 0;
  if (heads > tosses) return 1;
  const boost::math::binomial_distribution<double, InDoubles> coin(static_cast<double>(tosses),
                                                                   0.5);
  return cdf(coin, static_cast<double>(heads - 1));
}

}  // namespace ochre::analysis
