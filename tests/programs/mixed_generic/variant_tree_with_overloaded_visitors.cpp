// A variant built on tables of function pointers holds a recursive document, visited by overload sets.
#include <cstdio>
#include <initializer_list>
#include <new>

template <class T, class First, class... Rest> constexpr int index_of = 1 + index_of<T, Rest...>;
template <class T, class... Rest> constexpr int index_of<T, T, Rest...> = 0;

constexpr size_t largest(std::initializer_list<size_t> sizes) {
    size_t most = 0;
    for (size_t size : sizes) most = size > most ? size : most;
    return most;
}

template <class... Types> class Variant {
    alignas(Types...) unsigned char storage[largest({sizeof(Types)...})];
    unsigned char tag;

    template <class T, class Visitor> static auto call(const void *object, Visitor &visitor) {
        return visitor(*static_cast<const T *>(object));
    }

public:
    template <class T> Variant(const T &value) : tag(index_of<T, Types...>) { new (storage) T(value); }
    Variant(const Variant &other) : tag(other.tag) {
        other.visit([this](const auto &value) { new (storage) auto(value); });
    }
    ~Variant() {
        visit([](const auto &value) { destroy(value); });
    }
    template <class T> static void destroy(const T &value) { value.~T(); }
    template <class Visitor> auto visit(Visitor visitor) const {
        using Result = decltype((call<Types>(storage, visitor), ...));
        static constexpr Result (*table[])(const void *, Visitor &) = {&call<Types, Visitor>...};
        return table[tag](storage, visitor);
    }
};

template <class... Lambdas> struct Overloaded : Lambdas... { using Lambdas::operator()...; };
template <class... Lambdas> Overloaded(Lambdas...) -> Overloaded<Lambdas...>;

struct Plugin {
    virtual double amount() const { return 0.25; }
};
struct Doubler : Plugin {
    double amount() const override { return 2 * Plugin::amount(); }
};

struct List;
using Item = Variant<int, double, const char *, Doubler, List>;

struct List {
    static inline int cells = 0;
    Item *items;
    int count = 0;
    List(std::initializer_list<Item> initial);
    List(const List &other);
    ~List();
    const Item *begin() const { return items; }
    const Item *end() const;
    template <class Range> void fill(const Range &range);
};

template <class Range> void List::fill(const Range &range) {
    items = static_cast<Item *>(operator new((range.end() - range.begin()) * sizeof(Item)));
    for (const Item &item : range) new (items + count++) Item(item), ++cells;
}
const Item *List::end() const { return items + count; }
List::List(std::initializer_list<Item> initial) { fill(initial); }
List::List(const List &other) { fill(other); }
List::~List() {
    while (count) items[--count].~Item(), --cells;
    operator delete(items);
}

static double total(const Item &item) {
    return item.visit(Overloaded{
        [](const List &list) {
            double sum = 0;
            for (auto &inner : list) sum += total(inner);
            return sum;
        },
        [](const char *) { return 0.0; }, [](const Doubler &plugin) { return static_cast<const Plugin &>(plugin).amount(); },
        [](auto number) -> double { return number; }});
}

static void print(const Item &item) {
    item.visit(Overloaded{[](int value) { printf("%d ", value); }, [](double value) { printf("%.1f ", value); },
                          [](const char *text) { printf("'%s' ", text); }, [](const Plugin &) { printf("plugin "); },
                          [](const List &list) {
                              printf("[ ");
                              for (const Item &inner : list) print(inner);
                              printf("] ");
                          }});
}

int main() {
    {
        const List inner{2.5, +"two", Doubler()};
        const Item document = List{1, inner, List{List{7, 8}, inner}, -3};
        print(document);
        const double sum = total(Item(document));
        printf("= %.2f in %d cells\n", sum, List::cells);
    }
    printf("%d cells left\n", List::cells);
}
