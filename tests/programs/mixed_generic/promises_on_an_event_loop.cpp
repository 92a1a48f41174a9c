// Promises chain move-only lambdas of changing result types, and a timer queue resolves them.
#include <cstdio>

template <class T> T &&move(T &value) { return static_cast<T &&>(value); }

struct Job {
    Job *next = nullptr;
    int due = 0;
    virtual ~Job() = default;
    virtual void run() = 0;
};

struct Loop {
    static inline Job *jobs = nullptr;
    static inline int now = 0;
    template <class Function> static Job *wrap(Function function) {
        struct Wrapped : Job, Function {
            explicit Wrapped(Function &function) : Function(move(function)) {}
            void run() override { (*this)(); }
        };
        return new Wrapped(function);
    }
    static void post(Job *job, int delay, Job **place = &jobs) {
        if (*place && (*place)->due <= now + delay) return post(job, delay, &(*place)->next);
        job->due = now + delay, job->next = *place, *place = job;
    }
    static void drain() {
        while (Job *job = jobs) jobs = job->next, now = job->due, job->run(), delete job;
    }
};

template <class T> class Promise;
template <class T> struct Unwrapped { using type = T; static constexpr bool nested = false; };
template <class T> struct Unwrapped<Promise<T>> { using type = T; static constexpr bool nested = true; };

inline int states_alive;

template <class T> class Promise {
    struct State {
        T value{};
        Job *waiter = nullptr;
        unsigned users : 7, ready : 1;
    } *state = new State{{}, nullptr, 1, false};

public:
    Promise() { ++states_alive; }
    Promise(const Promise &other) : state(other.state) { ++state->users; }
    ~Promise() {
        if (!--state->users) delete state, --states_alive;
    }
    void resolve(T value) const {
        state->value = value, state->ready = true;
        if (state->waiter) Loop::post(state->waiter, 0);
    }
    template <class Function> void listen(Function function) const {
        Job *job = Loop::wrap([self = *this, function = move(function)]() mutable { function(self.state->value); });
        state->ready ? Loop::post(job, 0) : void(state->waiter = job);
    }
    template <class Function> auto then(Function function) const {
        using Result = Unwrapped<decltype(function(state->value))>;
        Promise<typename Result::type> next;
        listen([next, function = move(function)](T value) mutable {
            if constexpr (Result::nested) function(value).listen([next](auto inner) { next.resolve(inner); });
            else next.resolve(function(value));
        });
        return next;
    }
};

template <class T> Promise<T> after(int delay, T value) {
    Promise<T> promise;
    Loop::post(Loop::wrap([=] { promise.resolve(value); }), delay);
    return promise;
}

struct Ticket {
    const char *owner;
    explicit Ticket(const char *owner) : owner(owner) {}
    Ticket(Ticket &&other) : owner(other.owner) { other.owner = nullptr; }
    ~Ticket() {
        if (owner) printf("%3d: %s's ticket is returned\n", Loop::now, owner);
    }
};

static Promise<long> slow_fibonacci(int index) {
    if (index < 2) return after<long>(3, index);
    return slow_fibonacci(index - 1).then([other = slow_fibonacci(index - 2)](long first) {
        return other.then([first](long second) { return after(2, first + second); });
    });
}

int main() {
    slow_fibonacci(8).then([](long value) { return value / 4.0; }).listen([](auto value) { printf("%3d: %.2f\n", Loop::now, value); });
    after(7, "kettle")
        .then([ticket = Ticket("ann")](const char *what) { return printf("%3d: %s for %s\n", Loop::now, what, ticket.owner); })
        .then([](int printed) { return after(printed, char('A' + printed)); })
        .listen([ticket = Ticket("bo")](char grade) { printf("%3d: grade %c\n", Loop::now, grade); });
    printf("%d promises pending\n", states_alive);
    Loop::drain();
    printf("%d promises left\n", states_alive);
}
