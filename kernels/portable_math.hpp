// Elementary functions that give the same bits on every platform.
//
// The C library's differ in the last bit from one CPU to another, and an orbit amplifies that.
// These use only correctly rounded arithmetic. They are accurate to a few units in the last place,
// and too slow for inner loops.
#pragma once

namespace ochre::portable {

/// Natural logarithm of a positive finite number.
double log(double x);

double exp(double x);

/// `base` to the power `exponent`, for base >= 0. Zero to the power zero is 1.
double pow(double base, double exponent);

struct Rotation {
  double cos;
  double sin;
};

/// Cosine and sine of an angle in degrees. Multiples of 90 are exact.
Rotation rotation(double degrees);

}  // namespace ochre::portable
