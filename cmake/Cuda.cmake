# Turns CUDA on if nvcc is found, and sets OCHRE_CUDA_SOURCE either way.

set(OCHRE_CUDA_SOURCE gpu/cuda_absent.cpp)
if(NOT OCHRE_CUDA)
  return()
endif()
include(CheckLanguage)
check_language(CUDA)
if(NOT CMAKE_CUDA_COMPILER)
  return()
endif()
execute_process(COMMAND ${CMAKE_CUDA_COMPILER} --version OUTPUT_VARIABLE nvcc_banner)
if(NOT nvcc_banner MATCHES "release ([0-9]+)" OR CMAKE_MATCH_1 LESS 12)
  message(WARNING "Building without the GPU, which needs nvcc 12 or later.")
  return()
endif()

# The driver compiles the first for any card from Turing on. The second is ready for an H100.
set(CMAKE_CUDA_ARCHITECTURES "75-virtual;90-real" CACHE STRING "The cards to compile for")
enable_language(CUDA)
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20) # CMake knows this only from 3.25.2.
set(OCHRE_CUDA_SOURCE gpu/cuda.cu)
# Named outright, so that a project without CUDA as a language can link the installed kernels.
find_package(CUDAToolkit REQUIRED)
set(CMAKE_CUDA_RUNTIME_LIBRARY None)
set(OCHRE_CUDA_RUNTIME CUDA::cudart_static)
string(APPEND OCHRE_LIBRARIES ", CUDA ${CMAKE_CUDA_COMPILER_VERSION}")
