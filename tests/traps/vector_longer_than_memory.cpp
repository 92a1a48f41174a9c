#include <vector>

int main() {
    std::vector<int> cells(3);
    cells.resize(cells.size() - 4); // trap: length_error
}
