// One step of the chaos game. Included once for plain numbers and the GPU, and once for each
// instruction set, so that all of them round in the same order.
template <class Real>
[[gnu::always_inline]] OCHRE_HOST_DEVICE inline BasicPoint<Real> affine_step(
    const BasicAffine<Real>& map, const BasicPoint<Real>& p) {
  return {map.a * p.x + (map.b * p.y + map.e), map.c * p.x + (map.d * p.y + map.f)};
}
