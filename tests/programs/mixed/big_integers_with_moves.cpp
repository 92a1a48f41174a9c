// Arbitrary-precision integers that keep short values inside themselves and long ones on the heap.
#include <cstdint>
#include <cstdio>
#include <cstring>

class Big {
public:
    Big(unsigned long long value = 0) {
        for (; value; value /= base) push(value % base);
    }
    Big(const Big &other) {
        for (int i = 0; i < other.size; ++i) push(other[i]);
    }
    Big(Big &&other) noexcept { steal(other); }
    Big &operator=(Big other) noexcept {
        drop();
        steal(other);
        return *this;
    }
    ~Big() { drop(); }

    uint32_t operator[](int index) const { return index < size ? limbs[index] : 0; }

    friend Big operator+(const Big &left, const Big &right) {
        Big sum;
        for (uint32_t i = 0, carry = 0; int(i) < left.size || int(i) < right.size || carry; ++i) {
            carry += left[i] + right[i];
            sum.push(carry % base);
            carry /= base;
        }
        return sum;
    }
    friend Big operator*(const Big &left, const Big &right) {
        Big product;
        for (int i = left.size + right.size; i--;) product.push(0);
        for (int i = 0; i < left.size; ++i) {
            uint64_t carry = 0;
            for (int j = 0; j < right.size || carry; ++j, carry /= base)
                product.limbs[i + j] = (carry += product[i + j] + 1ull * left[i] * right[j]) % base;
        }
        while (product.size && !product.limbs[product.size - 1]) product.size--;
        return product;
    }
    void print(const char *label) const {
        printf("%s = %u", label, size ? limbs[size - 1] : 0);
        for (int i = size - 2; i >= 0; --i) printf("%09u", limbs[i]);
        printf(" (%s)\n", limbs == inside ? "inline" : "heap");
    }
    static int blocks;

private:
    enum : uint32_t { base = 1'000'000'000 };
    void push(uint32_t limb) {
        if (size == capacity) {
            auto *larger = static_cast<uint32_t *>(memcpy(new uint32_t[capacity *= 2], limbs, size * 4));
            drop();
            limbs = larger, ++blocks;
        }
        limbs[size++] = limb;
    }
    void drop() {
        if (limbs != inside) delete[] limbs, --blocks;
    }
    void steal(Big &other) {
        size = other.size, capacity = other.capacity;
        memcpy(inside, other.inside, sizeof inside);
        limbs = other.limbs == other.inside ? inside : other.limbs;
        other.limbs = other.inside, other.size = 0, other.capacity = 2;
    }
    uint32_t inside[2] = {}, *limbs = inside;
    int size = 0, capacity = 2;
};
int Big::blocks;

Big operator""_big(const char *digits) {
    Big value;
    while (*digits) value = value * 10 + (*digits++ - '0');
    return value;
}

Big product(unsigned from, unsigned to) {
    return from == to ? Big(from) : product(from, (from + to) / 2) * product((from + to) / 2 + 1, to);
}

struct Neighbours { Big lower, upper; };

Neighbours fibonacci(int index) {
    if (index == 0) return {0, 1};
    auto [lower, upper] = fibonacci(index - 1);
    return {upper, lower + upper};
}

int main() {
    Big().print("zero");
    product(1, 12).print("12!");
    product(1, 60).print("60!");
    fibonacci(200).lower.print("fib 200");
    const Big &long_lived = 123456789012345678901234567890_big;
    (long_lived * long_lived + 1).print("square + 1");
    printf("%d block(s) in use\n", Big::blocks);
}
