#include <cstdlib>

struct Setting {
    explicit Setting(int value) {
        if (value < 0) abort(); // trap: abort
    }
};

int offset = -1;
Setting setting(offset);

int main() {}
