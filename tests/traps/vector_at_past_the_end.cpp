#include <vector>

int main() {
    std::vector<int> cells(3);
    for (int index = 0;; index++) cells.at(index) = index; // trap: out_of_range
}
