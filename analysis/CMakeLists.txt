# Estimators and statistics.
add_library(ochre_analysis
  convergence/convergence.cpp
  convergence/coverage.cpp
  convergence/hausdorff.cpp
  convergence/total_variation.cpp
  statistics/sample.cpp
  tone_map.cpp
)
target_link_libraries(ochre_analysis PUBLIC ochre_kernels PRIVATE fmt::fmt)
