// Packed headers with bit-fields and big-endian wrappers, peeled by a chain of templated dissectors.
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstring>

template <class T, size_t size = sizeof(T)> class BigEndian {
    uint8_t bytes[size];

public:
    BigEndian() = default;
    constexpr BigEndian(T value) : bytes{} {
        for (size_t i = size; i--; value >>= 8) bytes[i] = uint8_t(value);
    }
    constexpr operator T() const {
        T value = 0;
        for (auto byte : bytes) value = value << 8 | byte;
        return value;
    }
};

enum class Protocol : uint8_t { end, route, tunnel, reading };

#pragma pack(push, 1)
struct Route {
    static constexpr Protocol id = Protocol::route;
    uint8_t version : 3, hops : 5;
    Protocol next : 4;
    bool urgent : 1;
    uint8_t : 0;
    BigEndian<uint64_t, 6> address;
};
struct Tunnel {
    static constexpr Protocol id = Protocol::tunnel;
    Protocol next;
    uint32_t key;
};
#pragma pack(pop)

struct __attribute__((packed)) Reading {
    static constexpr Protocol id = Protocol::reading, next = Protocol::end;
    int32_t celsius : 11;
    uint64_t micros : 45;
    int16_t trend : 3;
};
static_assert(sizeof(Route) == 8 && offsetof(Tunnel, key) == 1 && sizeof(Reading) == 8 && alignof(Reading) == 1);

struct Dissector {
    static inline Dissector *known[4];
    virtual void dissect(const uint8_t *bytes, int depth) const = 0;
};

template <class Header, class Describe> struct Layer : Dissector {
    Describe describe;
    Layer(void (Describe::*)(const Header &) const, Describe describe) : describe(describe) { known[int(Header::id)] = this; }
    void dissect(const uint8_t *bytes, int depth) const override {
        Header header;
        memcpy(&header, bytes, sizeof header);
        printf("%*s", depth, "");
        describe(header);
        if (const Dissector *inner = known[static_cast<int>(header.next)]) inner->dissect(bytes + sizeof header, depth + 1);
    }
};
template <class Describe> auto layer(Describe describe) { return Layer(&Describe::operator(), describe); }

template <class... Headers> uint8_t *assemble(const Headers &...headers) {
    auto *packet = new uint8_t[(0 + ... + sizeof headers)], *end = packet;
    ((end = static_cast<uint8_t *>(memcpy(end, &headers, sizeof headers)) + sizeof headers), ...);
    return packet;
}

static auto routes = layer([](const Route &route) {
    printf("route v%d, %d hops, %012llx%s\n", route.version, route.hops, 0ull + route.address, route.urgent ? ", urgent" : "");
});

int main() {
    unsigned keys = 0;
    auto tunnels = layer([&keys](const Tunnel &tunnel) { printf("tunnel %x\n", keys ^= tunnel.key); });
    auto readings = layer([](const Reading &reading) {
        printf("%d C at %llu, trend %d\n", reading.celsius, static_cast<unsigned long long>(reading.micros), reading.trend);
    });
    Route outer{6, 1, Protocol::tunnel, true, 0xa1b2c3d4e5f6};
    outer.hops -= 3;
    Reading reading{-273, (1ull << 45) - 2, 3};
    reading.micros += 7, reading.trend = -reading.trend, reading.celsius *= 2;
    uint8_t *packet = assemble(outer, Tunnel{Protocol::tunnel, 0xdeadbeef}, Tunnel{Protocol::route, 0xffff0000},
                               Route{4, 31, Protocol::reading, false, 258}, reading);
    Dissector::known[1]->dissect(packet, 0);
    for (int i : "\0\2\7\t\x1a\x1b\x1c") printf("%02x ", packet[i]);
    puts("");
    delete[] packet;
}
