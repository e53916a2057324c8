// Adds up the wall-clock time of chosen calls.
#pragma once

#include <chrono>

namespace ochre {

class Stopwatch {
 public:
  /// Calls `work` and returns its result.
  template <class Work>
  decltype(auto) time(Work&& work) {
    struct Lap {
      Clock::duration& total;
      Clock::time_point start = Clock::now();
      ~Lap() { total += Clock::now() - start; }
    } const lap{total_};
    return work();
  }

  /// For a share of work that was timed elsewhere.
  void add(double seconds) {
    total_ += std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
  }

  double seconds() const { return std::chrono::duration<double>(total_).count(); }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::duration total_{};
};

}  // namespace ochre
