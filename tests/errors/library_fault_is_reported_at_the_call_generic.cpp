// An error deep inside an algorithm is reported where the program calls it.
#include <algorithm>

struct Unordered {
    int value;
};

int main() {
    Unordered items[3] = {};
    std::sort(items, items + 3); // error: Unordered
}
