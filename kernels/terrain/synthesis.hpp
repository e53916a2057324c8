// Periodic Gaussian fields from the variances of their Fourier terms c_k:
// z(p) = sum of c_k e^(2 pi i k.p).
//
// The variances are even in each wavenumber, so only those from 0 to half the period are given.
#pragma once

#include <functional>
#include <span>

#include "kernels/random/stream.hpp"
#include "kernels/terrain/heights.hpp"

namespace ochre::terrain {

/// Sets E|c_k|² for one wavenumber along x, and each along y.
using TermVariances = std::function<void(int kx, std::span<float> by_ky)>;

/// The top left `size` of a field on `torus`.
Surface gaussian_surface(Size torus, Size size, const TermVariances& variances, Stream stream);
/// At the peak of `gaussian_surface`.
double gaussian_surface_memory(Size torus, Size size, int threads);

/// One whole period.
Profiles gaussian_profile(int period, std::span<const double> variances, Stream stream);
/// At the peak of `gaussian_profile`, with the variances.
double gaussian_profile_memory(int period);

}  // namespace ochre::terrain
