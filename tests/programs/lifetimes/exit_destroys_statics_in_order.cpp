// exit skips automatic objects, then destroys thread_local and static ones, newest first.
#include <cstdio>
#include <cstdlib>

struct Named {
    const char* name;
    Named(const char* n) : name(n) { printf("+%s\n", name); }
    ~Named() { printf("-%s\n", name); }
};

static Named& lazy() {
    static Named instance("lazy");
    return instance;
}

struct Late {
    ~Late() { static Named during("made while exiting"); }
};

Late late;
Named first("first");
const char* borrowed = lazy().name;
const Named& extended = Named("extended");
Named row[2] = {"row0", "row1"};
thread_local Named mine("thread");
thread_local int length = printf("%s!\n", mine.name);

static int leave(int depth) {
    Named frame("frame");
    static const Named& kept = "kept";
    thread_local Named inner("inner thread");
    if (depth == 0) exit(0);
    return leave(depth - 1) + 1;
}

int main() {
    puts("main");
    printf("%d\n", length);
    leave(2);
    puts("not reached");
    return 1;
}
