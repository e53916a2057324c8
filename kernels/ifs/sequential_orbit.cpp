#include "kernels/ifs/sequential_orbit.hpp"

#include "kernels/ifs/round_down.hpp"

namespace ochre::ifs {

SequentialOrbit::SequentialOrbit(const Orbit& orbit)
    : orbit_(orbit),
      uniforms_(start_generator(orbit.generator, orbit.choices, orbit.system.maps.size())),
      point_{orbit.system.start.x, orbit.system.start.y, 0} {
  const Uniforms run_in = start_generator({}, make_stream(orbit.choices.key, 0, "run-in"), 0);
  for (std::uint64_t left = 4 * orbit.dynamics.typical_memory(); left > 0;)
    left -= next(run_in, left).size();
  draws_are_symbols_ = orbit.generator.kind == Generator::Kind::de_bruijn;
}

std::span<const SequentialOrbit::Step> SequentialOrbit::next(const Uniforms& uniforms,
                                                             std::uint64_t count) {
  draws_.resize(std::min<std::uint64_t>(count, 1024));
  steps_.resize(draws_.size());
  uniforms(draws_);

  const PixelSystem& system = orbit_.system;
  const Chain& chain = orbit_.dynamics.chain();
  const auto symbols = static_cast<double>(system.maps.size());
  const auto follow = [&](auto point, const auto& maps, const auto& shadow) {
    const PixelFrame frame = system;
    std::size_t state = state_;
    for (std::size_t i = 0; i < draws_.size(); ++i) {
      const std::size_t map = draws_are_symbols_ ? static_cast<std::size_t>(draws_[i] * symbols)
                                                 : chain.next(state).choose(draws_[i]);
      state = chain.state_of(map);
      point = maps[map](point);
      steps_[i] = {frame.pixel(shadow(point)).value_or(CellLayout::outside), map};
    }
    state_ = state;
    return point;
  };
  with_rounding_down([&] {
    if (orbit_.dynamics.is_solid()) {
      point_ = follow(point_, system.spatial, [](const Vector& p) { return Point{p[0], p[1]}; });
    } else {
      const auto [x, y] = follow(Point{point_[0], point_[1]}, system.maps, std::identity{});
      point_ = {x, y, 0};
    }
  });
  return steps_;
}

}  // namespace ochre::ifs
