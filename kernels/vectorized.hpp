// Compiles a plain loop once for each vector width, and runs the one that Highway has chosen.
//
// It is for loops that the compiler vectorises by itself. Since it may neither fuse nor reorder
// their arithmetic, all widths give the same bits. Capture by value, or stores may alias captures.
#pragma once

#include <array>
#include <cstddef>

#include "kernels/instruction_set.hpp"

namespace ochre {

#ifdef __x86_64__
template <class Loop>
[[gnu::target("avx512f,avx512vl,avx512dq,avx512bw"), gnu::flatten]] auto on_avx512(Loop loop) {
  return loop();
}

template <class Loop>
[[gnu::target("avx2"), gnu::flatten]] auto on_avx2(Loop loop) {
  return loop();
}
#endif

template <class Loop>
[[gnu::flatten]] auto vectorized(Loop loop) {
#ifdef __x86_64__
  const int bytes = active_vector_bytes();
  if (bytes == 64) return on_avx512(loop);
  if (bytes == 32) return on_avx2(loop);
#endif
  return loop();
}

/// The sum of term(0) to term(count - 1), in a fixed order that vectors can follow.
template <class Term>
double lane_sum(std::ptrdiff_t count, const Term& term) {
  constexpr int lanes = 16;
  std::array<double, lanes> sums{};
  std::ptrdiff_t first = 0;
  for (; first + lanes <= count; first += lanes) {
#pragma GCC unroll 1  // Unrolled, it would no longer be a loop to vectorise.
    for (int lane = 0; lane < lanes; ++lane) sums[lane] += term(first + lane);
  }
  double total = 0;
  for (; first < count; ++first) total += term(first);
  for (const double sum : sums) total += sum;
  return total;
}

}  // namespace ochre
