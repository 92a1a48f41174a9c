// The user's names may be keywords, types, macros or built-ins of OpenCL C, or clash with each other.
#include <cmath>
#include <cstdio>

struct float3 {
    int global, local, half, kernel, M_PI_F, bytes;
};
struct uint4 : float3 {
    int global;
    int constant() const { return global + float3::global; }
};
namespace one { int step(int uchar) { for (int i = 0; i < 2; i++) uchar += i; return uchar; } }
namespace two { int step(int ulong) { for (int i = 0; i < 3; i++) ulong *= 2; return ulong; } }
int convert_int(int clf_heap) { for (int clf_item = 0; clf_item < 2; clf_item++) clf_heap++; return clf_heap; }
int clf_init = 5, clf_pool[] = {1, 2};
int größe(int länge) { while (länge < 50) länge *= 3; return länge; }

int main() {
    uint4 pipe;
    pipe.float3::global = 1;
    pipe.global = 2;
    pipe.half = pipe.M_PI_F = pipe.bytes = 3;
    double sqrt = std::sqrt(double(clf_init + 11));
    int tmp = 1, tmp_2 = 2;
    {
        int outer = tmp;
        int tmp = outer + tmp_2;
        printf("%d\n", tmp);
    }
    goto restrict;
restrict:
    printf("%d %d %d %d\n", pipe.constant(), one::step(1), two::step(1), convert_int(clf_pool[1]));
    printf("%.1f %d %d ??= \"\\\t\n", std::sqrt(sqrt), größe(2), pipe.half + pipe.M_PI_F + pipe.bytes);
}
