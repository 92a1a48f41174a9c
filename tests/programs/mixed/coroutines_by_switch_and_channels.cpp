// Cooperative tasks resume by jumping into their loops, and form a prime sieve that grows as it runs.
#include <cstdio>

#define BEGIN switch (resume_at) { case 0:
#define WAIT_UNTIL(condition)  \
    do {                       \
        resume_at = __LINE__;  \
        [[fallthrough]];       \
    case __LINE__:             \
        if (!(condition)) return true; \
    } while (0)
#define END } return false

class Channel {
    int items[3];
    unsigned char head = 250, tail = 250;
    int read_at = 0, write_at = 0;

public:
    bool send(int item) {
        if (static_cast<unsigned char>(tail - head) == 3) return false;
        items[write_at++ % 3] = item;
        return ++tail, true;
    }
    bool receive(int &item) { return head != tail && (item = items[read_at++ % 3], ++head, true); }
};

struct Task {
    static Task *first, **last;
    Task *next = nullptr;
    int resume_at = 0;
    bool running = true;
    Channel out;
    Task() { *last = this, last = &next; }
    virtual ~Task() {}
    virtual bool step() = 0;
};
Task *Task::first, **Task::last = &first;

struct Counter : Task {
    int value, limit;
    explicit Counter(int limit) : limit(limit) {}
    bool step() override {
        BEGIN
        for (value = 2; value <= limit; ++value) WAIT_UNTIL(out.send(value));
        WAIT_UNTIL(out.send(0));
        END;
    }
};

struct Filter : Task {
    Channel &in;
    int prime = 0, candidate = 0, dropped = 0;
    Filter *successor = nullptr;
    explicit Filter(Channel &in) : in(in) {}
    ~Filter() override {
        delete successor;
        if (dropped) printf("%d dropped %d\n", prime, dropped);
    }
    bool step() override {
        BEGIN
        WAIT_UNTIL(in.receive(prime));
        if (!prime) break;
        printf("%d ", prime);
        successor = new Filter(out);
        do {
            WAIT_UNTIL(in.receive(candidate));
            if (candidate && candidate % prime == 0) {
                dropped++;
                continue;
            }
            WAIT_UNTIL(out.send(candidate));
        } while (candidate);
        END;
    }
};

static Counter counter(130);

int main() {
    Filter sieve(counter.out);
    int rounds = 0, switches = 0;
again:
    bool any = false;
    for (Task *task = Task::first; task; task = task->next)
        if (task->running) ++switches, any |= task->running = task->step();
    if (++rounds, any) goto again;
    printf("\n%d rounds, %d switches\n", rounds, switches);
}
