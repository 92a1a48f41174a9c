// <cstring>, <cstdlib> and GCC's bit built-ins give glibc's answers.
#include <cassert>
#include <climits>
#include <cstdint>
#include <cstdlib>
#include <stdio.h>
#include <string.h>

static int sign(int v) { return (v > 0) - (v < 0); }

int main() {
    char text[32] = "one two";
    strcat(text, " three");
    strncat(text, " four five", 5);
    memmove(text + 1, text, 7);
    memmove(text + 9, text + 10, 3);
    printf("%s %zu\n", text, std::size_t(strlen(text)));
    printf("%s|%s|%s|%zu %zu\n", strchr(text, 't'), strrchr(text, 'o'), strstr(text, "fo"), strspn(text, "on"), strcspn(text, "w"));
    printf("%d %d %d %d\n", sign(strcmp("abc", text)), sign(strncmp(text, "oonx", 3)), sign(memcmp("\x80", "\x01", 1)), !strchr(text, 'z'));
    memset(text, '=', 3);
    strncpy(text + 3, "x", 4);
    printf("%s %d\n", text, text[6]);

    float real = 1.5f;
    uint32_t bits;
    memcpy(&bits, &real, sizeof bits);
    assert(bits != 0 && "a set float");
    printf("%x %d %d %d %d %d\n", bits, __builtin_clz(bits), __builtin_ctz(bits), __builtin_popcountll(bits * 3ull << 20), __builtin_ffs(bits), __builtin_parity(bits));
    printf("%x %lx %ld\n", __builtin_bswap32(bits), __builtin_bswap64(bits), __builtin_expect(bits > 1, 1));
    static_assert(__builtin_popcount(255) == 8 && INT64_MIN == LONG_MIN && UINT32_MAX == UINT_MAX);
    printf("%d %ld %d %d %d\n", std::abs(-3), std::labs(-4L), std::div(-7, 2).quot, div(-7, 2).rem, atoi(" -42x"));
    srand(5);
    int first = rand(), second = rand();
    srand(5);
    printf("%d %d\n", rand() == first, first != second && first >= 0);
}
