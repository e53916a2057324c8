#include "kernels/field/signs.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/field/signs.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ochre::field::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

void pack(const float* values, int stride, int rows, std::uint16_t* bits) {
  const hn::CappedTag<float, lanes> tag;
  for (int row = 0; row < rows; ++row) {
    unsigned packed = 0;
    for (std::size_t first = 0; first < lanes; first += hn::Lanes(tag)) {
      std::array<std::uint8_t, 8> bytes{};
      hn::StoreMaskBits(tag, hn::LoadU(tag, values + row * stride + first) < hn::Zero(tag),
                        bytes.data());
      packed |= (bytes[0] | bytes[1] << 8U) << first;
    }
    bits[row] = static_cast<std::uint16_t>(packed);
  }
}

}  // namespace ochre::field::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ochre::field {

HWY_EXPORT(pack);

void pack_signs(const Rows<float>& values, int rows, std::uint16_t* bits) {
  HWY_DYNAMIC_DISPATCH(pack)(values.values, values.stride, rows, bits);
}

}  // namespace ochre::field
#endif
