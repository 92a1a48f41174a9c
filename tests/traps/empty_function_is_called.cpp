#include <functional>

int main() {
    std::function<int(int)> step = [](int value) { return value - 1; };
    auto taken = std::move(step);
    return step(taken(2)); // trap: bad_function_call
}
