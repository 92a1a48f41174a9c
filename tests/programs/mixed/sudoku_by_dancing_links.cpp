// Exact cover with dancing links: headers are globals, the root is a local, and rows are on the heap.
#include <cstdio>

struct Column;
struct Link {
    Link *left = this, *right = this, *up = this, *down = this;
    Column *column = nullptr;
    short choice = -1;
    void join_row(Link &head) { left = head.left, right = &head, head.left = left->right = this; }
};

struct Column : Link {
    int size = 0;
    void add(Link &link) {
        link.column = this, link.down = this, link.up = up;
        up = up->down = &link;
        ++size;
    }
    void cover() {
        (right->left = left)->right = right;
        for (Link *row = down; row != this; row = row->down)
            for (Link *link = row->right; link != row; link = link->right)
                (link->down->up = link->up)->down = link->down, --link->column->size;
    }
    void uncover() {
        for (Link *row = up; row != this; row = row->up)
            for (Link *link = row->left; link != row; link = link->left)
                link->down->up = link->up->down = link, ++link->column->size;
        right->left = left->right = this;
    }
};

static Column columns[4][81];

struct Trail {
    const Trail *before;
    int choice;
};

struct Observer {
    int found = 0;
    virtual bool wants_more(const Trail *) { return ++found < 50; }
};

struct Printer : Observer {
    bool wants_more(const Trail *trail) override {
        char board[82] = {};
        for (; trail; trail = trail->before) board[trail->choice / 9] = '1' + trail->choice % 9;
        for (int band = 0; band < 3; ++band) printf("%.27s\n", board + 27 * band);
        return !++found;
    }
};

static bool search(Link &root, const Trail *trail, Observer &observer, long &visits) {
    if (root.right == &root) return observer.wants_more(trail);
    auto *best = static_cast<Column *>(root.right);
    for (Link *link = best; link != &root; link = link->right)
        if (auto &column = static_cast<Column &>(*link); column.size < best->size) best = &column;
    bool more = true;
    best->cover();
    for (Link *row = best->down; more && row != best; row = row->down, ++visits) {
        const Trail step{trail, row->choice};
        for (Link *link = row->right; link != row; link = link->right) link->column->cover();
        more = search(root, &step, observer, visits);
        for (Link *link = row->left; link != row; link = link->left) link->column->uncover();
    }
    best->uncover();
    return more;
}

static void solve(const char (&clues)[82], Observer &&observer) {
    Link root;
    for (auto &group : columns)
        for (Column &column : group) {
            column.up = column.down = &column, column.size = 0;
            column.join_row(root);
        }
    auto rows = new Link[729][4];
    for (short choice = 0; choice < 729; ++choice) {
        const int cell = choice / 9, digit = choice % 9, y = cell / 9, x = cell % 9;
        if (clues[cell] != '.' && clues[cell] != '1' + digit) continue;
        const int needs[] = {cell, y * 9 + digit, x * 9 + digit, (y / 3 * 3 + x / 3) * 9 + digit};
        for (int i = 0; i < 4; ++i) {
            rows[choice][i].choice = choice;
            if (i) rows[choice][i].join_row(*rows[choice]);
            columns[i][needs[i]].add(rows[choice][i]);
        }
    }
    long visits = 0;
    search(root, nullptr, observer, visits);
    printf("%d found in %ld visits\n", observer.found, visits);
    delete[] rows;
}

int main() {
    static const char clues[] = "1...5...9" ".5.7...2." "..9..34.." "2..5...9." ".6..9.2.4"
                                "8..2...6." "..56..9.." ".7...2.4." "9...4...8";
    solve(clues, Printer());
    solve(clues, Observer());
}
