// A formatter checks its patterns at compile time and picks each argument's printer by detection.
#include <cstddef>
#include <cstdio>

template <size_t size> struct Text {
    char letters[size] = {};
    constexpr Text() = default;
    constexpr Text(const char (&literal)[size]) {
        for (size_t i = 0; i < size; ++i) letters[i] = literal[i];
    }
    template <size_t more> constexpr auto operator+(const char (&literal)[more]) const {
        Text<size + more - 1> joined;
        char *out = joined.letters;
        for (const char *in = letters; *in;) *out++ = *in++;
        for (char letter : literal) *out++ = letter;
        return joined;
    }
    constexpr size_t holes(size_t from = 0) const { return from == size ? 0 : (letters[from] == '%') + holes(from + 1); }
};

struct Writer {
    virtual void put(char letter) { putchar(letter); }
};
struct Shouting : Writer {
    void put(char letter) override { Writer::put(letter >= 'a' && letter <= 'z' ? letter - 32 : letter); }
};

template <bool, class = void> struct EnableIf {};
template <class T> struct EnableIf<true, T> { typedef T type; };
template <int level> struct Rank : Rank<level - 1> {};
template <> struct Rank<0> {};

template <class T> void write(Writer &, const T &);

template <class T> void show(Writer &out, const T &, Rank<0>) { out.put('?'); }
template <class T> auto show(Writer &out, const T &value, Rank<1>) -> decltype(void(value % 10)) {
    if (value < T()) out.put('-');
    const unsigned long magnitude = value < T() ? 0ul - value : value;
    if (magnitude > 9) write(out, magnitude / 10);
    out.put('0' + magnitude % 10);
}
template <class T> auto show(Writer &out, T *pointer, Rank<1>) -> decltype(void(*pointer)) {
    pointer ? out.put('&'), write(out, *pointer) : write(out, "null");
}
template <class T, size_t count, typename EnableIf<(sizeof(T) > 1), int>::type = 0>
void show(Writer &out, const T (&items)[count], Rank<2>) {
    for (auto &item : items) out.put(&item == items ? '[' : ','), write(out, item);
    out.put(']');
}
inline void show(Writer &out, const char *text, Rank<3>) {
    while (*text) out.put(*text++);
}
template <class T> auto show(Writer &out, const T &object, Rank<4>) -> decltype(object.describe(out)) { object.describe(out); }

template <class T> void write(Writer &out, const T &value) { show(out, value, Rank<4>()); }

struct Argument {
    const void *value;
    void (*print)(Writer &, const void *);
    template <class T> Argument(const T &value)
        : value(&value), print([](Writer &out, const void *erased) { write(out, *static_cast<const T *>(erased)); }) {}
};

template <class Pattern, class... Types> void format(Writer &&out, Pattern pattern, const Types &...values) {
    constexpr auto text = pattern();
    static_assert(text.holes() == sizeof...(values), "one argument for each hole");
    const Argument arguments[] = {values..., 0}, *next = arguments;
    for (char letter : text.letters)
        if (letter == '%') next->print(out, next->value), ++next;
        else if (letter) out.put(letter);
}
#define PATTERN(...) [] { return Text(__VA_ARGS__); }

struct Forward : Writer {
    Writer &target;
    explicit Forward(Writer &target) : target(target) {}
    void put(char letter) override { target.put(letter); }
};

struct Shape {
    virtual ~Shape() = default;
    virtual void describe(Writer &out) const { write(out, "dot"); }
};
struct Group : Shape {
    const Shape *parts[2];
    short offset = -32768;
    Group(const Shape *a, const Shape *b) : parts{a, b} {}
    void describe(Writer &out) const override { format(Forward(out), PATTERN("group% at %"), parts, offset); }
};

namespace money {
struct Euros { int cents; };
void show(Writer &out, Euros euros, Rank<3>) { format(Forward(out), PATTERN("% euros %"), euros.cents / 100, euros.cents % 100); }
} // namespace money

int main() {
    const int grid[2][3] = {{1, -20, 300}, {}};
    enum { seven = 7 } week = seven;
    const Shape dot;
    const Group *inner = new Group(&dot, nullptr);
    format(Writer(), PATTERN("no holes\n"));
    format(Writer(), PATTERN(Text("% and %") + ", % % %" + "\n"), grid, +week, 1.5, &grid[0][1], ~0ul);
    format(Shouting(), PATTERN("% costs %\n"), Group(inner, inner), money::Euros{1250});
    delete inner;
}
