// The list of experiments.
#pragma once

#include <memory>

#include "harness/experiment/experiment.hpp"

namespace ochre {

std::unique_ptr<Experiment> make_ifs_convergence();
std::unique_ptr<Experiment> make_ifs_hits();
std::unique_ptr<Experiment> make_terrain();
std::unique_ptr<Experiment> make_noise_chaos();
std::unique_ptr<Experiment> make_field();
std::unique_ptr<Experiment> make_volume();
std::unique_ptr<Experiment> make_trace();
std::unique_ptr<Experiment> make_mesh();
std::unique_ptr<Experiment> make_likeness();
std::unique_ptr<Experiment> make_cracks();

inline Experiments all_experiments() {
  Experiments experiments;
  for (const auto make :
       {make_ifs_convergence, make_ifs_hits, make_terrain, make_noise_chaos, make_field,
        make_volume, make_trace, make_mesh, make_likeness, make_cracks})
    experiments.push_back(make());
  return experiments;
}

}  // namespace ochre
