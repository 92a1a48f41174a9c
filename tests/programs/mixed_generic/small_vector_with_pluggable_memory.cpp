// A small vector relocates elements by their traits and draws on virtual memory resources.
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <new>

struct Resource {
    virtual void *take(size_t size, size_t) { return malloc(size); }
    virtual void give(void *memory) { free(memory); }
} system_memory;

template <size_t size> class Arena : public virtual Resource {
    alignas(16) char bytes[size];
    size_t used = 1;

public:
    void *take(size_t wanted, size_t alignment) override {
        const size_t start = (used + alignment - 1) & -alignment;
        if (start + wanted > size) return Resource::take(wanted, alignment);
        return used = start + wanted, bytes + start;
    }
    void give(void *memory) override {
        if (uintptr_t(memory) - uintptr_t(bytes) >= size) Resource::give(memory);
    }
};

template <class Base> struct Audited : Base {
    int taken = 0, given = 0;
    void *take(size_t size, size_t alignment) override { return ++taken, Base::take(size, alignment); }
    void give(void *memory) override { ++given, Base::give(memory); }
    ~Audited() { printf("took %d, gave %d\n", taken, given); }
};

template <bool, class Yes, class No> struct Select { using type = Yes; };
template <class Yes, class No> struct Select<false, Yes, No> { using type = No; };

template <class T, unsigned inline_count = 2> class Vector {
    using Relocated = typename Select<noexcept(T(static_cast<T &&>(*(T *)nullptr))), T &&, const T &>::type;
    union { T inside[inline_count]; };
    T *items = inside;
    unsigned count : 16, capacity : 16;
    Resource *resource;

    void dispose() {
        for (T &item : *this) item.~T();
        if (items != inside) resource->give(items);
    }

public:
    explicit Vector(Resource &resource = system_memory) : count(0), capacity(inline_count), resource(&resource) {}
    Vector(std::initializer_list<T> initial) : Vector() {
        for (const T &item : initial) emplace(item);
    }
    Vector(const Vector &other) : Vector(*other.resource) {
        for (const T &item : other) emplace(item);
    }
    ~Vector() { dispose(); }
    T *begin() const { return items; }
    T *end() const { return items + count; }
    template <class... Arguments> T &emplace(Arguments &&...arguments) {
        T *target = count < capacity ? items : static_cast<T *>(resource->take((capacity *= 2) * sizeof(T), alignof(T)));
        new (target + count) T{static_cast<Arguments &&>(arguments)...};
        if (target != items) {
            for (unsigned i = 0; i < count; ++i) new (target + i) T(static_cast<Relocated>(items[i]));
            dispose();
            items = target;
        }
        return items[count++];
    }
};

template <bool safe> struct Tracked {
    static inline int copies, moves;
    int value;
    const Tracked *self = this;
    Tracked(int value) : value(value) {}
    Tracked(const Tracked &other) : value(other.get()) { ++copies; }
    Tracked(Tracked &&other) noexcept(safe) : value(other.get()) { ++moves; }
    virtual ~Tracked() { value = -1; }
    virtual int get() const { return self == this ? value : -999; }
};

template <bool safe> long sum(const Tracked<safe> &item) { return item.get(); }
inline long sum(char letter) { return letter - 'a'; }
template <class T, unsigned n> long sum(const Vector<T, n> &vector) {
    long total = 0;
    for (auto &item : vector) total = total * 2 + sum(item);
    return total;
}

template <bool safe> void exercise(Resource &&resource) {
    Vector<Vector<Tracked<safe>>, 1> rows(resource);
    for (int row = 1; row < 6; ++row) {
        auto &cells = rows.emplace(Vector<Tracked<safe>>(resource));
        cells.emplace(row);
        for (int i = 0; i < row; ++i) cells.emplace(*cells.begin()).value += i;
    }
    printf("sum %ld, %d copies, %d moves\n", sum(rows), Tracked<safe>::copies, Tracked<safe>::moves);
}

int main() {
    exercise<true>(Audited<Arena<600>>());
    exercise<false>(Audited<Resource>());
    printf("%ld\n", sum(Vector<Vector<char, 3>>{{'b', 'c'}, {'d', 'e', 'f', 'g'}, {'z'}}));
}
