// A variadic template stacks mixins; each overrides, calls down, and clones covariantly.
#include <cstdio>
#include <initializer_list>

enum Level : unsigned { debug, info, warning, error };

struct Message {
    Level level : 2;
    unsigned repeats : 6;
    const char *text;
};

struct Logger {
    virtual ~Logger() = default;
    virtual void write(Message message) { printf("%s x%u\n", message.text, message.repeats); }
    virtual Logger *clone() const = 0;
};

struct Statistics {
    int counts[4] = {};
    virtual int total() const { return counts[debug] + counts[info] + counts[warning] + counts[error]; }
};

template <class Base> struct Counted : Statistics, Base {
    void write(Message message) override {
        counts[message.level] += message.repeats;
        Base::write(message);
    }
};

template <class Base> struct Labelled : Base {
    static inline int sequence = 0;
    void write(Message message) override {
        printf("#%d %c ", ++sequence, "DIWE"[message.level]);
        this->Base::write(message);
    }
};

template <Level lowest> struct AtLeast {
    template <class Base> struct Mixin : Base {
        void write(Message message) override {
            if (message.level >= lowest) Base::write(message);
        }
    };
};

template <class Base> struct Merged : Base {
    Message held{};
    void flush() {
        if (held.repeats) Base::write(held);
    }
    void write(Message message) override {
        if (held.repeats && message.level == held.level && *message.text == *held.text) ++held.repeats;
        else flush(), held = message;
    }
    ~Merged() override { flush(); }
};

// Writing through `this` starts again at the outermost mixin.
template <class Base> struct Escalating : Base {
    void write(Message message) override {
        Base::write(message);
        if (message.repeats >= 2 && message.level != error)
            this->write({Level(message.level + 1), message.repeats - 1u, "escalated"});
    }
};

template <template <class> class... Mixins> struct Stacked { using type = Logger; };
template <template <class> class Outer, template <class> class... Inner> struct Stacked<Outer, Inner...> {
    using type = Outer<typename Stacked<Inner...>::type>;
};

template <template <class> class... Mixins> struct Built final : Stacked<Mixins...>::type {
    static constexpr auto layers = sizeof...(Mixins);
    Built *clone() const override { return new Built(*this); }
};

int main() {
    Built<Counted, Merged, AtLeast<info>::Mixin, Labelled> quiet;
    Built<Escalating, Labelled, Counted> nervous;
    Built<> plain;
    for (Logger *prototype : std::initializer_list<Logger *>{&quiet, &nervous, &plain}) {
        prototype->write({debug, 1, "boot"});
        Logger *logger = prototype->clone();
        for (Message message : {Message{info, 1, "ping"}, {info, 3, "ping"}, {debug, 2, "idle"}, {error, 63, "fire"}})
            logger->write(message);
        if (auto *statistics = dynamic_cast<Statistics *>(logger)) printf("counted %d\n", statistics->total());
        delete logger;
    }
    const auto *copy = quiet.clone();
    printf("%zu layers, %d counted, holding %s\n", copy->layers, copy->counts[debug], copy->held.text);
    delete copy;
}
