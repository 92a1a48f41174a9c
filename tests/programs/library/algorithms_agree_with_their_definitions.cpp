// Sorting, selection, heaps, merges and sets on many sizes and patterns, folded into checksums.
#include <algorithm>
#include <array>
#include <cstdio>
#include <functional>
#include <iterator>
#include <numeric>
#include <utility>

struct Item {
    int key, order;
    bool operator<(const Item &other) const { return key < other.key; }
};

unsigned state = 1;
int draw(int limit) { return (state = state * 1664525 + 1013904223) / 65536 % limit; }

unsigned sum;
void fold(long value) { sum = sum * 31 + unsigned(value); }
void fold(const Item *first, const Item *last, bool with_order) {
    for (; first != last; ++first) fold(first->key * 1000 + with_order * first->order);
}
void report(const char *name) { std::printf("%s %u\n", name, std::exchange(sum, 0)); }

constexpr int most = 300;
Item items[most], spare[2 * most];

template <class Action> void on_every_input(const char *name, Action action) {
    for (int size : {0, 1, 2, 3, 7, 16, 17, 18, 33, 100, most})
        for (int pattern = 0; pattern < 5; pattern++) {
            for (int i = 0; i < size; i++) {
                int keys[] = {draw(1000), draw(4), i, size - i, std::min(i, size - i)};
                items[i] = {keys[pattern], i};
            }
            action(items, items + (size ? draw(size) : 0), items + size);
        }
    report(name);
}

void show(const char *name, const int *first, const int *last) {
    std::printf("%s:", name);
    std::for_each(first, last, [](int value) { std::printf(" %d", value); });
    std::puts("");
}

// Decides each comparison so that a quicksort's pivots are as bad as they can be.
void sort_against_an_adversary() {
    static int values[2000], order[2000];
    const int undecided = 2000;
    int decided = 0, candidate = 0;
    long comparisons = 0;
    std::fill_n(values, 2000, undecided);
    std::iota(std::begin(order), std::end(order), 0);
    std::sort(std::begin(order), std::end(order), [&](int left, int right) {
        comparisons++;
        if (values[left] == undecided && values[right] == undecided)
            values[left == candidate ? left : right] = decided++;
        if (values[left] == undecided) candidate = left;
        else if (values[right] == undecided) candidate = right;
        return values[left] < values[right];
    });
    auto by_value = [](int left, int right) { return values[left] < values[right]; };
    std::printf("adversary %d %d\n", std::is_sorted(order, order + 2000, by_value), comparisons < 150000);
}

int main() {
    auto is_even = [](const Item &item) { return item.key % 2 == 0; };
    on_every_input("sort", [](Item *first, Item *, Item *last) {
        std::sort(first, last);
        fold(first, last, false);
    });
    on_every_input("stable_sort", [](Item *first, Item *, Item *last) {
        std::stable_sort(first, last);
        fold(first, last, true);
    });
    on_every_input("selection", [](Item *first, Item *middle, Item *last) {
        fold(spare, std::partial_sort_copy(first, last, spare, spare + (middle - first)), false);
        std::nth_element(first, middle, last);
        if (middle == last) return;
        fold(middle->key);
        fold(std::none_of(first, middle, [&](Item item) { return *middle < item; }));
        std::reverse(first, last);
        std::partial_sort(first, middle, last);
        fold(first, middle, false);
    });
    on_every_input("heap", [](Item *first, Item *middle, Item *last) {
        fold(std::is_heap_until(first, last) - first);
        std::make_heap(first, middle);
        while (middle != last) std::push_heap(first, ++middle);
        fold(first, last, false);
        std::sort_heap(first, last);
        fold(first, last, false);
    });
    on_every_input("rearrange", [&](Item *first, Item *middle, Item *last) {
        auto [least, greatest] = std::minmax_element(first, last);
        fold((least - first) * 1000 + (greatest - first));
        fold(std::rotate(first, middle, last) - first);
        fold(std::stable_partition(first, last, is_even) - first);
        fold(first, last, true);
        fold(std::partition(first, last, [](Item item) { return item.order % 3; }) - first);
        fold(first, last, true);
        last = std::unique(first, last, [](Item left, Item right) { return left.key == right.key; });
        fold(first, std::remove_if(first, last, is_even), true);
    });
    on_every_input("sets", [](Item *first, Item *middle, Item *last) {
        std::stable_sort(first, middle);
        std::stable_sort(middle, last);
        fold(spare, std::merge(first, middle, middle, last, spare), true);
        fold(spare, std::set_union(first, middle, middle, last, spare), true);
        fold(spare, std::set_intersection(first, middle, middle, last, spare), true);
        fold(spare, std::set_difference(first, middle, middle, last, spare), true);
        fold(spare, std::set_symmetric_difference(first, middle, middle, last, spare), true);
        fold(std::includes(first, middle, middle, last));
        std::inplace_merge(first, middle, last);
        fold(first, last, true);
        auto [low, high] = std::equal_range(first, last, Item{2, 0});
        fold((low - first) * 1000 + (high - first));
    });
    sort_against_an_adversary();

    std::array digits{1, 2, 2, 3, 1, 2, 2, 2, 5, 1};
    const int pattern[] = {1, 2}, *first = digits.data(), *last = first + digits.size();
    std::printf("search %td %td %td %td %td %td\n", std::search(first + 1, last, pattern, pattern + 2) - first,
                std::find_end(first, last, pattern, pattern + 2) - first, std::search_n(first, last, 3, 2) - first,
                std::adjacent_find(first, last) - first, std::is_sorted_until(first, last) - first,
                std::find(digits.rbegin(), digits.rend(), 3).base() - first);
    int out[10];
    show("unique_copy", out, std::unique_copy(first, last, out));
    show("replace_copy", out, std::replace_copy(first, last, out, 2, 0));
    show("inclusive_scan", out, std::inclusive_scan(first, last, out, std::multiplies<>(), 2));
    show("rotate_copy", out, std::rotate_copy(first, first + 3, last, out));
    std::printf("permutation %d\n", std::is_permutation(first, last, out));
    int count = 1, order[] = {1, 2, 2, 3, 4};
    while (std::next_permutation(order, order + 5)) count++;
    std::prev_permutation(order, order + 5);
    show(count == 60 ? "all 60" : "not 60", order, order + 5);
    static_assert(std::max({3, 9, 4}) == 9 && std::minmax(5, 2).first == 2 && std::lcm(-4, 6) == 12);
    std::printf("%d %d\n", std::transform_reduce(first, last, first, 0), std::reduce(first, last));
}
