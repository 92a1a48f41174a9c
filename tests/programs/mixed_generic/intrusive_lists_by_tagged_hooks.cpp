// A cache entry is in a hash chain and a recency list at once, through two bases of one template.
#include <cstdio>

template <class Tag> struct Hook {
    Hook *previous = this, *next = this;
    Hook() = default;
    Hook(const Hook &) = delete;
    ~Hook() { unlink(); }
    void unlink() {
        previous->next = next, next->previous = previous;
        previous = next = this;
    }
};

template <class T, class Tag> class List {
    Hook<Tag> head;

public:
    struct Iterator {
        Hook<Tag> *hook;
        T &operator*() const { return static_cast<T &>(*hook); }
        Iterator &operator++() { return hook = hook->next, *this; }
        bool operator!=(Iterator other) const { return hook != other.hook; }
    };
    Iterator begin() { return {head.next}; }
    Iterator end() { return {&head}; }
    T *back() { return static_cast<T *>(head.previous == &head ? nullptr : head.previous); }
    void to_front(Hook<Tag> &hook) {
        hook.unlink();
        hook.previous = &head, hook.next = head.next;
        head.next = head.next->previous = &hook;
    }
};

template <class Key, class Value, int capacity, int buckets = capacity / 2 + 1> class Cache {
    struct Entry : Hook<struct ByHash>, Hook<struct ByAge> {
        Key key;
        Value value;
        Entry(Key key, Value value) : key(key), value(value) {}
    };
    List<Entry, ByHash> chains[buckets];
    List<Entry, ByAge> recency;
    int size = 0;
    virtual Value compute(Key) = 0;
    virtual unsigned hash(Key) const = 0;

public:
    struct { unsigned long hits : 20, misses : 20, evictions : 24; } counts = {};
    virtual ~Cache() {
        while (Entry *entry = recency.back()) delete entry;
    }
    Value operator[](Key key) {
        auto &chain = chains[hash(key) % buckets];
        for (Entry &entry : chain)
            if (entry.key == key) return ++counts.hits, recency.to_front(entry), entry.value;
        counts.misses++;
        Entry *entry = new Entry(key, compute(key));
        chain.to_front(*entry), recency.to_front(*entry);
        if (++size > capacity) delete recency.back(), --size, counts.evictions += 1;
        return entry->value;
    }
    template <class Visit> void report(Visit visit) {
        for (auto &entry : recency) visit(entry.key);
        printf("| %d hits, %d misses, %d evictions\n", int(counts.hits), int(counts.misses), int(counts.evictions));
    }
};

template <int capacity> struct Tribonacci : Cache<int, unsigned long long, capacity> {
    unsigned hash(int key) const override { return key * 7; }
    unsigned long long compute(int key) override {
        unsigned long long sum = key == 2;
        for (int back = 3; key > 2 && back; --back) sum += (*this)[key - back];
        return sum;
    }
};

struct Choice {
    int from, take;
    bool operator==(Choice other) const { return from == other.from && take == other.take; }
};

struct Binomials final : Cache<Choice, long, 6, 5> {
    unsigned hash(Choice key) const override { return key.from * 31 + key.take; }
    long compute(Choice key) override {
        if (key.take % key.from == 0) return 1;
        const long with = (*this)[{key.from - 1, key.take - 1}];
        return with + (*this)[{key.from - 1, key.take}];
    }
};

int main() {
    auto print = [](int key) { printf("%d ", key); };
    Tribonacci<5> roomy;
    printf("%llu: ", roomy[70]), roomy.report(print);
    Tribonacci<2> cramped;
    printf("%llu: ", cramped[14]), cramped.report(print);
    Binomials binomials;
    printf("%ld: ", binomials[{13, 5}]);
    binomials.report([](Choice key) { printf("%d/%d ", key.take, key.from); });
}
