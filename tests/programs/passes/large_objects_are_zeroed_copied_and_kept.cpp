// Tables too large for constant memory, and large or packed objects behind a pointer of several spaces.
#include <cstdio>

struct Table {
    int values[20000];
    constexpr Table() : values() {
        for (int i = 0; i < 20000; i += 500) values[i] = i + 1;
    }
};
constexpr Table table;

struct Big { int values[600]; };
struct __attribute__((packed)) Packed { char tag; long wide; int *target; };
static Big shared_big;
static Packed shared_packed;

int main() {
    long sum = 0;
    for (int value : table.values) sum += value;
    Big mine;
    Big *bigs[] = {&mine, &shared_big};
    for (Big *big : bigs) {
        big->values[599] = 5;
        *big = Big{};
        big->values[7] = 1 + big->values[599];
    }
    bigs[0]->values[8] = 4;
    *bigs[1] = *bigs[0];
    int local = 3;
    Packed packed;
    Packed *packs[] = {&packed, &shared_packed};
    for (Packed *pack : packs) {
        pack->wide = sum << 20;
        pack->target = pack == &packed ? &shared_big.values[8] : &local;
    }
    printf("%ld %d %ld %d %d\n", sum, shared_big.values[7], shared_packed.wide, *packed.target, *shared_packed.target);
}
