// A regular expression matcher: nodes live on the heap, continuations on the stack of each call.
#include <cstdio>

struct Next {
    virtual const char *resume(const char *text) const { return text; }
};

struct Node {
    virtual ~Node() {}
    virtual const char *match(const char *text, const Next &next) const { return next.resume(text); }
};

struct Range final : Node {
    char low, high;
    Range(char low, char high) : low(low), high(high) {}
    const char *match(const char *text, const Next &next) const override {
        return *text >= low && *text <= high ? next.resume(text + 1) : nullptr;
    }
};

struct Binary : Node {
    const Node *left, *right;
    Binary(const Node *left, const Node *right = nullptr) : left(left), right(right) {}
    ~Binary() override { delete left, delete right; }
};

struct Then : Next {
    const Node &node;
    const Next &next;
    Then(const Node &node, const Next &next) : node(node), next(next) {}
    const char *resume(const char *text) const override { return node.match(text, next); }
};

struct Sequence : Binary {
    using Binary::Binary;
    const char *match(const char *text, const Next &next) const override {
        return left->match(text, Then(*right, next));
    }
};

struct Choice : Binary {
    using Binary::Binary;
    const char *match(const char *text, const Next &next) const override {
        if (auto end = left->match(text, next)) return end;
        return right->match(text, next);
    }
};

struct Star : Binary {
    using Binary::Binary;
    const char *match(const char *text, const Next &next) const override {
        struct IfAdvanced : Then {
            const char *start;
            IfAdvanced(const Then &then, const char *start) : Then(then), start(start) {}
            const char *resume(const char *now) const override {
                return now > start ? Then::resume(now) : nullptr;
            }
        } again({*this, next}, text);
        const char *end = left->match(text, again);
        return end ? end : next.resume(text);
    }
};

class Parser {
public:
    explicit Parser(const char *pattern) : cursor(pattern) {}
    const Node *choice() {
        const Node *node = sequence();
        return take('|') ? new Choice(node, choice()) : node;
    }

private:
    bool take(char wanted) { return *cursor == wanted && ++cursor; }
    const Node *sequence() {
        if (!*cursor || *cursor == '|' || *cursor == ')') return new Node;
        const Node *node = atom();
        if (take('*')) node = new Star(node);
        else if (take('?')) node = new Choice(node, new Node);
        return new Sequence(node, sequence());
    }
    const Node *atom() {
        switch (const char letter = *cursor++) {
        case '.': return new Range(1, 127);
        case '[': cursor += 4; return new Range(cursor[-4], cursor[-2]);
        case '(': {
            const Node *inner = choice();
            take(')');
            return inner;
        }
        default: return new Range(letter, letter);
        }
    }
    const char *cursor;
};

int main() {
    char typed[] = "x=3141e-3;";
    const struct { const char *pattern, *text; } trials[] = {
        {"a(b|c)*d", "xxabcbcdyy"},          {"(a*)*b", "aaaaac"},
        {"[0-9][0-9]*(e-?[0-9])?", typed},   {"(ab|a)(bc|c)?c", "abcc"},
        {"<.*>", "say <b>hi</b> now"},       {"colou?r|grey", "a grey colour"},
    };
    for (auto [pattern, text] : trials) {
        const Node *regex = Parser(pattern).choice();
        const char *start = text, *end;
        while (!(end = regex->match(start, Next())) && *start) ++start;
        if (end) printf("%-24s %td '%.*s'\n", pattern, start - text, int(end - start), start);
        else printf("%-24s no match\n", pattern);
        delete regex;
    }
}
