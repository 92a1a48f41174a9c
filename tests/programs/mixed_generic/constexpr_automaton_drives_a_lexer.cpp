// A keyword trie is built at compile time; its actions are function pointers that make virtual tokens.
#include <cstdio>
#include <initializer_list>
#include <typeinfo>

struct Token {
    virtual ~Token() = default;
    virtual void print() const = 0;
};
struct Opens { virtual ~Opens() = default; };
struct Closes { virtual ~Closes() = default; };

template <char symbol, class... Roles> struct Keyword : Roles..., Token {
    void print() const override { putchar(symbol); }
};

struct Word : Token {
    const char *text;
    int length;
    Word(const char *text, int length) : text(text), length(length) {}
    void print() const override { printf("<%.*s>", length, text); }
};

using Factory = Token *(*)(const char *, int);
template <class T> Token *create(const char *, int) { return new T; }
template <> Token *create<Word>(const char *text, int length) { return new Word(text, length); }

struct Rule {
    const char *spelling;
    Factory factory;
};

template <int capacity> class Trie {
    struct State {
        unsigned char letter : 7;
        unsigned char child = 0, sibling = 0;
        Factory factory = create<Word>;
    } states[capacity]{};

    constexpr int step(int state, char letter) const {
        for (state = states[state].child; state && states[state].letter != letter;) state = states[state].sibling;
        return state;
    }
    constexpr State &insert(int state, const char *rest) {
        if (!*rest) return states[state];
        if (!step(state, *rest)) {
            states[used].letter = *rest;
            states[used].sibling = states[state].child;
            states[state].child = used++;
        }
        return insert(step(state, *rest), rest + 1);
    }

public:
    int used = 1;
    constexpr Trie(std::initializer_list<Rule> rules) {
        for (const auto &[spelling, factory] : rules) insert(0, spelling).factory = factory;
    }
    constexpr Factory find(const char *text, int length) const {
        int state = 0;
        while (length-- && (state = step(state, *text++))) {}
        return states[state].factory;
    }
};

using Else = Keyword<'|', Closes, Opens>;
constexpr std::initializer_list<Rule> rules = {
    {"if", create<Keyword<'?', Opens>>}, {"in", &create<Keyword<':'>>}, {"else", create<Else>},
    {"end", create<Keyword<';', Closes>>}, {"each", create<Keyword<'*', Opens>>},
    {"e", [](const char *, int) -> Token * { return new Word("2.718", 5); }},
};
constexpr Trie<Trie<99>(rules).used> keywords(rules);
static_assert(keywords.used == 13 && keywords.find("else", 4) == create<Else>);

static Token *next_token(const char *&text) {
    while (*text == ' ') ++text;
    const char *start = text;
    while (*text > ' ') ++text;
    return text == start ? nullptr : keywords.find(start, text - start)(start, text - start);
}

// Returns the token that closes the block.
static Token *block(const char *&text, int depth) {
    Token *token = next_token(text);
    for (; token && !dynamic_cast<Closes *>(token); delete token, token = next_token(text)) {
        token->print();
        while (Opens *opener = dynamic_cast<Opens *>(token)) {
            printf("%d(", depth);
            delete opener;
            token = block(text, depth + 1);
            printf(")%s", !token ? "!" : typeid(*token) == typeid(Else) ? " else " : "");
        }
    }
    return token;
}

int main() {
    for (const char *text : {"each x in els if iff e else if i end ends end end done", "if a else b", "a end b"}) {
        Token *stray = block(text, 1);
        puts(stray ? " stray" : "");
        delete stray;
    }
}
