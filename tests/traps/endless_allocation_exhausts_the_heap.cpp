struct Page {
    explicit Page(Page *previous) : previous(previous) {}
    Page *previous;
    char text[1 << 20];
};

Page *last;

int main() {
    for (;;) last = new Page(last); // trap: heap
}
