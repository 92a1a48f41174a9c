// An in-memory file system: a hash table per directory, symbolic links, and a mount of static nodes.
#include <cstdint>
#include <cstdio>
#include <cstring>

struct Name {
    const char *text;
    size_t length;
    Name(const char *text) : Name(text, strlen(text)) {}
    constexpr Name(const char *text, size_t length) : text(text), length(length) {}
    bool operator==(const Name &other) const { return length == other.length && !memcmp(text, other.text, length); }
    uint32_t hash() const { return length ? (Name(text, length - 1).hash() ^ uint8_t(text[length - 1])) * 16777619u : 2166136261u; }
};

class Directory;

struct Node {
    Name name;
    Directory *parent = nullptr;
    Node *chained = nullptr;
    Node(Name name) : name(name) {}
    virtual ~Node() {}
    virtual Node *follow(int &) { return this; }
    virtual Node *child(Name) { return nullptr; }
    virtual long bytes() const { return 0; }
    virtual void unlink() { delete this; }
    Node *resolve(const char *path, int &hops);
    void print_path() const;
};

struct File : Node {
    long size;
    File(Name name, long size) : Node(name), size(size) {}
    long bytes() const override { return size; }
};

class Directory : public Node {
    Node *buckets[3]{};

public:
    using Node::Node;
    ~Directory() override {
        for (Node *&bucket : buckets)
            while (Node *node = bucket) bucket = node->chained, node->unlink();
    }
    Directory &operator<<(Node *node) {
        Node *&bucket = buckets[node->name.hash() % 3];
        node->parent = this, node->chained = bucket, bucket = node;
        return *this;
    }
    Node *child(Name wanted) override {
        if (wanted == "..") return parent ? parent : this;
        Node *node = buckets[wanted.hash() % 3];
        while (node && !(node->name == wanted)) node = node->chained;
        return node;
    }
    long bytes() const override {
        long total = 4096;
        for (const Node *node : buckets)
            for (; node; node = node->chained) total += node->bytes();
        return total;
    }
};

struct Link : Node {
    const char *target;
    Link(Name name, const char *target) : Node(name), target(target) {}
    Node *follow(int &hops) override { return ++hops > 8 ? nullptr : parent->resolve(target, hops); }
};

struct Counters : Node {
    Counters() : Node("proc") {}
    void unlink() override { puts("proc unmounted"); }
    Node *child(Name wanted) override {
        thread_local long reads = 0;
        static File file("reads", 0);
        file.size = ++reads;
        return wanted == file.name ? &file : nullptr;
    }
} proc;

Node *Node::resolve(const char *path, int &hops) {
    if (*path == '/') return parent ? parent->resolve(path, hops) : resolve(path + 1, hops);
    if (!*path) return this;
    const char *slash = strchr(path, '/');
    Node *next = child(slash ? Name(path, slash - path) : path);
    if (next) next = next->follow(hops);
    return next && slash ? next->resolve(slash + 1, hops) : next;
}

void Node::print_path() const {
    if (parent) parent->print_path(), putchar('/');
    printf("%.*s", static_cast<int>(name.length), name.text);
}

int main() {
    Directory root("");
    Directory *home = new Directory("home"), *photos = new Directory("photos");
    char generated[] = "img0img1img2";
    for (int i = 0; i < 3; i++) *photos << new File({generated + 4 * i, 4}, 3'000'000'000L << i);
    *home << photos << new Link("best", "photos/img2") << new Link("top", "/") << new Link("loop", "../home/loop");
    root << home << &proc << new Link("pics", "home/top/home/photos");
    const char *paths[] = {"/", "pics/../best", "home/loop", "/proc/reads", "pics/img3", "home/top/proc/reads", "pics/"};
    for (const char *path : paths) {
        int hops = 0;
        printf("%-22s", path);
        if (const Node *node = root.resolve(path, hops)) node->print_path(), printf(" %ld bytes", node->bytes());
        else printf("not found");
        printf(", %d links\n", hops);
    }
}
