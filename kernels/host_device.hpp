// Marks a function that the CPU and the GPU both run.
#pragma once

#ifdef __CUDACC__
#define OCHRE_HOST_DEVICE __host__ __device__
#else
#define OCHRE_HOST_DEVICE
#endif
