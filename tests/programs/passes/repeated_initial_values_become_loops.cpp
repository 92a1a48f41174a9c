// A global far larger than constant memory starts with the right bytes, whatever its period.
#include <cstdio>

struct Odd {
    char tag = 'x';
    short pair[2] = {1, -2};
};
struct Pools {
    long count = 3;
    Odd first[40001];
    int sparse[30000] = {1, 2, 3};
    Odd second[9];
};
Pools pools;

int main() {
    long sum = pools.count;
    for (const Odd &odd : pools.first) sum += odd.tag + odd.pair[0] * 3 + odd.pair[1];
    for (const Odd &odd : pools.second) sum += odd.tag;
    for (int value : pools.sparse) sum += value;
    printf("%ld\n", sum);
}
