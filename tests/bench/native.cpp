// Runs the workload named by -DWORKLOAD as ordinary C++ on OpenMP threads. Takes the numbers that
// time_kernel takes, and prints what it prints.

// A workload's headers come first, out of the reach of the macros below.
#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <omp.h>
#include <vector>

namespace native {
static size_t global_size[2];
static thread_local size_t global_id[2];
} // namespace native

inline size_t get_global_id(unsigned dimension) { return native::global_id[dimension]; }
inline size_t get_global_size(unsigned dimension) { return native::global_size[dimension]; }

#define kernel
#define global
#include WORKLOAD

// Threads take spans of a row: long enough to cost nothing, short enough to balance uneven work.
static double time_launch(int *out) {
    const size_t width = native::global_size[0], height = native::global_size[1];
    const size_t span = std::clamp<size_t>(width * height / 1024, 1, 1024);
    const double start = omp_get_wtime();
#pragma omp parallel for collapse(2) schedule(dynamic)
    for (size_t y = 0; y < height; ++y) {
        for (size_t first = 0; first < width; first += span) {
            native::global_id[1] = y;
            for (size_t x = first; x < std::min(first + span, width); ++x) {
                native::global_id[0] = x;
                test(out);
            }
        }
    }
    return omp_get_wtime() - start;
}

int main(int argc, char **argv) {
    if (argc != 5) {
        std::fprintf(stderr, "Usage: %s WIDTH HEIGHT OUT_COUNT REPEATS\n", argv[0]);
        return EXIT_FAILURE;
    }
    native::global_size[0] = std::atol(argv[1]);
    native::global_size[1] = std::atol(argv[2]);
    std::vector<int> out(std::atol(argv[3]));
#if HAS_SETUP
    setup(out.data());
#endif
    double best = DBL_MAX;
    for (int left = std::atoi(argv[4]); left > 0; --left)
        best = std::min(best, time_launch(out.data()));
    std::printf("%.6f\n", best);
    for (int value : out) std::printf("%d\n", value);
}
