// An array is copied whole by a capture and by a structured binding.
#include <cstdio>

const char *const names[2] = {"first", "second"};
int counts[2] = {3, 4};
int *const places[2] = {&counts[1], &counts[0]};
volatile int one = 1;

int main() {
    long local = 7;
    long *pair[2] = {&local, new long(8)};
    auto pick = [pair](int index) { return *pair[index]; };
    auto [left, right] = names;
    auto [high, low] = places;
    printf("%ld %ld %s %s %d %d\n", pick(one - 1), pick(one), left, right, *high, *low);
    delete pair[1];
}
