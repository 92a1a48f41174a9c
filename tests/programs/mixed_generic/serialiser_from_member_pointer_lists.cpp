// Classes list their fields as member pointers; one template saves, loads and prints all of them.
#include <cstdio>
#include <cstring>

template <auto... members> struct Fields {};

struct Archive {
    virtual void scalar(void *bytes, int size, long value) = 0;
    virtual void bracket(char) {}
};

template <class...> using void_t = void;
template <class T, class = void> constexpr bool has_fields = false;
template <class T> constexpr bool has_fields<T, void_t<typename T::fields>> = true;

template <class T> struct Owned {
    T *pointer = nullptr;
    ~Owned() { delete pointer; }
};

template <class T> void transfer(Archive &, T &);
template <class T> void transfer(Archive &, Owned<T> &);

template <class T, unsigned long count> void transfer(Archive &archive, T (&items)[count]) {
    archive.bracket('[');
    for (T &item : items) transfer(archive, item);
    archive.bracket(']');
}

template <class T, auto... members> void transfer_fields(Archive &archive, T &object, Fields<members...>) {
    archive.bracket('{');
    (transfer(archive, object.*members), ...);
    archive.bracket('}');
}

template <class T> void transfer(Archive &archive, T &object) {
    if constexpr (has_fields<T>) transfer_fields(archive, object, typename T::fields{});
    else archive.scalar(&object, sizeof object, static_cast<long>(object));
}

template <class T> void transfer(Archive &archive, Owned<T> &owned) {
    bool present = owned.pointer;
    transfer(archive, present);
    if (present && !owned.pointer) owned.pointer = new T();
    if (present) transfer(archive, *owned.pointer);
}

struct Tape {
    unsigned char bytes[128], *cursor = bytes;
};

template <bool saving> struct Binary : private Tape, Archive {
    Binary() = default;
    explicit Binary(const Binary<!saving> &other) { memcpy(bytes, other.bytes, other.length()); }
    long length() const { return cursor - bytes; }
    void scalar(void *data, int size, long) override {
        saving ? memcpy(cursor, data, size) : memcpy(data, cursor, size);
        cursor += size;
    }
    friend struct Binary<!saving>;
};

struct Printer : Archive {
    void scalar(void *, int size, long value) override { printf("%ld:%d ", value, size); }
    void bracket(char mark) override { printf("%c ", mark); }
};

enum class Colour : short { red = -2, green = 700 };
struct Tagged { char tag; };
struct Weighted { double weight; };

struct Corner {
    signed char x, y;
    using fields = Fields<&Corner::y, &Corner::x>;
};

struct Region : Tagged, virtual Weighted {
    Colour colour;
    Corner corners[2];
    Owned<Region> halves[2];
    using fields = Fields<&Region::tag, &Region::weight, &Region::colour, &Region::corners, &Region::halves>;
};

static Region *subdivide(int depth, signed char side) {
    auto *region = new Region();
    region->tag = 'a' + depth, region->weight = side * 1e9;
    region->colour = depth % 2 ? Colour::red : Colour::green;
    region->corners[1] = {side, static_cast<signed char>(-side)};
    if (depth) region->halves[depth % 2].pointer = subdivide(depth - 1, side / 2);
    return region;
}

int main() {
    Owned<Region> original{subdivide(2, 100)}, restored;
    Binary<true> saver;
    transfer(saver, original);
    Binary<false> loader(saver);
    transfer(loader, restored);
    Printer printer;
    transfer(printer, restored);
    printf("\n%ld bytes saved, %ld loaded\n", saver.length(), loader.length());
}
