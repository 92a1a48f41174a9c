// Huffman coding: leaves in a global array, branches on the heap, and a bit stream on the stack.
#include <cstdint>
#include <cstdio>
#include <cstring>

class Bits {
    uint8_t bytes[96]{};
    unsigned written = 0, consumed = 0;

public:
    Bits &operator<<(bool bit) {
        bytes[written >> 3] |= bit << (~written & 7);
        return ++written, *this;
    }
    bool next() {
        const unsigned place = consumed++;
        return bytes[place / 8] >> (7 - place % 8) & 1;
    }
    explicit operator bool() const { return consumed < written; }
    void dump() const {
        printf("%u bits:", written);
        for (unsigned i = 0; i < 12; i++) printf(" %02x", bytes[i]);
        putchar('\n');
    }
};

struct Tree {
    unsigned weight = 0;
    struct Branch *parent = nullptr;
    virtual char decode(Bits &) const = 0;
    virtual int height() const { return 0; }
    virtual void release() {}
    void encode(Bits &bits) const;

protected:
    ~Tree() = default;
};

struct Leaf final : Tree {
    char decode(Bits &) const override;
} leaves[128];

char Leaf::decode(Bits &) const { return static_cast<char>(this - leaves); }

struct Branch final : Tree {
    Tree *child[2];
    Branch(Tree *zero, Tree *one) : child{zero, one} {
        for (Tree *tree : child) weight += tree->weight, tree->parent = this;
    }
    char decode(Bits &bits) const override { return child[bits.next()]->decode(bits); }
    int height() const override {
        const int zero = child[0]->height(), one = child[1]->height();
        return 1 + (zero > one ? zero : one);
    }
    void release() override {
        for (Tree *tree : child) tree->release();
        delete this;
    }
};

void Tree::encode(Bits &bits) const {
    if (!parent) return;
    parent->encode(bits);
    bits << (parent->child[1] == this);
}

static Tree *take_lightest(Tree **trees, int &count) {
    Tree **best = trees;
    for (Tree **tree = trees; tree != trees + count; ++tree)
        if ((*tree)->weight < (*best)->weight) best = tree;
    Tree *taken = *best;
    memmove(best, best + 1, (trees + --count - best) * sizeof *best);
    return taken;
}

static void round_trip(const char *text) {
    for (Leaf &leaf : leaves) leaf = Leaf();
    for (const char *letter = text; *letter; ++letter) leaves[+*letter].weight++;
    Tree *forest[128];
    int count = 0;
    for (Leaf &leaf : leaves)
        if (leaf.weight) forest[count++] = &leaf;
    while (count > 1) {
        Tree *merged = new Branch{take_lightest(forest, count), take_lightest(forest, count)};
        forest[count++] = merged;
    }
    Bits bits;
    for (size_t i = 0; i < strlen(text); ++i) leaves[+text[i]].encode(bits);
    bits.dump();
    char decoded[100], *end = decoded;
    while (bits) *end++ = forest[0]->decode(bits);
    *end = 0;
    printf("height %d, %s: %s\n", forest[0]->height(), strcmp(text, decoded) ? "BAD" : "same", decoded);
    forest[0]->release();
}

int main() {
    round_trip("abracadabra");
    round_trip("she sells sea shells by the sea shore");
    round_trip("aaaaaaaaaaaaaaaabbbbbbbbccccddef");
}
