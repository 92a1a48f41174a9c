// Bit-fields that straddle bytes and words keep their neighbours, their sign and g++'s layout.
#include <cstdio>
#include <cstring>

struct __attribute__((packed)) Wire {
    unsigned kind : 3;
    long long stamp : 62;
    unsigned long long whole : 64;
    int delta : 7;
    char tail;
};
struct Mixed {
    char head;
    int middle : 17;
    unsigned : 0;
    bool flag : 1;
    unsigned char : 3;
    signed char small : 4;
    short after;
};
union Overlay {
    unsigned low : 4;
    int wide : 20;
    unsigned all;
};
struct Counter {
    unsigned ticks : 3;
    unsigned laps : 10;
    Counter() : ticks(6), laps(1000) {}
};
struct Tagged : Counter { char tag = 't'; };

int main() {
    Wire wire;
    memset(&wire, 0, sizeof wire);
    wire.tail = 'z';
    wire.kind = 5;
    wire.stamp = -1234567890123456789;
    wire.whole = 0xFEDCBA9876543210;
    wire.delta = -33;
    wire.stamp += wire.kind++;
    for (size_t i = 0; i < sizeof wire; i++) printf("%02x", reinterpret_cast<unsigned char*>(&wire)[i]);
    printf("\n%d %lld %llx %d %c\n", wire.kind, wire.stamp, wire.whole, wire.delta, wire.tail);

    Mixed mixed{'h', -65536, true, -8, 77};
    int big = 70000;
    int stored = mixed.middle = big;
    mixed.small++;
    mixed.flag = big & 16;
    printf("%c %d %d %d %d %zu\n", mixed.head, stored, mixed.flag, mixed.small, mixed.after, sizeof mixed);
    printf("%d\n", big > 0 ? mixed.middle : wire.delta);

    Overlay overlay{};
    overlay.all = 0xABCDEF12;
    overlay.low = 7;
    printf("%x %d\n", overlay.all, overlay.wide);

    Tagged tagged;
    Counter other;
    other.ticks += 3;
    Counter& counter = tagged;
    counter = other;
    printf("%d %d %c\n", counter.ticks, ++counter.laps, tagged.tag);
}
