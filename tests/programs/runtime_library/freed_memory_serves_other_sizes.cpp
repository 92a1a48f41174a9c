// Far more than the heap holds passes through it, in sizes that keep changing.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>

struct Link { Link* next; };

static long fill_and_free(size_t size, size_t total) {
    Link* head = nullptr;
    long count = 0;
    for (; count * size < total; count++) {
        Link* link = static_cast<Link*>(malloc(size));
        if (!link) return -1;
        link->next = head;
        head = link;
    }
    while (Link* link = head) {
        head = link->next;
        free(link);
    }
    return count;
}

int main() {
    long blocks = 0;
    for (size_t size = 48; size < 9000000; size += size / 4) blocks += fill_and_free(size, 12 << 20);
    printf("%ld\n", blocks);

    int misaligned = 0;
    for (size_t alignment = 16; alignment <= 65536; alignment *= 2) {
        void* odd = malloc(1);
        void* block = aligned_alloc(alignment, 3 * alignment);
        misaligned += reinterpret_cast<uintptr_t>(block) % alignment != 0;
        free(block);
        free(odd);
    }
    char* text = static_cast<char*>(calloc(5, 2));
    strcpy(text, "grows");
    for (size_t size = 20; size < 100000; size *= 3) text = static_cast<char*>(realloc(text, size));
    printf("%d %s %d\n", misaligned, text, text[9]);
    free(text);
}
