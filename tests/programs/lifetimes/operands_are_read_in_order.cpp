// An operand that is sequenced first keeps its value when a later one changes what it read.
#include <cstdio>

static int counter = 1;
static int bump() { return counter += 10; }

struct Pair { int first, second; };
struct Sink {
    int id;
    Sink(int a, int b, int c) : id(a * 10000 + b * 100 + c) {}
    Sink& operator<<(int v) { printf("%d<<%d ", id, v); return *this; }
    Sink& operator+=(int v) { printf("%d+=%d ", id, v); return *this; }
    int show(int v) const { return id + v; }
};
struct Node { Node* next; long value; char tag; Node() {} };

static int twice(int v) { return 2 * v; }
static int thrice(int v) { return 3 * v; }

int main() {
    Pair pair{counter, bump()};
    Sink one{counter, bump(), counter}, two{0, 0, 2};
    printf("%d %d %d\n", pair.first, pair.second, one.id);

    int cells[4] = {1, 2, 3, 4}, others[4] = {5, 6, 7, 8};
    int* cursor = cells;
    printf("%d ", cursor[(cursor = others, 1)]);
    counter = 1;
    printf("%d ", counter << (bump() - 9));
    int index = 0;
    cells[index++] = index;
    cells[index] += index++;
    printf("%d %d %d\n", cells[0], cells[1], cells[2]);

    Sink* sink = &one;
    printf("%d\n", sink->show((sink = &two, 5)));
    *sink << (sink = &one, 1) << counter << bump();
    (bump(), *sink) += counter;
    int (*operation)(int) = twice;
    printf("%d\n", operation((operation = thrice, 7)));

    cells[0] = 0;
    int kept = cells[cells[0]] = 3;
    int& same = (cells[0] -= 2);
    printf("%d %d %d\n", kept, cells[3], same);

    Node a, b, c;
    a.next = &b, a.value = 1, a.tag = 'a';
    b.next = &c, b.value = 2, b.tag = 'b';
    c.next = nullptr, c.value = 3, c.tag = 'c';
    Node* head = &a;
    *head = *head->next;
    printf("%ld %c %d\n", a.value, a.tag, a.next == &c);
    void* self = &self;
    printf("%d\n", self == &self);
}
