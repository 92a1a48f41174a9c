// Shared and weak ownership, deleters, bound calls and atomics.
#include <atomic>
#include <cstdio>
#include <functional>
#include <memory>

using namespace std;

struct Named {
    int id;
    virtual ~Named() { printf("end %d\n", id); }
};
struct Node : enable_shared_from_this<Node>, Named {
    shared_ptr<Node> child;
    weak_ptr<Node> parent;
    explicit Node(int number) { id = number; }
    void adopt(shared_ptr<Node> other) { (child = move(other))->parent = shared_from_this(); }
    int plus(int amount) const { return id + amount; }
};

struct Link {
    unique_ptr<Link> next;
};

void share() {
    auto root = make_shared<Node>(1);
    root->adopt(make_unique<Node>(2));
    weak_ptr<Named> watcher = root->child;
    shared_ptr<const int> id(root, &root->id);
    shared_ptr<Named> base = root;
    printf("%ld\n", root.use_count());
    printf("%d %d %d\n", dynamic_pointer_cast<Node>(base) == root,
           root->child->parent.lock()->id, nullptr != static_pointer_cast<Node>(watcher.lock()));
    root = nullptr;
    base.reset(new Node(3), [](Node *node) { puts("deleter"), delete node; });
    printf("%d %d\n", *id, watcher.expired());
    id.reset();
    printf("%d %d\n", watcher.expired(), bool(watcher.lock()));

    shared_ptr<int[]> numbers(new int[3]{4, 5, 6});
    shared_ptr<void> erased = make_shared<Node>(numbers[1]);
    auto announce = [](int *value) { printf("release %d\n", *value); };
    unique_ptr<int, decltype(announce)> guard(&numbers[2], announce);
    unique_ptr<Link> list(new Link{make_unique<Link>()});
    list = move(list->next);
    static_assert(sizeof guard == sizeof(int *) && !is_copy_constructible_v<decltype(list)>);
    printf("%d %d\n", list->next == nullptr, make_unique<int[]>(4)[3]);
}

int digits(int hundreds, int tens, int units) { return 100 * hundreds + 10 * tens + units; }

void call() {
    using namespace placeholders;
    Node node(7);
    int tens = 1;
    function<int(int, int)> bound = bind(digits, _2, cref(tens), bind(negate<>(), _1));
    tens = 5;
    function<int(const Node &, int)> method = &Node::plus;
    function deduced = [&](int value) { return tens += value; };
    function<void(int)> wrapped = ref(deduced);
    wrapped(1);
    printf("%d %d %d %d %d %d\n", bound(-3, 2), method(node, 1), bind(&Node::plus, &node, 2)(),
           mem_fn(&Node::id)(&node), invoke(&Node::plus, ref(node), 3), not_fn(less<>())(1, 2));
    function<int(int, int, int)> plain = digits;
    printf("%d %d %zu\n", (*plain.target<int (*)(int, int, int)>())(1, 2, 3), !plain.target<int>(), hash<int>()(-2));
    static_assert(is_invocable_r_v<long, decltype(&Node::id), shared_ptr<Node>> && !is_invocable_v<plus<>, Node &, int>);
}

struct Pixel {
    short x, y;
};
atomic<long> total{1L << 40};
atomic_flag is_taken = ATOMIC_FLAG_INIT;

void count() {
    atomic<unsigned char> wrapping(250);
    atomic<short> signed_half(-1);
    atomic<float> level(1.5f);
    atomic<Pixel> pixel({1, 2});
    int cells[4] = {5, 6, 7, 8};
    atomic<int *> cursor(cells);
    wrapping += 10, total -= 3, signed_half &= -2, cursor += 3;
    unsigned char four = 4;
    float seen = 0;
    while (!level.compare_exchange_weak(seen, seen * 2, memory_order_acq_rel, memory_order_relaxed)) {}
    bool was_taken = is_taken.test_and_set();
    printf("%d %ld %d %g %d %d %d %d\n", wrapping.compare_exchange_strong(four, 9), total.load(), --signed_half,
           level.load(), pixel.exchange({3, 4}).y, *--cursor, was_taken, is_taken.test_and_set());
}

int main() {
    share();
    call();
    count();
}
