// A left-leaning red-black map with a bit-field colour, any comparator, and move-only values.
#include <cstdio>
#include <cstring>
#include <initializer_list>

template <class T> T &&move(T &value) { return static_cast<T &&>(value); }

template <class T> class Unique {
    T *owned;

public:
    Unique(T *owned = nullptr) : owned(owned) {}
    template <class U> Unique(Unique<U> &&other) : owned(other.release()) {}
    Unique(Unique &&other) : owned(other.release()) {}
    Unique &operator=(Unique &&other) {
        T *incoming = other.release();
        delete owned;
        return owned = incoming, *this;
    }
    ~Unique() { delete owned; }
    T *release() { return [old = owned, this] { return owned = nullptr, old; }(); }
    T *operator->() const { return owned; }
    explicit operator bool() const { return owned; }
};

template <class T = void> struct Less {
    bool operator()(const T &a, const T &b) const { return a < b; }
};
template <> struct Less<const char *> {
    bool operator()(const char *a, const char *b) const { return strcmp(a, b) < 0; }
};

template <class Key, class Value, class Compare = Less<Key>> class Map : Compare {
    struct Node;
    using Link = Unique<Node>;
    struct Node {
        Key key;
        Value value{};
        Link left{}, right{};
        unsigned red : 1, visits : 3;
    };
    Link root;

    static bool is_red(const Link &link) { return link && link->red; }
    template <Link Node::*down, Link Node::*up> static void rotate(Link &top) {
        Link risen = move(top.operator->()->*up);
        top.operator->()->*up = move(risen.operator->()->*down);
        risen->red = top->red, top->red = true;
        risen.operator->()->*down = move(top);
        top = move(risen);
    }
    Value &find(Link &link, const Key &key);
    template <class Visit> static int walk(const Link &link, Visit &visit) {
        if (!link) return 0;
        const int black_height = walk(link->left, visit);
        visit(link->key, link->value, +link->visits);
        return walk(link->right, visit) == black_height ? black_height + !link->red : -99;
    }

public:
    Map(Compare compare = {}) : Compare(compare) {}
    Value &operator[](const Key &key) {
        Value &value = find(root, key);
        return root->red = false, value;
    }
    template <class Visit> void each(Visit &&visit) const { printf("| black height %d\n", walk(root, visit)); }
};

template <class Key, class Value, class Compare> Value &Map<Key, Value, Compare>::find(Link &link, const Key &key) {
    if (!link) link = new Node{key, {}, {}, {}, true, 0};
    const Compare &before = *this;
    link->visits++;
    Value &value = before(key, link->key) ? find(link->left, key) : before(link->key, key) ? find(link->right, key) : link->value;
    if (is_red(link->right) && !is_red(link->left)) rotate<&Node::left, &Node::right>(link);
    if (is_red(link->left) && is_red(link->left->left)) rotate<&Node::right, &Node::left>(link);
    if (is_red(link->left) && is_red(link->right)) link->red = !(link->left->red = link->right->red = 0);
    return value;
}

struct Animal {
    virtual ~Animal() = default;
    virtual int legs() const = 0;
};
template <int count> struct Legged : Animal {
    int legs() const override { return count; }
    ~Legged() override { printf("~%d ", count); }
};

int main() {
    int modulus = 17;
    auto by_residue = [&modulus](int a, int b) { return a % modulus > b % modulus; };
    Map<int, Map<char, int>, decltype(by_residue)> nested(by_residue);
    for (int i = 0; i < 60; ++i) nested[i * i]["xyz"[i % 3]] += i;
    nested.each([](int key, auto &inner, int visits) {
        printf("%d (%d): ", key, visits);
        inner.each([](auto... parts) { (printf("%d ", parts), ...); });
    });
    {
        Map<const char *, Unique<Animal>> zoo;
        char copy[] = "emu";
        for (auto name : {"yak", "emu", "cat"}) zoo[name] = Unique(new Legged<4>);
        zoo["ant"] = new Legged<6>, zoo[copy] = new Legged<2>;
        zoo.each([](const char *name, const Unique<Animal> &animal, int) { printf("%s:%d ", name, animal->legs()); });
    }
    puts("");
}
