// Class-specific, placement, aligned and replaced allocation functions are chosen and paired rightly.
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <new>

struct Pooled {
    int v = 1;
    static void* operator new(size_t size) { printf("new %zu ", size); return malloc(size); }
    static void* operator new(size_t size, int tag) { printf("tag %d ", tag); return malloc(size); }
    static void operator delete(void* p, size_t size) { printf("delete %zu ", size); free(p); }
};
struct Refusing {
    Refusing() { printf("never "); }
    static void* operator new(size_t) noexcept { return nullptr; }
};
struct Shape {
    virtual ~Shape() { printf("~Shape "); }
};
struct Own : Shape {
    void* operator new(size_t size) { return ::operator new(size); }
    void operator delete(void* p) { printf("own "); ::operator delete(p); }
};
struct alignas(64) Wide { char c = 'w'; };

int main() {
    delete new Pooled;
    delete new (7) Pooled();
    ::delete ::new Pooled;
    printf("%d\n", new Refusing == nullptr);
    Shape* shape = new Own;
    delete shape;
    Wide* wide = new Wide[3];
    printf("%d %c\n", int(uintptr_t(wide) % 64), wide[2].c);
    delete[] wide;
    typedef int Triple[3];
    int* triple = new Triple{1, 2};
    auto* deduced = new auto(2.5f);
    const int* fixed = new const int(4);
    int (**functions)(int) = new (int (*[2])(int))();
    printf("%d %.1f %d %d\n", triple[1] + triple[2], *deduced, *fixed, functions[1] == nullptr);
    delete[] triple;
    delete deduced;
    delete fixed;
    delete[] functions;
}
