// A local constant is one object for each call, however it is stored.
#include <cstdio>

struct Pair {
    int first, second;
};

int shared_addresses(int depth, const int *outer_table, const Pair *outer_pair) {
    const int table[20] = {1, 2, 3, 4};
    constexpr Pair pair = {5, 6};
    const char *const names[8] = {"zero", "one", "two", "three"};
    auto own_table = [&] { return table; };
    const char *const *name = names + depth;
    printf("%s %d %d\n", *name, outer_table ? outer_table[depth] : pair.second, own_table() == table);
    int count = (outer_table == table) + (outer_pair == &pair);
    return depth ? count + shared_addresses(depth - 1, table, &pair) : count;
}

int main() {
    printf("%d\n", shared_addresses(3, nullptr, nullptr));
}
