// An exchange's order book. Orders come from a pool with a free list, then from the heap when it is full.
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <new>

class Pool {
    union Block {
        Block *next;
        alignas(8) char bytes[48];
    } blocks[6];
    Block *free_list = nullptr;

public:
    int overflows = 0, outstanding = 0;
    Pool() {
        for (Block &block : blocks) block.next = free_list, free_list = &block;
    }
    void *take(std::size_t size) {
        ++outstanding;
        if (!free_list || size > sizeof(Block)) return ++overflows, ::operator new(size);
        Block *block = free_list;
        free_list = block->next;
        return block;
    }
    void give(void *memory) {
        --outstanding;
        const auto offset = reinterpret_cast<uintptr_t>(memory) - reinterpret_cast<uintptr_t>(blocks);
        if (offset >= sizeof blocks) return ::operator delete(memory);
        free_list = new (memory) Block{free_list};
    }
} pool;

enum Side : int8_t { sell = -1, buy = 1 };
constexpr Side operator!(Side side) { return Side(-side); }

struct Order {
    static void *operator new(std::size_t size) { return pool.take(size); }
    static void operator delete(void *memory) { pool.give(memory); }
    Order(Side side, int price, unsigned quantity) : side(side), price(price), quantity(quantity) {}
    virtual ~Order() = default;
    virtual bool accepts(int offered) const { return side * (price - offered) >= 0; }
    virtual bool may_rest() const { return true; }
    virtual bool replenish() { return false; }

    static inline uint16_t issued = 65530;
    const uint16_t id = issued++;
    Side side;
    int price;
    unsigned quantity;
    Order *behind = nullptr;
};

struct Market final : Order {
    Market(Side side, unsigned quantity) : Order(side, 0, quantity) {}
    bool accepts(int) const override { return true; }
    bool may_rest() const override { return false; }
};

struct Iceberg final : Order {
    Iceberg(Side side, int price, unsigned tip) : Order(side, price, tip), tip(tip) {}
    ~Iceberg() override { printf("iceberg %u leaves with %d refills\n", id, refills); }
    bool replenish() override { return refills && (--refills, quantity = tip); }
    unsigned tip;
    int refills = 2;
};

class Book {
    Order *bids = nullptr, *asks = nullptr;
    Order *&queue(Side side) { return side == buy ? bids : asks; }
    static void enqueue(Order *&place, Order *order) {
        if (place && order->side * (place->price - order->price) >= 0) return enqueue(place->behind, order);
        order->behind = place;
        place = order;
    }

public:
    long long turnover = 0;
    void submit(Order *order) {
        for (Order *&best = queue(!order->side); order->quantity && best && order->accepts(best->price);) {
            const unsigned traded = order->quantity < best->quantity ? order->quantity : best->quantity;
            turnover += 1LL * traded * best->price;
            order->quantity -= traded;
            if (best->quantity -= traded) break;
            Order *filled = best;
            best = best->behind;
            if (filled->replenish()) enqueue(best, filled);
            else delete filled;
        }
        if (!order->quantity && order->replenish()) submit(order);
        else if (order->quantity && order->may_rest()) enqueue(queue(order->side), order);
        else delete order;
    }
    ~Book() {
        for (Side side = buy; side; side = side == buy ? sell : Side{}) {
            printf("%s", side == buy ? "bids" : "asks");
            for (Order *order = queue(side); order; order = order->behind) printf(" %u@%d", order->quantity, order->price);
            puts("");
            while (Order *order = queue(side)) queue(side) = order->behind, delete order;
        }
    }
};

int main() {
    {
        Book book;
        uint32_t bits = 2024;
        for (int i = 0; i < 60; ++i) {
            bits ^= bits << 13, bits ^= bits >> 17, bits ^= bits << 5;
            const Side side = bits & 64 ? buy : sell;
            const int price = 100'000 + int(bits >> 8 & 15) - 2 * side;
            const unsigned size = (bits >> 20) % 9000 + 1;
            book.submit(i % 7 == 6 ? new Market(side, size)
                        : i % 11 == 3 ? new Iceberg(side, price, size / 3 + 1)
                                      : new Order(side, price, size));
        }
        printf("turnover %lld, %d resting\n", book.turnover, pool.outstanding);
    }
    printf("%d overflows, %d outstanding\n", pool.overflows, pool.outstanding);
}
