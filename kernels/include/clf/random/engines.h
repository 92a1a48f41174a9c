// The random number engines, and what seeds them.
#pragma once

#include <clf/random/bounded.h>
#include <clf/split_mix.h>
#include <cstdint>
#include <vector>

namespace std {

class seed_seq {
    vector<uint32_t> seeds_;

  public:
    using result_type = uint32_t;

    seed_seq() noexcept = default;
    template <class T> seed_seq(initializer_list<T> list) : seeds_(list.begin(), list.end()) {
    }
    template <class In> seed_seq(In first, In last) : seeds_(first, last) {
    }
    seed_seq(const seed_seq &) = delete;
    seed_seq &operator=(const seed_seq &) = delete;

    size_t size() const noexcept {
        return seeds_.size();
    }
    template <class Out> void param(Out out) const {
        std::copy(seeds_.begin(), seeds_.end(), out);
    }

    // The constants are those of [rand.util.seedseq].
    template <class Out> void generate(Out first, Out last) {
        size_t count = last - first;
        if (count == 0) return;
        std::fill(first, last, 0x8B8B8B8Bu);
        size_t gap = count >= 623  ? 11
                     : count >= 68 ? 7
                     : count >= 39 ? 5
                     : count >= 7  ? 3
                                   : (count - 1) / 2;
        size_t near = (count - gap) / 2, far = near + gap, rounds = std::max(size() + 1, count);
        auto word = [&](size_t index) -> auto & {
            return first[index % count];
        };
        auto folded = [](uint32_t bits) { return bits ^ bits >> 27; };
        for (size_t step = 0; step < rounds; step++) {
            uint32_t mixed =
                1664525 * folded(word(step) ^ word(step + near) ^ word(step + count - 1));
            uint32_t seed = step == 0 ? size() : step <= size() ? seeds_[step - 1] : 0;
            uint32_t seeded = mixed + seed + step % count;
            word(step + near) = uint32_t(word(step + near) + mixed);
            word(step + far) = uint32_t(word(step + far) + seeded);
            word(step) = seeded;
        }
        for (size_t step = rounds; step < rounds + count; step++) {
            uint32_t mixed =
                1566083941 * folded(word(step) + word(step + near) + word(step + count - 1));
            uint32_t shifted = mixed - step % count;
            word(step + near) ^= mixed;
            word(step + far) ^= shifted;
            word(step) = shifted;
        }
    }
};

// A device has no source of entropy. This is a sequence for each work-item, the same in every
// launch.
class random_device {
  public:
    using result_type = unsigned;

    random_device() = default;
    random_device(const random_device &) = delete;
    random_device &operator=(const random_device &) = delete;

    static constexpr unsigned min() {
        return 0;
    }
    static constexpr unsigned max() {
        return ~0u;
    }
    double entropy() const noexcept {
        return 0;
    }

