// An integer that travels as a pointer keeps its value, also beside real pointers and with no heap.
#include <cstdint>
#include <cstdio>

struct Slot {
    void *data;
    bool is_number;
};

static long value_of(const Slot &slot) {
    return slot.is_number ? (long)(intptr_t)slot.data : *static_cast<int *>(slot.data);
}

static const int *first_negative(const int *values, int count) {
    for (int i = 0; i < count; i++)
        if (values[i] < 0) return values + i;
    return nullptr;
}

int main() {
    int local = 7;
    Slot slots[] = {{(void *)42, true}, {&local, false}, {(void *)(intptr_t)-1, true}, {nullptr, true}};
    for (const Slot &slot : slots) printf("%ld ", value_of(slot));
    static const int table[] = {1, -2, 3};
    int stack[] = {4, 5, -6};
    const int *found[] = {first_negative(table, 3), first_negative(table, 1), first_negative(stack, 3),
                          first_negative(stack, 2), first_negative(nullptr, 0)};
    for (const int *pointer : found) printf("%d ", pointer ? *pointer : 0);
    printf("%d %ld\n", found[1] == found[3], found[2] - stack);
}
