// The methods at 256², against values from independent programs. Those are means over 200 fields,
// with standard errors on H of up to 0.005, which the spectrum's reach.

#include <memory>

#include "analysis/terrain/creases.hpp"
#include "analysis/terrain/radial_spectrum.hpp"
#include "analysis/terrain/variogram.hpp"
#include "kernels/terrain/exact.hpp"
#include "kernels/terrain/fourier.hpp"
#include "kernels/terrain/midpoint.hpp"
#include "kernels/terrain/steps.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/terrain.hpp"

namespace ochre::analysis {

TEST_CASE("each method has its known exponents, anisotropy and unevenness") {
  using namespace terrain;
  using std::make_shared;
  struct Row {
    const char* name;
    std::shared_ptr<Method> method;
    double by_variogram;
    double by_spectrum;
    double anisotropy;
    double centre_to_corner = NAN;
  };
  constexpr Size size{256, 256};
  const std::vector<Row> rows{
      {"exact", make_shared<Stein>(size, 0.5), 0.500, 0.504, 1.00, 1.00},
      {"1/F", make_shared<Fourier>(size, 0.5, Filter::one_over_f), 0.256, 0.003, 1.00, 0.98},
      {"unaliased", make_shared<Fourier>(size, 0.5, Filter::unaliased), 0.570, 0.507, 1.00, 0.98},
      {"aliased", make_shared<Fourier>(size, 0.5), 0.495, 0.501, 1.00, 0.99},
      {"steps", make_shared<StepSum>(size, 4000), 0.500, 0.507, 1.00, 1.00},
      {"one point", make_shared<StepSum>(size, 4000, LineRule::point_and_angle), 0.503, 0.497, 1.01,
       1.72},
      {"two points", make_shared<StepSum>(size, 4000, LineRule::two_points), 0.504, 0.496, 1.00,
       1.97},
      {"length", make_shared<Midpoint>(size, 1, Subdivision::midpoint), 0.855, 1.006, 0.68},
      {"root length", make_shared<Midpoint>(size, 0.5, Subdivision::midpoint), 0.475, 0.487, 0.76},
      {"diamond", make_shared<Midpoint>(size, 0.5, Subdivision::diamond_square), 0.435, 0.463,
       1.00}};

  for (const Row& row : rows) {
    Average by_variogram;
    Average by_spectrum;
    Average along_x;
    Average along_y;
    IncrementMap map(size, 1);
    for (int replicate = 0; replicate < 1000; ++replicate) {
      const Surface surface = sample_of(*row.method, replicate);
      const Variogram variogram(surface, {1, 8}, 1);
      by_variogram.add(variogram.fit().hurst.value);
      by_spectrum.add(RadialSpectrum(surface).fit().hurst.value);
      along_x.add(variogram.along(Variogram::along_x)[4]);
      along_y.add(variogram.along(Variogram::along_y)[4]);
      map.add(surface);
    }
    CAPTURE(row.name);
    CHECK_THAT(by_variogram.mean(), WithinAbs(row.by_variogram, 0.005));
    CHECK_THAT(by_spectrum.mean(), WithinAbs(row.by_spectrum, 0.015));
    CHECK_THAT(along_y.mean() / along_x.mean(), WithinAbs(row.anisotropy, 0.02));
    if (!std::isnan(row.centre_to_corner))
      CHECK_THAT(map.centre_to_corner(), WithinRel(row.centre_to_corner, 0.03));
  }
}

}  // namespace ochre::analysis