    unsigned operator()() {
        static thread_local __clf_SplitMix sequence = __clf_SplitMix::for_work_item(0);
        return sequence.next() >> 32;
    }
};

namespace __clf::randomness {

template <class Seeds>
using when_seeds =
    decltype(std::declval<Seeds &>().generate((uint32_t *)nullptr, (uint32_t *)nullptr), 0);

constexpr Word low_bits(size_t count) {
    return count >= 64 ? ~0ul : (1ul << count) - 1;
}

// Fills `words` from a seed sequence, with as many 32-bit parts for each as `Bits` needs.
template <size_t Bits, size_t Skipped = 0, class T, size_t Count, class Seeds>
void generate_words(T (&words)[Count], Seeds &seeds) {
    constexpr size_t parts = (Bits + 31) / 32;
    uint32_t raw[Skipped + Count * parts];
    seeds.generate(raw, raw + Skipped + Count * parts);
    for (size_t i = 0; i < Count; i++) {
        const uint32_t *part = raw + Skipped + i * parts;
        words[i] = parts == 1 ? part[0] : part[0] | Word(part[parts - 1]) << 32;
    }
}

} // namespace __clf::randomness

// What follows from an engine's two forms of seed(), its call and its ==.
#define __CLF_ENGINE(Engine)                                         \
    Engine() {                                                       \
        seed();                                                      \
    }                                                                \
    explicit Engine(result_type value) {                             \
        seed(value);                                                 \
    }                                                                \
    template <class Seeds, __clf::randomness::when_seeds<Seeds> = 0> \
    explicit Engine(Seeds &seeds) {                                  \
        seed(seeds);                                                 \
    }                                                                \
    void discard(unsigned long long count) {                         \
        for (; count; count--) (*this)();                            \
    }                                                                \
    bool operator!=(const Engine &other) const {                     \
        return !(*this == other);                                    \
    }

template <class T, T Multiplier, T Increment, T Modulus> class linear_congruential_engine {
    using Word = __clf::randomness::Word;

    T state_;

    static constexpr T reduced(Word value) {
        return Modulus ? value % Modulus : value;
    }
    static constexpr Word sum(Word left, Word right) {
        return left >= Modulus - right ? left - (Modulus - right) : left + right;
    }

  public:
    using result_type = T;
    static constexpr T multiplier = Multiplier, increment = Increment, modulus = Modulus,
                       default_seed = 1;

    __CLF_ENGINE(linear_congruential_engine)

    static constexpr T min() {
        return Increment == 0;
    }
    static constexpr T max() {
        return Modulus - 1u;
    }

    void seed(T value = default_seed) {
        state_ = reduced(value);
        if (state_ == 0 && Increment == 0) state_ = 1;
    }

    template <class Seeds, __clf::randomness::when_seeds<Seeds> = 0> void seed(Seeds &seeds) {
        Word value[1];
        __clf::randomness::generate_words<(max() > ~0u ? 64 : 32), 3>(value, seeds);
        seed(reduced(value[0]));
    }

    T operator()() {
        constexpr bool wraps_harmlessly = (Modulus & (Modulus - 1)) == 0;
        if constexpr (wraps_harmlessly || Multiplier <= (~0ul - Increment) / max()) {
            return state_ = reduced(Word(Multiplier) * state_ + Increment);
        } else {
            Word total = Increment, term = state_;
            for (Word rest = Multiplier; rest; rest /= 2, term = sum(term, term))
                if (rest % 2) total = sum(total, term);
            return state_ = total;
        }
    }

    bool operator==(const linear_congruential_engine &other) const {
        return state_ == other.state_;
    }
};

template <class T, size_t Bits, size_t Count, size_t Shift, size_t MaskBits, T Twist,
          size_t TemperU, T TemperD, size_t TemperS, T TemperB, size_t TemperT, T TemperC,
          size_t TemperL, T Multiplier>
class mersenne_twister_engine {
    using Word = conditional_t<Bits <= 32, uint32_t, uint64_t>;

    static constexpr Word all_bits = __clf::randomness::low_bits(Bits);
    static constexpr Word lower_bits = __clf::randomness::low_bits(MaskBits);

    // A ring. Each call twists only the word that it needs, so none is slow.
    Word state_[Count];
    unsigned oldest_;

    Word &word(unsigned age) {
        unsigned index = oldest_ + age;
        return state_[index < Count ? index : index - Count];
    }

  public:
    using result_type = T;
    static constexpr size_t word_size = Bits, state_size = Count, shift_size = Shift,
                            mask_bits = MaskBits;
    static constexpr T default_seed = 5489;

    __CLF_ENGINE(mersenne_twister_engine)

    static constexpr T min() {
        return 0;
    }
    static constexpr T max() {
        return all_bits;
    }

    void seed(T value = default_seed) {
        oldest_ = 0;
        Word bits = value & all_bits;
        for (unsigned i = 0; i < Count; i++) {
            state_[i] = bits;
            bits = (Word(Multiplier) * (bits ^ bits >> (Bits - 2)) + i + 1) & all_bits;
        }
    }

    template <class Seeds, __clf::randomness::when_seeds<Seeds> = 0> void seed(Seeds &seeds) {
        oldest_ = 0;
        __clf::randomness::generate_words<Bits>(state_, seeds);
        Word significant = 0;
        for (unsigned i = 0; i < Count; i++)
            significant |= (state_[i] &= all_bits) & (i ? all_bits : ~lower_bits);
        if (!significant) state_[0] = Word(1) << (Bits - 1);
    }

    T operator()() {
        Word joined = (word(0) & ~lower_bits) | (word(1) & lower_bits);
        Word bits = word(Shift) ^ joined >> 1 ^ (joined & 1 ? Word(Twist) : 0);
        word(0) = bits;
        oldest_ = oldest_ + 1 < Count ? oldest_ + 1 : 0;
        bits ^= bits >> TemperU & Word(TemperD);
        bits ^= bits << TemperS & Word(TemperB);
        bits ^= bits << TemperT & Word(TemperC);
        return bits ^ bits >> TemperL;
    }

