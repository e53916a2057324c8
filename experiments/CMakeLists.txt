# Experiments see the declaration interface, and none of the rest of the harness.
add_library(ochre_experiments
  ifs_convergence.cpp
  ifs_hits.cpp
  ifs_kinds.cpp
  ifs_setup.cpp
)
target_link_libraries(ochre_experiments PUBLIC ochre_interface PRIVATE ochre_analysis fmt::fmt)
