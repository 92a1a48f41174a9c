// Parser combinators are closures; a rule erases one behind a virtual call so that grammars can recurse.
#include <cstdio>

struct Outcome {
    const char *rest;
    long value;
    constexpr explicit operator bool() const { return rest != nullptr; }
};

template <class Function> struct Parser : Function {
    using Function::operator();
    template <class Action> constexpr auto operator[](Action action) const;
};
template <class Function> Parser(Function) -> Parser<Function>;

template <class Function> template <class Action>
constexpr auto Parser<Function>::operator[](Action action) const {
    auto mapped = [*this, action](const char *text) {
        const Outcome outcome = (*this)(text);
        return outcome ? Outcome{outcome.rest, action(outcome.value)} : outcome;
    };
    return Parser<decltype(mapped)>{mapped};
}

template <char... wanted> constexpr Parser one_of{[](const char *text) {
    return Outcome{((*text == wanted) || ...) ? text + 1 : nullptr, *text};
}};

template <class A, class B> constexpr auto operator|(Parser<A> first, Parser<B> second) {
    return Parser{[=](const char *text) {
        const auto outcome = first(text);
        return outcome ? outcome : second(text);
    }};
}

template <class A, class B, class Combine> constexpr auto then(Parser<A> first, Parser<B> second, Combine combine) {
    return Parser{[=](const char *text) -> Outcome {
        if (const auto left = first(text))
            if (const auto right = second(left.rest)) return {right.rest, combine(left.value, right.value)};
        return {};
    }};
}
template <class A, class B> constexpr auto operator>>(Parser<A> a, Parser<B> b) { return then(a, b, [](long, long kept) { return kept; }); }
template <class A, class B> constexpr auto operator<<(Parser<A> a, Parser<B> b) { return then(a, b, [](long kept, long) { return kept; }); }

template <class First, class Next> constexpr auto fold(First first, Next next, long (*combine)(long, long)) {
    return Parser{[=](const char *text) {
        Outcome total = first(text);
        while (total) {
            auto [rest, value] = next(total.rest);
            if (!rest) break;
            total = {rest, combine(total.value, value)};
        }
        return total;
    }};
}

class Rule {
    struct Body {
        virtual ~Body() {}
        virtual Outcome parse(const char *) const = 0;
    } *body = nullptr;

public:
    ~Rule() { delete body; }
    template <class Function> void operator=(Parser<Function> parser) {
        struct Holder : Parser<Function>, Body {
            Holder(Parser<Function> parser) : Parser<Function>(parser) {}
            Outcome parse(const char *text) const override { return (*this)(text); }
        };
        body = new Holder(parser);
    }
    auto operator+() const {
        return Parser{[this](const char *text) { return body->parse(text); }};
    }
};

constexpr auto digit = one_of<'0', '1', '2', '3', '4', '5', '6', '7', '8', '9'>[([](long code) { return code - '0'; })];
constexpr auto number = fold(digit, digit, [](long high, long low) { return high * 10 + low; });
static_assert(number("407x").value == 407 && !number("x"));

int main() {
    const auto negate = [](long value) { return -value; };
    Rule sum, factor;
    factor = number | one_of<'(', '['> >> +sum << one_of<')', ']'> | (one_of<'-'> >> +factor)[negate];
    auto product = fold(+factor, one_of<'*'> >> +factor, [](auto a, auto b) { return a * b; });
    sum = fold(product, one_of<'+'> >> product | (one_of<'-'> >> product)[negate], [](long a, long b) { return a + b; });
    const char *inputs[] = {"12+3*4", "-(2-[7*--3])*100000*100000", "((((5))))-6-7", "2*(3+", "*"};
    for (const char *input : inputs) {
        if (const Outcome outcome = (+sum)(input)) printf("%s = %ld, leaving '%s'\n", input, outcome.value, outcome.rest);
        else printf("%s is not a sum\n", input);
    }
}
