// Every construction, move, assignment and destruction inside vector, optional, variant and tuple.
#include <cstdio>
#include <iterator>
#include <optional>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

__attribute__((noinline)) void note(char event, int id) { std::printf(" %c%d", event, id); }

template <bool MovesSafely> struct Traced {
    int id;
    Traced(int id = 0) : id(id) { note('+', id); }
    Traced(const Traced &other) : id(other.id) { note('c', id); }
    Traced(Traced &&other) noexcept(MovesSafely) : id(std::exchange(other.id, 0)) { note('m', id); }
    Traced &operator=(const Traced &other) { return note('C', id = other.id), *this; }
    Traced &operator=(Traced &&other) { return note('M', id = std::exchange(other.id, 0)), *this; }
    ~Traced() { note('-', id); }
};
using Safe = Traced<true>;

template <class T> void show(const std::vector<T> &items) {
    std::printf(" [");
    for (const T &item : items) std::printf(" %d", item.id);
    std::printf(" ] of %zu\n", items.capacity());
}

void use_vectors() {
    std::vector<Safe> items;
    for (int id = 1; id <= 3; id++) items.emplace_back(id);
    show(items);
    items.insert(items.begin(), items[2]), show(items);
    items.push_back(items[1]), show(items);
    items.insert(items.begin() + 1, Safe(7)), show(items);
    items.emplace(items.end() - 1, 8), show(items);
    items.erase(items.begin() + 1, items.begin() + 4), show(items);
    items.insert(items.begin(), 2, items.back()), show(items);
    items.resize(9), show(items);
    items.resize(2), items.shrink_to_fit(), show(items);
    std::vector<Safe> other(3, 5);
    items = other, show(items);
    other.pop_back();
    items = other, show(items);
    items = std::move(other), show(items);

    std::vector<Traced<false>> copied(2);
    copied.emplace_back(4), show(copied);
}

void use_plain_vectors() {
    std::vector numbers{1, 2, 3};
    numbers.reserve(12);
    numbers.insert(numbers.begin() + 2, {7, 8, 9});
    numbers.insert(numbers.end(), 7, 4);
    std::vector backwards(numbers.crbegin(), numbers.crend());
    std::copy(numbers.begin(), numbers.begin() + 2, std::inserter(backwards, ++backwards.begin()));
    std::fill_n(std::back_inserter(backwards), 2, 6);
    for (int number : backwards) std::printf("%d ", number);
    std::vector<std::vector<bool>> grid(2, std::vector<bool>(3));
    grid[1].flip();
    std::printf("%zu %d %d %d\n", numbers.capacity(), numbers < backwards, grid[0] < grid[1], bool(grid.at(1)[2]));
}

void use_sums() {
    std::optional<Safe> some(std::in_place, 1), none;
    none = some, some = 2, some.swap(none), none.reset(), some.swap(none);
    note('v', std::move(some).value_or(9).id);
    std::optional<int> number = 3;
    some = number, number = {};
    std::printf(" %d %d %d\n", number < 0, number == std::nullopt, std::optional(2L) > std::optional(1));

    std::variant<int, Safe, const char *> either = Safe(4), other = "text";
    other = either, either = 5, either.swap(other), other.emplace<1>(6);
    std::visit([](auto &left, auto &right) { note('s', sizeof left + sizeof right); }, either, other);
    std::printf(" %d %zu\n", std::get_if<int>(&either) == nullptr, std::variant<float, long>(1).index());

    std::tuple<Safe, int, Safe> triple(1, 2, 3);
    auto longer = std::tuple_cat(std::move(triple), std::make_pair('x', 4.5f));
    std::tie(std::ignore, std::get<int>(triple)) = std::pair(0, 8);
    std::printf(" %d %c\n", std::get<1>(triple), std::get<char>(longer));
}

struct Fixed {
    Fixed(int) {}
    Fixed(Fixed &&) = delete;
};
struct MoveOnly {
    MoveOnly(MoveOnly &&) noexcept {}
};
static_assert(std::is_trivially_copyable_v<std::optional<int>> && sizeof(std::optional<int>) == 8);
static_assert(std::is_trivially_copyable_v<std::variant<int, float>> && sizeof(std::variant<int, float>) == 8);
static_assert(!std::is_copy_constructible_v<std::optional<MoveOnly>> && !std::is_copy_assignable_v<std::optional<MoveOnly>>);
static_assert(std::is_nothrow_move_constructible_v<std::variant<int, MoveOnly>>);
static_assert(!std::is_move_constructible_v<std::optional<Fixed>> && !std::is_copy_constructible_v<std::tuple<MoveOnly>>);
static_assert(!std::is_copy_assignable_v<std::pair<const int, int>>);
static_assert(!std::is_convertible_v<std::pair<int, int>, std::pair<std::vector<int>, int>>);
static_assert(*std::optional(3) == 3 && std::get<1>(std::variant<int, char>('a')) == 'a');
static_assert(std::visit([](auto value) { return int(value); }, std::variant<int, char>('a')) == 'a');
static_assert(std::variant<bool, const void *>("text").index() == 1);
static_assert(std::tuple(1, 2) < std::tuple(1, 2.5) && std::tuple<>() == std::tuple<>());

int main() {
    use_vectors();
    std::puts("");
    use_plain_vectors();
    use_sums();
    std::puts("");
}
