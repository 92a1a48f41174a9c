// Input and output streams share one virtual state, and take manipulators as function pointers.
#include <cstdio>

template <class Char> struct State {
    unsigned radix : 5, width : 4;
    bool failed : 1;
    Char fill;
    explicit State(Char fill = ' ') : radix(10), width(0), failed(false), fill(fill) {}
    virtual ~State() { printf("closed with fill '%c'\n", int(fill)); }
    explicit operator bool() const { return !failed; }
};

template <int radix, class Char> State<Char> &base(State<Char> &state) { return state.radix = radix, state; }
inline auto width(int columns) {
    return [columns](auto &state) { state.width = columns; };
}

template <class Char> class Output : public virtual State<Char> {
    virtual void put(Char) = 0;
    void digits(unsigned long value, int written) {
        if (value >= this->radix) digits(value / this->radix, written + 1);
        else while (written++ < this->width) put(this->fill);
        put("0123456789abcdef"[value % this->radix]);
    }

public:
    Output() : State<Char>('o') {}
    Output &operator<<(unsigned long value) { return digits(value, 1), this->width = 0, *this; }
    Output &operator<<(const char *text) { return *text ? put(*text), *this << text + 1 : *this; }
    Output &operator<<(State<Char> &(*manipulator)(State<Char> &)) { return manipulator(*this), *this; }
    template <class Manipulator, class = decltype(&Manipulator::template operator()<State<Char>>)>
    Output &operator<<(Manipulator manipulator) { return manipulator(*this), *this; }
};

template <class Char> class Input : public virtual State<Char> {
    using State<Char>::radix;
    virtual Char get() = 0;

public:
    Input() : State<Char>('i') {}
    template <class Number> Input &operator>>(Number &number) {
        Char letter = get();
        this->failed |= !letter;
        for (number = 0; letter > ' '; letter = get())
            number = number * radix + (letter >= 'a' ? letter - 'a' + 10 : letter - '0');
        return *this;
    }
};

template <class Char, int capacity> class Pipe final : public Input<Char>, public Output<Char> {
    Char ring[capacity];
    int head = 0, tail = 0;
    void put(Char letter) override { tail - head < capacity ? void(ring[tail++ % capacity] = letter) : void(this->failed = true); }
    Char get() override { return head < tail ? ring[head++ % capacity] : Char(); }

public:
    Pipe() : State<Char>('0') {}
};

struct Console : Output<char> {
    void put(char letter) override { putchar(letter); }
};

template <class Char> void describe(State<Char> *state, Output<char> &out) {
    out << (dynamic_cast<Input<Char> *>(state) ? "reads " : "") << (dynamic_cast<Output<Char> *>(state) ? "writes " : "")
        << (*state ? "good" : "failed") << "\n";
}

int main() {
    Console console;
    console << width(6) << 42 << base<2> << " " << 42 << base<16, char> << " " << ~0ul << base<10> << "\n";
    State<char16_t> *shared = new Pipe<char16_t, 16>;
    auto &writer = dynamic_cast<Output<char16_t> &>(*shared);
    auto &reader = dynamic_cast<Input<char16_t> &>(writer);
    writer << base<8> << width(5) << 64 << " " << 511 << " ";
    base<16>(reader);
    unsigned char narrow;
    long wide;
    reader >> wide >> narrow;
    console << wide << " " << narrow << "\n";
    describe(shared, console);
    writer << "much more than the ring can hold";
    describe<char16_t>(&reader, console);
    describe(&console, console);
    delete &writer;
}
