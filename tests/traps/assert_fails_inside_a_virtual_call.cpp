#include <cassert>

struct Gate {
    virtual int pass(int width) const { return width; }
};

struct NarrowGate : Gate {
    int pass(int width) const override {
        assert(width < 3); // trap: width
        return width;
    }
};

int main() {
    NarrowGate narrow;
    const Gate &gate = narrow;
    for (int width = 0;; ++width) gate.pass(width);
}
