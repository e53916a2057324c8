# Estimators, statistics and figures.
add_library(ochre_analysis
  convergence/convergence.cpp
  convergence/coverage.cpp
  convergence/hausdorff.cpp
  convergence/total_variation.cpp
  figures/contact_sheet.cpp
  figures/gnuplot_script.cpp
  figures/ticks.cpp
  hits/boxes.cpp
  hits/count_distribution.cpp
  hits/dimensions.cpp
  hits/growth.cpp
  hits/spectrum.cpp
  prediction/forecast.cpp
  prediction/lighting.cpp
  prediction/mass_spectrum.cpp
  prediction/optimize.cpp
  prediction/self_similar.cpp
  statistics/distributions.cpp
  statistics/line_fit.cpp
  statistics/location.cpp
  statistics/paired.cpp
  statistics/sample.cpp
  tone_map.cpp
)
target_link_libraries(ochre_analysis PUBLIC ochre_kernels PRIVATE Boost::headers fmt::fmt)
