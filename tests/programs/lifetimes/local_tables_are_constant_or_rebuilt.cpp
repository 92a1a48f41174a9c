// A const local array is shared between calls only if nothing in it depends on the call.
#include <cstdio>

struct Entry { const char* name; const int* cell; mutable int uses; };
static int shared = 7;

static int look_up(int i, int bias) {
    const int fixed[16] = {3, 1, 4, 1, 5, 9, 2, 6};
    const int biased[16] = {3, 1, bias};
    const int* const cells[8] = {&shared, &bias, fixed + 5};
    const Entry entries[4] = {{"first", &shared, 1}, {"second", nullptr, 2}, {"third", &shared, 3}};
    const char* const names[8] = {"zero", "one", "two"};
    entries[i].uses += 10;
    printf("%s %s ", names[i], entries[i].name);
    return fixed[i] * 1000 + biased[i] * 100 + *cells[i] * 10 + entries[i].uses;
}

int main() {
    for (int call = 0; call < 6; call++) printf("%d\n", look_up(call % 3, call));
}
