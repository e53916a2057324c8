#include "kernels/ifs/orbit.hpp"

#include <stdexcept>
#include <utility>

#include <tbb/parallel_for.h>

namespace ochre::ifs {

CellLayout::CellLayout(Size pixels)
    : size(pixels), stride(static_cast<std::uint32_t>(pixels.columns) + 2) {
  constexpr std::uint32_t cache_line = 64;
  if (stride > 4 * cache_line) stride = ((stride + cache_line - 1) / cache_line | 1) * cache_line;
  if (cells() > std::numeric_limits<std::uint32_t>::max()) {
    throw std::invalid_argument("a grid can have at most 4 billion pixels");
  }
}

Orbit::Orbit(Dynamics process, const Grid& grid, Stream stream, Generator source)
    : dynamics(std::move(process)),
      system(dynamics, grid),
      layout(grid.size),
      choices(stream),
      generator(source) {}

void for_each_piece(const Orbit& orbit, Span span, const std::function<void(Span)>& work) {
  // Long enough that replays cost little, short enough to share out.
  const std::uint64_t piece =
      stretches_in_piece * std::max<std::uint64_t>(16384, 128 * orbit.dynamics.typical_memory());
  if (span.length() <= piece) return work(span);
  tbb::parallel_for(std::uint64_t{0}, (span.length() + piece - 1) / piece, [&](std::uint64_t i) {
    const std::uint64_t begin = span.begin + i * piece;
    work({begin, std::min(begin + piece, span.end)});
  });
}

}  // namespace ochre::ifs
