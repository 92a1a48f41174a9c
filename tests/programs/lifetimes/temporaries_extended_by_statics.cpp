// References of every storage extend temporaries, also through members, branches and initializer lists.
#include <cstdio>
#include <initializer_list>

struct Loud {
    int value;
    Loud(int v) : value(v) { printf("+%d ", v); }
    Loud(const Loud& other) : value(other.value + 100) { printf("+%d ", value); }
    ~Loud() { printf("-%d ", value); }
};
struct Holder { const Loud& first; int&& second; };

const int& five = 5;
int&& changeable = 6;
std::initializer_list<int> listed = {1, 2, 3};
Holder outer{Loud(1), 7};
thread_local int own = 8;
thread_local int* own_address = &own;
thread_local const Loud& own_loud = 2;

static Loud spare(3);

static void choose(bool is_fresh) {
    const Loud& either = is_fresh ? static_cast<const Loud&>(Loud(4)) : spare;
    static const int& member = Loud(5).value;
    printf("[%d %d] ", either.value, member);
}

struct Guarded {
    Loud first{10}, second{11};
    bool is_quiet;
    explicit Guarded(bool quiet) : is_quiet(quiet && Loud(12).value) {}
    ~Guarded() {
        Loud local(13);
        if (is_quiet) return;
        printf("bye ");
    }
};

static int count(int& total) {
    struct Adder { int& to; ~Adder() { to += 10; } } adder{total};
    return total;
}

int main() {
    changeable += five;
    outer.second += listed.end()[-1];
    *own_address += own_loud.value;
    printf("\n%d %d %d %d\n", changeable, outer.first.value, outer.second, own);
    choose(true);
    choose(false);
    for (const Loud& each : {Loud(20), spare}) printf("(%d) ", each.value);
    {
        Holder inner{21, 22};
        auto& [a, b] = inner;
        Guarded grid[2][1] = {{Guarded(true)}, {Guarded(false)}};
        printf("\n%d %d\n", a.value, b);
    }
    int total = 1;
    int before = count(total);
    printf("\n%d %d\n", before, total);
}
