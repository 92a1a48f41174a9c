// Constants reach the device bit for bit, in code, in tables and in the initial values of globals.
#include <cfloat>
#include <climits>
#include <cmath>
#include <cstdio>
#include <cstring>

static unsigned bits(float value) { unsigned word; memcpy(&word, &value, sizeof word); return word; }
static unsigned long bits(double value) { unsigned long word; memcpy(&word, &value, sizeof word); return word; }

const float floats[] = {0.1f, -0.0f, FLT_MAX, FLT_MIN, 1e-45f, 16777216.0f, 1.0f / 3, INFINITY, -INFINITY};
double doubles[] = {0.1, DBL_MAX, DBL_MIN, 5e-324, 1e23, -2.5, 1.0 / 3};
const long longs[] = {LONG_MIN, LONG_MAX, INT_MIN, -1};
struct Mixed { char tag; short small; union { float real; unsigned whole; }; const char *text; bool flag; };
const Mixed mixed[] = {{'a', -2, {1.5f}, "x\0y", true}, {-100, 3, {-1.0f}, "\377?", false}};
char odd[11] = "abcdefghij";
thread_local short shorts[3] = {1, -2, 3};

int main() {
    for (float value : floats) printf("%08x ", bits(value));
    for (double value : doubles) printf("%016lx ", bits(value));
    for (long value : longs) printf("%ld ", value);
    for (const Mixed &m : mixed) printf("\n%d %d %x %d %d", m.tag, m.small, m.whole, m.text[0], m.flag);
    int least = INT_MIN;
    unsigned most = UINT_MAX;
    printf("\n%s %d %d %u %d\n", odd, shorts[1], least / 2, most >> 1, std::isnan(NAN));
    printf("%08x %08x %016lx\n", bits(123456.789f), bits(-1e-10f), bits(6.02214076e23));
}
