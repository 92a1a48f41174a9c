// Pixel formats are bit-field templates; images convert between them through a virtual interface.
#include <cstdint>
#include <cstdio>
#include <cstring>

struct Colour { int red, green, blue; };
constexpr int Colour::*channels[] = {&Colour::red, &Colour::green, &Colour::blue};

template <class Function> constexpr Colour per_channel(Function function) {
    Colour colour{};
    for (auto channel : channels) colour.*channel = function(channel);
    return colour;
}

template <int bits> constexpr int top = (1 << bits) - 1;
template <int from, int to> constexpr unsigned rescale(int value) { return (value * top<to> + top<from> / 2) / top<from>; }

template <class Word, int r, int g, int b> struct Packed {
    Word blue : b, green : g, red : r;
    static_assert(r + g + b == 8 * sizeof(Word), "every bit is used");
    void operator=(Colour colour) {
        red = rescale<8, r>(colour.red), green = rescale<8, g>(colour.green), blue = rescale<8, b>(colour.blue);
    }
    operator Colour() const { return {int(rescale<r, 8>(red)), int(rescale<g, 8>(green)), int(rescale<b, 8>(blue))}; }
};

struct Source {
    virtual ~Source() = default;
    virtual Colour at(int x, int y) const = 0;
};
struct Sized {
    const int width, height;
    Sized(int width, int height) : width(width), height(height) {}
    virtual void dump() const = 0;
};

template <class Pixel> class Image : public Sized, public Source {
    Pixel *pixels = new Pixel[width * height]();

public:
    Image(int width, int height, const Source &source) : Sized(width, height) {
        for (int i = 0; i < width * height; ++i) pixels[i] = source.at(i % width, i / width);
    }
    Image(const Image &) = delete;
    ~Image() override { delete[] pixels; }
    Colour at(int x, int y) const override { return pixels[(y + height) % height * width + (x + width) % width]; }
    void dump() const override {
        for (int i = 0; i < 6 && i < width * height; ++i) {
            uint32_t word = 0;
            if constexpr (sizeof(Pixel) <= sizeof word) memcpy(&word, pixels + i, sizeof(Pixel));
            else word = pixels[i].green;
            printf("%0*x ", int(sizeof(Pixel) <= 4 ? 2 * sizeof(Pixel) : 2), word);
        }
        printf("(%dx%d)\n", width, height);
    }
};

template <class Function> struct Generated : Source {
    Function function;
    Generated(Function function) : function(function) {}
    Colour at(int x, int y) const override { return function(x, y); }
};

template <int... weights> auto convolved(const Source &source) {
    return Generated([&source](int x, int y) {
        return per_channel([&](auto channel) {
            int offset = -int(sizeof...(weights)) / 2, sum = 0;
            ((sum += weights * source.at(x + offset++, y).*channel), ...);
            sum /= (weights + ...);
            return sum < 0 ? 0 : sum > 255 ? 255 : sum;
        });
    });
}

template <class Pixel, class... Later> void mipmaps(const Source &source, int side) {
    const Image<Pixel> level(side, side, source);
    dynamic_cast<const Sized &>(static_cast<const Source &>(level)).dump();
    if (side == 1) return;
    mipmaps<Later..., Pixel>(Generated{[&](int x, int y) {
        return per_channel([&, x = 2 * x, y = 2 * y](int Colour::*channel) {
            return (level.at(x, y).*channel + level.at(x + 1, y + 1).*channel) / 2;
        });
    }}, side / 2);
}

int main() {
    constexpr Colour grey = per_channel([](auto channel) { return channel == &Colour::blue ? 140 : 128; });
    const Generated pattern([grey](int x, int y) { return (x ^ y) & 2 ? grey : Colour{x * 16, y * 16, x * y}; });
    const Image<Colour> original(16, 16, pattern);
    original.dump();
    Image<Packed<uint32_t, 11, 11, 10>>(16, 1, convolved<-1, 4, -1>(original)).dump();
    mipmaps<Packed<uint16_t, 5, 6, 5>, Packed<uint8_t, 3, 3, 2>>(convolved<1, 4, 6, 4, 1>(convolved<1, 1>(original)), 16);
}
