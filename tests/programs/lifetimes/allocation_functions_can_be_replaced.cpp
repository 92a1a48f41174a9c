// new and delete call the program's own allocation functions with the sizes that g++ passes.
#include <cstdio>
#include <cstdlib>
#include <new>

static bool is_logging;

void* operator new(size_t size) {
    if (is_logging) printf("new %zu\n", size);
    return malloc(size);
}
void operator delete(void* block) noexcept {
    if (is_logging) puts("delete");
    free(block);
}

struct Base {
    virtual ~Base() { puts("~Base"); }
};
struct Padding { virtual void pad() {} long words[2] = {}; };
struct Pooled : Padding, Base {
    static void* operator new(size_t size) { printf("pool %d\n", size == sizeof(Pooled)); return malloc(size); }
    static void operator delete(void* block, size_t size) { printf("unpool %d\n", size == sizeof(Pooled)); free(block); }
};

struct Sized {
    int value;
    static void* operator new[](size_t size) { printf("array %zu\n", size); return malloc(size); }
    static void operator delete[](void* block, size_t size) { printf("unarray %zu\n", size); free(block); }
};

struct Note {
    Note() { puts("note"); }
    ~Note() { puts("~note"); }
};
struct Scarce {
    explicit Scarce(const Note&) { puts("built"); }
    static void* operator new(size_t size, bool has_room) noexcept { return has_room ? malloc(size) : nullptr; }
    static void operator delete(void* block) { free(block); }
};

int main() {
    is_logging = true;
    int* numbers = new int[5]{1, 2};
    printf("%d %d\n", numbers[1], numbers[4]);
    delete[] numbers;
    delete[] new Note[2];
    delete new (std::nothrow) short(3);

    Base* pooled = new Pooled;
    delete pooled;
    is_logging = false;
    pooled = ::new Pooled;
    is_logging = true;
    ::delete pooled;
    delete[] new Sized[3];
    for (int room = 0; room < 2; room++) {
        Scarce* scarce = new (room == 1) Scarce(Note());
        printf("%d\n", scarce != nullptr);
        delete scarce;
    }
    is_logging = false;
}
