#include "kernels/field/deposit.hpp"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/field/deposit.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ochre::field::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

static_assert(lanes == 16 && std::endian::native == std::endian::little);

/// Values that will not stay in the cache anyway go straight to memory. Fetching each line only to
/// overwrite it would take longer than a noise does.
constexpr std::size_t cached_pixels = std::size_t{1} << 20;

void deposit_block(const Rows<float> block, int top, int rows, int left, Rendering& out) {
  const hn::CappedTag<float, lanes> tag;
  const Size size = out.mask.size();
  const int width = std::min(lanes, size.columns - left);
  auto* const bits = reinterpret_cast<std::uint8_t*>(out.mask.row(top).data()) + left / 8;
  const std::size_t row_bytes = out.mask.row(top).size_bytes();
  for (int row = 0; row < rows; ++row) {
    unsigned signs = 0;
    for (std::size_t first = 0; first < lanes; first += hn::Lanes(tag)) {
      std::uint64_t part = 0;
      hn::StoreMaskBits(tag, hn::LoadU(tag, block[row] + first) < hn::Zero(tag),
                        reinterpret_cast<std::uint8_t*>(&part));
      signs |= part << first;
    }
    signs &= (1U << width) - 1;
    std::memcpy(bits + row * row_bytes, &signs, lanes / 8);
  }
  if (!out.values) return;
  float* to = &(*out.values)(top, left);
  const bool may_stream = size.pixels() > cached_pixels;
  for (int row = 0; row < rows; ++row, to += size.columns) {
    if (width < lanes) {
      std::copy_n(block[row], width, to);
    } else if (may_stream && reinterpret_cast<std::uintptr_t>(to) % (lanes * sizeof(float)) == 0) {
      for (std::size_t first = 0; first < lanes; first += hn::Lanes(tag))
        hn::Stream(hn::LoadU(tag, block[row] + first), tag, to + first);
    } else {
      std::memcpy(to, block[row], lanes * sizeof(float));
    }
  }
}

}  // namespace ochre::field::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ochre::field {

HWY_EXPORT(deposit_block);

void deposit(const Rows<float>& block, int top, int rows, int left, Rendering& out) {
  HWY_DYNAMIC_DISPATCH(deposit_block)(block, top, rows, left, out);
}

void finish_deposits() { hwy::FlushStream(); }

}  // namespace ochre::field
#endif
