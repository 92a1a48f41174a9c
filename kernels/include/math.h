// <cmath>, with its overloads in the global namespace too.
#pragma once

#include <cmath>

using std::acos, std::acosh, std::asin, std::asinh, std::atan, std::atan2, std::atanh, std::cbrt;
using std::ceil, std::copysign, std::cos, std::cosh, std::erf, std::erfc, std::exp, std::exp2;
using std::expm1, std::fabs, std::fdim, std::floor, std::fma, std::fmax, std::fmin, std::fmod;
using std::fpclassify, std::frexp, std::hypot, std::ilogb, std::isfinite, std::isgreater;
using std::isgreaterequal, std::isinf, std::isless, std::islessequal, std::islessgreater;
using std::isnan, std::isnormal, std::isunordered, std::ldexp, std::lgamma, std::llrint;
using std::llround, std::log, std::log10, std::log1p, std::log2, std::logb, std::lrint;
using std::lround, std::modf, std::nearbyint, std::nextafter, std::pow, std::remainder;
using std::remquo, std::rint, std::round, std::scalbn, std::signbit, std::sin, std::sinh;
using std::sqrt, std::tan, std::tanh, std::tgamma, std::trunc;
