// Noisy systems, and their exponents.
#pragma once

#include "analysis/chaos/lyapunov.hpp"

namespace ochre {

inline dynamics::Model model_of(const std::string& system, double sigma = 0) {
  dynamics::Model model(dynamics::system_named(system));
  model.sigma = sigma;
  return model;
}

inline dynamics::Model logistic(double r, double sigma) {
  dynamics::Model model = model_of("logistic", sigma);
  model.coefficients[0] = r;
  return model;
}

inline std::vector<analysis::OrbitSurvey> surveys_of(const dynamics::Model& model, int orbits,
                                                     std::int64_t steps_of_each,
                                                     int replicate = 0) {
  return analysis::survey(model.scheme, model.orbits(orbits, make_stream(1, replicate, "orbits")),
                          steps_of_each);
}

inline std::vector<analysis::Estimate> spectrum_of(const dynamics::Model& model,
                                                   std::int64_t steps) {
  return analysis::lyapunov_spectrum(model.scheme, surveys_of(model, 32, steps / 32));
}

}  // namespace ochre
