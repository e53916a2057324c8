// A progress bar with the time left, drawn on a terminal and nowhere else.
#pragma once

#include <atomic>
#include <cstddef>
#include <string>
#include <thread>

namespace ochre {

class Progress {
 public:
  /// Draws on standard error, if that is a terminal, until destroyed.
  explicit Progress(std::size_t total);

  void advance() { ++done_; }

 private:
  std::atomic<std::size_t> done_ = 0;
  std::jthread painter_;
};

/// "[#####...............] 25/100 trials, 0:10 so far, 0:30 left"
std::string progress_line(std::size_t done, std::size_t total, double seconds);

}  // namespace ochre
