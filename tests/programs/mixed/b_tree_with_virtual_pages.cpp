// A B+ tree whose leaves and inner pages are classes, with a chained iterator and a class allocator.
#include <cstddef>
#include <cstdio>
#include <cstdlib>

struct Page {
    static constexpr int order = 4;
    struct Split { int key; Page *right = nullptr; };
    static size_t live_pages;
    static void *operator new(size_t size) { return ++live_pages, malloc(size); }
    static void operator delete(void *memory) { --live_pages, free(memory); }

    int count = 0, keys[order + 1];
    virtual ~Page() {}
    virtual Split insert(int key) = 0;
    virtual const struct Leaf *leaf_for(int key) const = 0;
    virtual void print() const = 0;

    int rank(int key) const {
        int index = count;
        while (index && keys[index - 1] > key) --index;
        return index;
    }
    void place(int index, int key) {
        for (int i = count++; i > index; --i) keys[i] = keys[i - 1];
        index[keys] = key;
    }
};
size_t Page::live_pages = 0;

struct Leaf : Page {
    Leaf *next = nullptr;
    Split insert(int key) override {
        const int index = rank(key);
        if (!index || keys[index - 1] != key) place(index, key);
        if (count <= order) return {};
        Leaf *right = new Leaf;
        for (int i = count = order / 2; i <= order; ++i) right->place(right->count, keys[i]);
        right->next = next;
        return {*right->keys, next = right};
    }
    const Leaf *leaf_for(int) const override { return this; }
    void print() const override {
        for (int i = 0; i < count; ++i) printf(i ? " %d" : "%d", keys[i]);
    }
};

struct Inner : Page {
    Page *children[order + 2];
    explicit Inner(Page *first) : children{first} {}
    ~Inner() override {
        do delete children[count];
        while (count--);
    }
    void adopt(int index, Split split) {
        place(index, split.key);
        for (int i = count; i > index + 1; --i) children[i] = children[i - 1];
        children[index + 1] = split.right;
    }
    Split insert(int key) override {
        const int index = rank(key);
        if (const Split below = children[index]->insert(key); below.right) adopt(index, below);
        if (count <= order) return {};
        count = order / 2;
        Inner *right = new Inner(children[count + 1]);
        for (int i = count + 1; i <= order; ++i) right->adopt(right->count, {keys[i], children[i + 1]});
        return {keys[count], right};
    }
    const Leaf *leaf_for(int key) const override { return children[rank(key)]->leaf_for(key); }
    void print() const override {
        for (int i = 0; i <= count; ++i) putchar('('), children[i]->print(), putchar(')');
    }
};

struct Span {
    struct Limit { int key; };
    const Leaf *leaf;
    int index, last;
    Span begin() const { return *this; }
    Limit end() const { return {last}; }
    int operator*() const { return leaf->keys[index]; }
    void operator++() {
        if (++index == leaf->count) leaf = leaf->next, index = 0;
    }
    bool operator!=(Limit limit) const { return leaf && **this <= limit.key; }
};

static Span between(const Page &root, int low, int high) {
    const Leaf *leaf = root.leaf_for(low);
    Span span{leaf, leaf->rank(low - 1) - 1, high};
    ++span;
    return span;
}

int main() {
    Page *root = new Leaf;
    for (int i = 1; i <= 400; ++i) {
        if (auto split = root->insert(i * i * 7 % 503); split.right) {
            auto *taller = new Inner(root);
            taller->adopt(0, split);
            root = taller;
        }
        if (i == 5 || i == 24) root->print(), puts("");
    }
    for (int key : between(*root, 200, 240)) printf("%d ", key);
    long total = 0;
    for (int key : between(*root, -5, 9999)) total = total * 3 % 1000003 + key;
    printf("\ndigest %ld in %zu pages\n", total, Page::live_pages);
    delete root;
    printf("%zu pages left\n", Page::live_pages);
}
