// A spreadsheet whose const reads cache results, and find circular references with a scope guard.
#include <cstdio>

namespace sheet {
inline namespace v2 {
struct Address { unsigned char column, row; };
constexpr Address operator""_at(const char *text, decltype(sizeof 0)) {
    return {static_cast<unsigned char>(text[0] - 'A'), static_cast<unsigned char>(text[1] - '1')};
}
} // namespace v2

struct Result {
    enum class Fault : char { none = ' ', cycle = 'C', division = 'D' } fault = Fault::none;
    long value = 0;
    bool operator!() const { return fault != Fault::none; }
};

class Grid;
struct Formula {
    virtual ~Formula() = default;
    virtual auto compute(const Grid &) const -> Result = 0;
};

class Grid {
    struct Cell;
    Cell (*cells)[3];
    unsigned revision = 1;

public:
    mutable int computed = 0;
    Grid();
    ~Grid();
    void set(Address, const Formula *);
    Result operator[](Address) const;
};

struct Grid::Cell {
    const Formula *formula = nullptr;
    mutable Result cached;
    mutable unsigned revision = 0;
    mutable bool busy = false;
    ~Cell() { delete formula; }
};

Grid::Grid() : cells(new Cell[3][3]) {}
Grid::~Grid() { delete[] cells; }

void Grid::set(Address address, const Formula *formula) {
    const Formula *&slot = cells[address.row][address.column].formula;
    delete slot;
    slot = formula;
    ++revision;
}

Result Grid::operator[](Address address) const {
    const Cell &cell = cells[address.row][address.column];
    if (!cell.formula || cell.revision == revision) return cell.cached;
    if (cell.busy) return {Result::Fault::cycle};
    struct Busy {
        bool &flag;
        ~Busy() { flag = false; }
    } guard{cell.busy = true};
    ++computed;
    cell.cached = cell.formula->compute(*this);
    cell.revision = revision;
    return cell.cached;
}
} // namespace sheet

using namespace sheet;

struct Constant : Formula {
    long value;
    Constant(long value) : value(value) {}
    Result compute(const Grid &) const override { return {{Result::Fault::none}, value}; }
};

struct Sum : Formula {
    Address from, to;
    Sum(Address from, Address to) : from(from), to(to) {}
    Result compute(const Grid &grid) const override {
        Result total;
        for (Address at = from; at.row <= to.row; at.row++)
            for (at.column = from.column; at.column <= to.column; at.column++)
                if (Result part = grid[at]; !part) return part;
                else total.value += part.value;
        return total;
    }
};

struct Ratio : Sum {
    using Sum::Sum;
    Result compute(const Grid &grid) const override {
        Result top = grid[from], bottom = grid[to];
        if (!top || !bottom) return !top ? top : bottom;
        bottom.value ? void(top.value /= bottom.value) : void(top.fault = Result::Fault::division);
        return top;
    }
};

static void show(const Grid &grid) {
    for (unsigned char i = 0; i < 9; i++) {
        const Result result = grid[{(unsigned char)(i % 3), (unsigned char)(i / 3)}];
        printf("%5ld%c%s", result.value, static_cast<char>(result.fault), i % 3 == 2 ? "|\n" : "");
    }
    printf("computed %d\n", grid.computed);
}

int main() {
    Grid grid;
    grid.set("A1"_at, new Ratio("C3"_at, "B2"_at));
    grid.set("A2"_at, new Constant(-700));
    grid.set("B2"_at, new Constant(9));
    grid.set("C2"_at, new Sum("A2"_at, "B2"_at));
    grid.set("C3"_at, new Sum("A2"_at, "C2"_at));
    show(grid);
    grid.set("B2"_at, new Constant(0));
    show(grid);
    grid.set("A2"_at, new Sum("A1"_at, "C1"_at));
    show(grid);
}
