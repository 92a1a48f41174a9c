// One negamax search plays two games. Each ply copies the position into its own frame's storage.
#include <cstddef>
#include <cstdio>
#include <new>

struct Position {
    virtual ~Position() { ++destroyed; }
    virtual int move_count() const = 0;
    virtual bool is_lost() const = 0;
    // Returns null if the move is illegal.
    virtual Position *play(int move, void *storage) const = 0;
    static long destroyed;
};
long Position::destroyed;

class Noughts : public Position {
    unsigned short mover, waiter;

public:
    explicit Noughts(unsigned mover = 0, unsigned waiter = 0) : mover(mover), waiter(waiter) {}
    int move_count() const override { return 9; }
    bool is_lost() const override {
        static constexpr unsigned short lines[] = {07, 070, 0700, 0111, 0222, 0444, 0421, 0b001'010'100};
        for (auto line : lines)
            if (!(line & ~waiter)) return true;
        return false;
    }
    Position *play(int move, void *storage) const override {
        return (mover | waiter) >> move & 1 ? nullptr : new (storage) Noughts(waiter, mover | 1 << move);
    }
};

class Nim : public Position {
    signed char heaps[3];

public:
    Nim(signed char a, signed char b, signed char c) : heaps{a, b, c} {}
    int move_count() const override { return 3 * 3; }
    bool is_lost() const override { return !(heaps[0] | heaps[1] | heaps[2]); }
    Position *play(int move, void *storage) const override {
        if (heaps[move / 3] <= move % 3) return nullptr;
        Nim *next = ::new (storage) Nim(*this);
        next->heaps[move / 3] -= move % 3 + 1;
        return next;
    }
};

class Slot {
    alignas(alignof(std::max_align_t)) unsigned char storage[32];
    Position *held;

public:
    Slot(const Position &from, int move) : held(from.play(move, storage)) {}
    Slot(const Slot &) = delete;
    ~Slot() {
        if (held) held->~Position();
    }
    explicit operator bool() const { return held; }
    const Position &operator*() const { return *held; }
};

struct Verdict {
    int score, move = -1;
};

static Verdict search(const Position &position, int depth = 0, int alpha = -99, int beta = 99) {
    if (position.is_lost()) return {depth - 20};
    Verdict best{0};
    for (int move = 0; move < position.move_count(); ++move) {
        if (Slot next{position, move}) {
            const int score = -search(*next, depth + 1, -beta, -alpha).score;
            if (best.move >= 0 && score <= best.score) continue;
            best = {score, move};
            if (score >= beta) break;
            if (score > alpha) alpha = score;
        }
    }
    return best;
}

static void play_out(const Position &position) {
    const auto [score, move] = search(position);
    if (move < 0) {
        printf("%s, %ld positions\n", score ? "won" : "drawn", Position::destroyed);
        return;
    }
    printf("%d(%+d) ", move, score);
    play_out(*Slot(position, move));
}

int main() {
    play_out(Noughts());
    play_out(Noughts(0001, 0002));
    play_out(Nim(2, 3, 4));
    play_out(Nim(1, 2, 3));
}
