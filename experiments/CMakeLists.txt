# Experiments see the declaration interface and the input readers, and none of the rest of the harness.
add_library(ochre_experiments
  cracks.cpp
  cracks/height_source.cpp
  cracks/povray.cpp
  cracks/retouches.cpp
  field.cpp
  ifs/entry.cpp
  ifs/flame.cpp
  ifs/fractint.cpp
  ifs/kinds.cpp
  ifs/setup.cpp
  ifs/system_kind.cpp
  ifs_convergence.cpp
  ifs_hits.cpp
  likeness.cpp
  mesh.cpp
  noise_chaos.cpp
  noise_chaos/exponents.cpp
  noise_chaos/model_parameters.cpp
  terrain.cpp
  terrain/recipe.cpp
  terrain/source.cpp
  terrain/variograms.cpp
  volume.cpp
  trace.cpp
)
target_link_libraries(ochre_experiments PUBLIC ochre_interface ochre_inputs ochre_formula
  PRIVATE Boost::headers fmt::fmt pugixml::pugixml)
