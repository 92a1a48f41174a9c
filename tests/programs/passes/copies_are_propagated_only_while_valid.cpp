// A variable stands for its value only until something that the value depends on changes.
#include <cstdio>

struct Link {
    Link *next;
    int value;
};
struct Pair {
    int a, b;
};

static int counter = 0;
static int bump() { return ++counter; }
static void exchange(int &x, int &y) { int t = x; x = y; y = t; }
static Pair flipped(Pair p) { return {p.b, p.a}; }
static int clamp(int v) { if (v < 0) return 0; if (v > 9) return 9; return v; }

static int through_loops(int n) {
    int source = n, sum = 0;
    for (int i = 0; i < 3; i++) {
        int copy = source;
        for (int j = 0; j < 2; j++) {
            sum = sum * 3 + copy;
            source++;
        }
    }
    int late = 1;
    for (int i = 0; i < 3; i++) {
        sum += late;
        late = 10;
    }
    return sum;
}

static int through_labels(int n) {
    int step = 1, total = 0;
again:
    total += step;
    step = 5;
    if (--n > 0) goto again;
    switch (total % 3) {
    case 0: step = 7; [[fallthrough]];
    case 1: total += step; step = 9; [[fallthrough]];
    default: total *= step;
    }
    return total;
}

int main() {
    int before = counter + 1;
    bump();
    int x = 1, y = 2;
    int sum = x + y * 10;
    exchange(x, y);
    printf("%d %d %d %d\n", before, sum, x, y);

    Pair p = {3, 4};
    Pair old = p;
    p = flipped(p);
    p.a += old.a;
    printf("%d %d %d %d\n", p.a, p.b, old.a, old.b);

    Link third = {nullptr, 3}, second = {&third, 2};
    Link walker = {&second, 1};
    walker = *walker.next;
    printf("%d %d\n", walker.value, walker.next->value);

    int cells[3] = {0, 1, 2};
    int index = 0;
    int &cell = cells[index];
    index = 2;
    int seen = cells[0];
    cell = 8;
    printf("%d %d %d\n", seen, cells[0], cells[index]);
    printf("%d %d %d\n", clamp(-x), clamp(bump()), clamp(sum));
    printf("%d %d %d %d\n", through_loops(2), through_labels(1), through_labels(2), through_labels(3));
}
