// Text flows through chained filters: UTF-8 decoding, run lengths, CRC and Base64, in narrow integers.
#include <climits>
#include <cstdint>
#include <cstdio>

struct Stream {
    enum : long { end = LONG_MIN };
    virtual long next() = 0;
};

class Bytes : public Stream {
    const char *cursor;

public:
    explicit Bytes(const void *memory) : cursor(static_cast<const char *>(memory)) {}
    long next() override { return *cursor ? static_cast<unsigned char>(*cursor++) : end; }
};

class Filter : public Stream {
protected:
    Filter(Stream &&source) : source(source) {}
    Stream &source;
};

struct Decoded : Filter {
    Decoded(Stream &&source) : Filter(static_cast<Stream &&>(source)) {}
    long next() override {
        const long lead = source.next();
        if (lead < 0x80) return lead;
        int extra = 0;
        for (signed char bits = lead; (bits = uint8_t(bits) << 1) < 0;) ++extra;
        char32_t point = lead & 0x3f >> extra;
        if (!extra) return U'\uFFFD';
        while (extra-- > 0) point = point << 6 | (source.next() & 077);
        return point;
    }
};

struct Runs : Filter {
    long ahead = source.next(), pending = end;
    Runs(Stream &&source) : Filter(static_cast<Stream &&>(source)) {}
    long next() override {
        if (const long letter = pending; letter != end) return pending = end, letter;
        if (ahead == end) return end;
        char count = '0';
        for (pending = ahead; ahead == pending && count < '9'; ahead = source.next()) count++;
        return count;
    }
};

struct Base64 : Filter {
    uint16_t held = 0;
    int8_t bits = 0, produced = 0;
    Base64(Stream &&source) : Filter(static_cast<Stream &&>(source)) {}
    long next() override {
        if (bits < 6) {
            const long byte = source.next();
            if (byte == end && bits <= 0) return produced % 4 ? ++produced, long('=') : end;
            held = held << CHAR_BIT | (byte == end ? 0 : byte);
            if (byte == end) held >>= 2 + bits, bits = 6;
            else bits += 8;
        }
        produced++;
        const int digit = held >> (bits -= 6) & 63;
        return digit < 26 ? 'A' + digit : digit < 52 ? 'a' + digit - 26 : digit < 62 ? digit - 4 : "+/"[digit - 62];
    }
};

static uint32_t crc(Stream &&stream) {
    static const struct Table {
        uint32_t entries[256];
        Table() {
            for (uint32_t i = 0; i < 256; i++) {
                uint32_t &entry = entries[i] = i;
                for (int bit = 8; bit; bit--) entry = entry >> 1 ^ (-(entry & 1) & 0xEDB88320);
            }
            puts("table built");
        }
    } table;
    uint32_t sum = ~0u;
    for (long byte; (byte = stream.next()) != Stream::end;) sum = table.entries[uint8_t(sum ^ byte)] ^ sum >> 8;
    return ~sum;
}

static void print(Stream &&stream) {
    for (long item; (item = stream.next()) != Stream::end;)
        item < 128 ? printf("%c", int(item)) : printf("<%#lx>", item);
    printf("\n");
}

int main() {
    print(Decoded(Bytes(u8"caf\u00e9 \u20ac5 \U0001F600" "\x80!")));
    print(Runs(Decoded(Runs(Decoded(Runs(Decoded(Runs(Bytes("1")))))))));
    print(Runs(Runs(Bytes("1")))); // the outer one is the inner one, not a filter on it
    print(Runs(Decoded(Bytes("\303\251\303\251\303\251zzzzzzzzzzzz"))));
    const unsigned char raw[] = {0xfb, 0xff, 0xbe, 'a', 0};
    for (int skip = 0; skip < 4; skip++) print(Base64(Bytes(raw + skip)));
    printf("%08X\n", crc(Bytes("123456789")));
    const char16_t wide[] = u"\u4241\u4443";
    printf("%08x %zu\n", crc(Base64(Bytes(wide))), sizeof wide);
}
