// Input is only declared.
#include <iostream>

int main() {
    int count;
    std::cin >> count; // error: operator>>
    return count;
}
