// Formats may be chosen at run time, counted, and written to memory.
#include <cstdio>

template <class... Arguments> void report(const char* format, Arguments... arguments) {
    printf(format, arguments...);
    putchar('\n');
}

static const char* const heading = "[%s] 100%% of %d\n";
constexpr char footer[] = "end %u\n";

int main(int argc, char**) {
    printf(heading, "50%d", 3);
    printf(argc > 1 ? "many %d\n" : "one %d\n", argc);
    report("%d|%5u|%-6lx|%+hhd|%#o|%c|%.0d|", -1, 2u, 255ul, 200, 8, 'c', 0);
    report("%f %.0f %.0f %8.2f %e %g %g %G", 0.1f, 0.5, 1.5, -2.675, 1e-300, 100000.0, 1e6, 1e-5);
    report("%.30f %a %.1a %5f %+f", 1.0 / 3, 0.1, 1.96875f, 1 / 0.0, -0.0);
    report("%*d|%-*.*s|%p|%%", -4, 7, 6, 2, "abc", nullptr);
    printf("%.0f\n%.120f\n", 1e300, 0x1p-100);
    printf("%+u|%5s|%-5s|%p|%p\n", 3u, "ab", "cd", (void*)nullptr, (void*)0x1230);
    printf("%.99d\n%.40f\n", -1, 1.7e308);
    int count = printf("%s %5.1f\n", "counted", 2.25f);
    char buffer[8] = "-------";
    int needed = snprintf(buffer, sizeof buffer, "%d:%s", count, "truncated");
    printf("%s %d %d\n", buffer, needed, snprintf(nullptr, 0, "%ld", 1L << 40));
    sprintf(buffer, "%c%02x", buffer[1], 10);
    fprintf(stdout, "%s\n", buffer);
    fputs("plain ", stdout);
    int (*line)(const char*) = puts;
    line(buffer + 1);
    fflush(stdout);
    printf(footer, 4u);
}
