// Carves a maze with union-find, then explores it with three frontiers behind one interface.
#include <cstdio>

constexpr int width = 11, height = 6, cells = width * height;

enum Wall : unsigned char { none = 0, east = 1 << 0, south = 1 << 1 };
constexpr Wall operator|(Wall a, Wall b) { return Wall(+a | +b); }
inline Wall &operator-=(Wall &walls, Wall gone) { return walls = Wall(walls & ~gone); }

struct Cell {
    Wall walls = east | south;
    Cell *leader = this;
    const Cell *came_from = nullptr;
    Cell &find() { return leader == this ? *this : *(leader = &leader->find()); }
};

struct Frontier {
    virtual ~Frontier() = 0;
    virtual void push(int cell) { items[last++] = cell; }
    virtual int pop() = 0;
    short items[cells];
    int last = 0;
};
Frontier::~Frontier() { printf(" (last=%d)\n", last); }

struct Queue : Frontier {
    int first = 0;
    int pop() override { return items[first++]; }
    ~Queue() override { printf(" breadth first"); }
};

struct Stack : Frontier {
    int pop() override { return items[--last]; }
    ~Stack() override { printf(" depth first"); }
};

struct Greedy : Stack {
    static int nearness(int cell) { return cell / width + cell % width; }
    void push(int cell) override {
        if (!last || nearness(items[last - 1]) <= nearness(cell)) return Frontier::push(cell);
        const int better = pop();
        push(cell);
        Stack::push(better);
    }
    ~Greedy() override { printf(" greedy"); }
};

struct Maze {
    Cell grid[cells];
    explicit Maze(unsigned long long seed) {
        for (int regions = cells; regions > 1;) {
            seed = seed * 2862933555777941757ULL + 3037000493;
            const int cell = (seed >> 33) % cells;
            const Wall wall = seed >> 63 ? east : south;
            if (wall == east ? cell % width == width - 1 : cell >= cells - width) continue;
            Cell &here = grid[cell].find(), &there = grid[cell + (wall == east ? 1 : width)].find();
            if (&here == &there && (seed >> 20) % 16) continue;
            regions -= &here != &there;
            here.leader = &there;
            grid[cell].walls -= wall;
        }
    }
    bool is_open(int from, int to) const {
        if (from > to) return is_open(to, from);
        return from >= 0 && !(grid[from].walls & (to - from == 1 ? east : south));
    }
    int length_to(const Cell *cell) const { return cell == grid ? 0 : 1 + length_to(cell->came_from); }
    void explore(Frontier *frontier) {
        for (auto &cell : grid) cell.came_from = &cell == grid ? grid : nullptr;
        static const int steps[] = {1, width, -1, -width};
        int expanded = 0;
        for (int cell = 0; cell != cells - 1; cell = frontier->pop(), ++expanded)
            for (int step : steps) {
                const int next = cell + step;
                if (!is_open(cell, next) || grid[next].came_from) continue;
                grid[next].came_from = grid + cell;
                frontier->push(next);
            }
        printf("route %d, expanded %d:", length_to(&grid[cells - 1]), expanded);
        delete frontier;
    }
};

int main() {
    Maze maze(77);
    for (int cell = 0; cell < cells; ++cell) {
        const Wall walls = maze.grid[cell].walls;
        printf("%c%c%s", walls & south ? '_' : ' ', walls & east ? '|' : '.', (cell + 1) % width ? "" : "\n");
    }
    maze.explore(new Queue);
    maze.explore(new Stack());
    maze.explore(new Greedy{});
}
