// A call may resume in an inner loop, a loop's condition or step, or after a label; cycles may nest
// and be entered at several members with different results.
#include <cstdio>

static int grid(int n) {
    int sum = 1;
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            if (j == 1) continue;
            sum += grid(n - 1) * (i + 1) + j;
            if (sum > 500) break;
        }
        if (i == 1) sum -= grid(n - 2);
    }
    return sum;
}

static int strides(int n) {
    int count = 0;
    for (int i = 0; n > 0 && i < 4 + strides(n - 1) % 2; i += 1 + strides(n - 1) % 2) count += i + 1;
    do count++;
    while (n > 0 && count < strides(n - 1));
    return count;
}

static int jumps(int n) {
    int kept = n * 2, turns = 0;
again:
    if (n > 0) turns += jumps(n - 1);
    if (++turns < 3) goto again;
    return turns + kept;
}

struct Span { double low, high; };
static void visit(int n, long &total);
static Span widen(int n) {
    long total = 0;
    if (n > 0) visit(n - 1, total);
    return {-0.5 * total, 1.0 * grid(n % 3) + n};
}
static void visit(int n, long &total) {
    alignas(32) char scratch[3] = {char(n), 2, 3};
    Span span = widen(n);
    total += long(span.high - span.low) + scratch[n % 3] + ((unsigned long)scratch % 32);
}

static int depth(int n) { return n ? depth(n - 1) % 9973 + 1 : 0; }

int main() {
    long total = 0;
    visit(5, total);
    printf("%d %d %d %ld %.1f %d\n", grid(4), strides(3), jumps(4), total, widen(4).low, depth(9000));
}
