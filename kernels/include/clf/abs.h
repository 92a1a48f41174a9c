// The overloads of abs, which <cmath> and <cstdlib> both declare.
#pragma once

constexpr int abs(int value) {
    return value < 0 ? -value : value;
}

constexpr long abs(long value) {
    return value < 0 ? -value : value;
}

constexpr long long abs(long long value) {
    return value < 0 ? -value : value;
}

float abs(float value) __CLF_BUILTIN("fabs");
double abs(double value) __CLF_BUILTIN("fabs");
long double abs(long double value) __CLF_BUILTIN("fabs");

namespace std {
using ::abs;
}
