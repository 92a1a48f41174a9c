// <cctype> agrees with the C locale on every character, and <cinttypes> names the right conversions.
#include <cctype>
#include <cinttypes>
#include <cstdio>
#include <stdbool.h>

int main() {
    int (*const tests[])(int) = {isalnum, isalpha, isblank, iscntrl, isdigit, isgraph,
                                 islower, isprint, ispunct, isspace, isupper, isxdigit};
    for (auto test : tests) {
        uint64_t hash = 0;
        for (int letter = EOF; letter < 256; letter++) hash = hash * 31 + (test(letter) != 0);
        printf("%016" PRIx64 "\n", hash);
    }
    int32_t sum = 0;
    for (int letter = EOF; letter < 256; letter++) sum += letter * (std::toupper(letter) - 2 * std::tolower(letter));
    printf("%" PRId32 " %" PRId64 "\n", sum, INT64_MIN);
}
