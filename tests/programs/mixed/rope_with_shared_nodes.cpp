// Immutable ropes share reference-counted nodes, which may be static, and slice without copying.
#include <cstddef>
#include <cstdio>
#include <cstring>

class Rope {
public:
    struct Node {
        static inline int alive;
        mutable int users = 0;
        const size_t length;
        explicit Node(size_t length) : length(length) { ++alive; }
        virtual ~Node() { --alive; }
        virtual char at(size_t index) const = 0;
        virtual Rope slice(size_t from, size_t to) const = 0;
    };
    Rope(const Node *node) : node(node) { ++node->users; }
    Rope(const char *text = "");
    Rope(const Rope &other) : Rope(other.node) {}
    Rope &operator=(const Rope &other) {
        Rope old(other);
        const Node *kept = node;
        node = old.node, old.node = kept;
        return *this;
    }
    ~Rope() {
        if (!--node->users) delete node;
    }
    const Node *operator->() const { return node; }
    Rope operator()(size_t from, size_t to) const {
        return from == to ? Rope() : to - from == node->length ? *this : node->slice(from, to);
    }

private:
    const Node *node;
};

namespace {
struct Piece : Rope::Node {
    const char *text;
    Piece(const char *text, size_t length) : Node(length), text(text) {}
    char at(size_t index) const override { return text[index]; }
    Rope slice(size_t from, size_t to) const override { return new Piece(text + from, to - from); }
};

const Piece *nothing() {
    static struct Pinned : Piece {
        Pinned() : Piece(nullptr, 0) { users = 1; }
        ~Pinned() override { printf("empty piece goes with %d user, %d alive\n", users, alive); }
    } empty;
    return &empty;
}

Rope operator+(const Rope &left, const Rope &right);

struct Join : Rope::Node {
    Rope left, right;
    Join(Rope left, Rope right) : Node(left->length + right->length), left(left), right(right) {}
    char at(size_t index) const override {
        return index < left->length ? left->at(index) : right->at(index - left->length);
    }
    Rope slice(size_t from, size_t to) const override {
        const size_t middle = left->length;
        if (to <= middle) return left(from, to);
        if (from >= middle) return right(from - middle, to - middle);
        return left(from, middle) + right(0, to - middle);
    }
};

struct Mirror : Rope::Node {
    Rope inner;
    explicit Mirror(const Rope &inner) : Node(inner->length), inner(inner) {}
    char at(size_t index) const override { return inner->at(length - 1 - index); }
    Rope slice(size_t from, size_t to) const override { return new Mirror(inner(length - to, length - from)); }
};

Rope operator+(const Rope &left, const Rope &right) {
    return !left->length ? right : !right->length ? left : new Join(left, right);
}

void show(const Rope &rope) {
    for (size_t i = 0; i < rope->length; ++i) putchar(rope->at(i));
    printf(" (%zu letters, %d nodes)\n", rope->length, Rope::Node::alive);
}
} // namespace

Rope::Rope(const char *text) : Rope(*text ? new Piece(text, strlen(text)) : nothing()) {}

int main() {
    char local[] = "stressed";
    Rope menu = Rope("no ") + new Mirror(local) + "" + " today";
    show(menu);
    local[0] = 'S';
    menu = menu(3, 11) + menu(2, 3) + menu(0, 2);
    show(menu = menu);
    Rope older = "a", newer = "ab";
    for (int i = 0; i < 55; ++i) {
        const Rope next = newer + older;
        older = newer, newer = next;
    }
    printf("%zu\n", newer->length);
    newer = older = newer(500'000'000'000, 500'000'000'030);
    show(newer);
}
