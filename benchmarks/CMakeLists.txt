find_package(benchmark REQUIRED)

add_executable(ochre-benchmarks
  chaos.cpp
  chaos_baselines.cpp
  ifs.cpp
  ifs_baselines.cpp
  terrain.cpp
)
target_link_libraries(ochre-benchmarks PRIVATE ochre_analysis TBB::tbb benchmark::benchmark_main)
# Baselines are built as a user would first build them.
set_source_files_properties(chaos_baselines.cpp ifs_baselines.cpp PROPERTIES COMPILE_OPTIONS -O2)
