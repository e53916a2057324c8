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

std::uint64_t Orbit::piece_length() const {
  return stretches_in_piece * std::max<std::uint64_t>(16384, 128 * dynamics.typical_memory());
}

std::uint64_t Orbit::replay(Span piece) const {
  std::uint64_t longest = 0;
  for (std::size_t i = 0; i < stretches_in_piece; ++i)
    longest = std::max(longest, dynamics.memory(choices, stretch_of(piece, i).begin));
  return longest;
}

void for_each_piece(const Orbit& orbit, Span span, const std::function<void(Span)>& work) {
  const std::uint64_t length = orbit.piece_length();
  if (span.length() <= length) return work(span);
  tbb::parallel_for(std::uint64_t{0}, (span.length() + length - 1) / length,
                    [&](std::uint64_t i) { work(piece_of(span, length, i)); });
}

}  // namespace ochre::ifs