    bool operator==(const mersenne_twister_engine &other) const {
        return oldest_ == other.oldest_ && std::equal(state_, state_ + Count, other.state_);
    }
};

template <class T, size_t Bits, size_t ShortLag, size_t LongLag> class subtract_with_carry_engine {
    T state_[LongLag];
    unsigned oldest_;
    bool carry_;

    void finish_seeding() {
        for (T &word : state_) word &= max();
        carry_ = state_[LongLag - 1] == 0;
        oldest_ = 0;
    }

  public:
    using result_type = T;
    static constexpr size_t word_size = Bits, short_lag = ShortLag, long_lag = LongLag;
    static constexpr T default_seed = 19780503;

    __CLF_ENGINE(subtract_with_carry_engine)

    static constexpr T min() {
        return 0;
    }
    static constexpr T max() {
        return __clf::randomness::low_bits(Bits);
    }

    void seed(T value = default_seed) {
        linear_congruential_engine<uint64_t, 40014, 0, 2147483563> source(value ? value
                                                                                : default_seed);
        for (T &word : state_) {
            word = source();
            if constexpr (Bits > 32) word += source() << 32;
        }
        finish_seeding();
    }

    template <class Seeds, __clf::randomness::when_seeds<Seeds> = 0> void seed(Seeds &seeds) {
        __clf::randomness::generate_words<Bits>(state_, seeds);
        finish_seeding();
    }

    T operator()() {
        T recent = state_[(oldest_ + LongLag - ShortLag) % LongLag], old = state_[oldest_];
        T result = state_[oldest_] = (recent - old - carry_) & max();
        carry_ = recent < old || (recent == old && carry_);
        oldest_ = (oldest_ + 1) % LongLag;
        return result;
    }

    bool operator==(const subtract_with_carry_engine &other) const {
        return oldest_ == other.oldest_ && carry_ == other.carry_ &&
               std::equal(state_, state_ + LongLag, other.state_);
    }
};

template <class Base, size_t BlockSize, size_t Used> class discard_block_engine {
    Base base_;
    size_t taken_;

  public:
    using result_type = typename Base::result_type;
    static constexpr size_t block_size = BlockSize, used_block = Used;

    __CLF_ENGINE(discard_block_engine)

    static constexpr result_type min() {
        return Base::min();
    }
    static constexpr result_type max() {
        return Base::max();
    }
    const Base &base() const noexcept {
        return base_;
    }

    template <class... Seed> void seed(Seed &&...source) {
        base_.seed(source...);
        taken_ = 0;
    }

    result_type operator()() {
        if (taken_ == Used) base_.discard(BlockSize - std::exchange(taken_, 0));
        taken_++;
        return base_();
    }

    bool operator==(const discard_block_engine &other) const {
        return taken_ == other.taken_ && base_ == other.base_;
    }
};

template <class Base, size_t TableSize> class shuffle_order_engine {
    static constexpr auto span = __clf::randomness::span_of<Base>;
    static_assert(span < ~0ul / TableSize, "the base engine's range is too wide for this table");

    Base base_;
    typename Base::result_type table_[TableSize], last_;

  public:
    using result_type = typename Base::result_type;
    static constexpr size_t table_size = TableSize;

    __CLF_ENGINE(shuffle_order_engine)

    static constexpr result_type min() {
        return Base::min();
    }
    static constexpr result_type max() {
        return Base::max();
    }
    const Base &base() const noexcept {
        return base_;
    }

    template <class... Seed> void seed(Seed &&...source) {
        base_.seed(source...);
        for (result_type &entry : table_) entry = base_();
        last_ = base_();
    }

    result_type operator()() {
        return last_ = std::exchange(table_[TableSize * (last_ - min()) / (span + 1)], base_());
    }

    bool operator==(const shuffle_order_engine &other) const {
        return last_ == other.last_ && base_ == other.base_ &&
               std::equal(table_, table_ + TableSize, other.table_);
    }
};

using minstd_rand0 = linear_congruential_engine<uint_fast32_t, 16807, 0, 2147483647>;
using minstd_rand = linear_congruential_engine<uint_fast32_t, 48271, 0, 2147483647>;
using mt19937 = mersenne_twister_engine<uint_fast32_t, 32, 624, 397, 31, 0x9908B0DF, 11, 0xFFFFFFFF,
                                        7, 0x9D2C5680, 15, 0xEFC60000, 18, 1812433253>;
using mt19937_64 = mersenne_twister_engine<uint_fast64_t, 64, 312, 156, 31, 0xB5026F5AA96619E9, 29,
                                           0x5555555555555555, 17, 0x71D67FFFEDA60000, 37,
                                           0xFFF7EEE000000000, 43, 6364136223846793005>;
using ranlux24_base = subtract_with_carry_engine<uint_fast32_t, 24, 10, 24>;
using ranlux48_base = subtract_with_carry_engine<uint_fast64_t, 48, 5, 12>;
using ranlux24 = discard_block_engine<ranlux24_base, 223, 23>;
using ranlux48 = discard_block_engine<ranlux48_base, 389, 11>;
using knuth_b = shuffle_order_engine<minstd_rand0, 256>;
using default_random_engine = minstd_rand0;

} // namespace std
