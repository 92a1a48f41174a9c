// Random orders and samples.
#pragma once

#include <clf/algorithm/basic.h>
#include <clf/random/bounded.h>

namespace std {

// Fisher and Yates's shuffle. An engine with bits to spare serves two elements with one draw.
template <class Iterator, class Engine>
void shuffle(Iterator first, Iterator last, Engine &&engine) {
    namespace randomness = __clf::randomness;
    size_t size = last - first;
    bool has_spare_bits = size && randomness::span_of<__clf::bare<Engine>> / size >= size;
    for (size_t index = 1; index < size; index++) {
        bool takes_two = has_spare_bits && (size - index) % 2 == 0;
        size_t next_choices = takes_two ? index + 2 : 1;
        size_t choice = randomness::up_to(engine, (index + 1) * next_choices - 1);
        std::iter_swap(first + index, first + choice / next_choices);
        if (takes_two) std::iter_swap(first + ++index, first + choice % next_choices);
    }
}

template <class In, class Out, class Size, class Engine>
Out sample(In first, In last, Out out, Size size, Engine &&engine) {
    size_t wanted = size;
    if constexpr (__clf::has_category<In, forward_iterator_tag>) {
        for (size_t rest = std::distance(first, last); rest && wanted; ++first) {
            if (__clf::randomness::up_to(engine, --rest) >= wanted) continue;
            *out = *first;
            ++out;
            --wanted;
        }
        return out;
    } else {
        size_t seen = 0;
        for (; first != last; ++first, void(++seen)) {
            size_t place = seen < wanted ? seen : __clf::randomness::up_to(engine, seen);
            if (place < wanted) out[place] = *first;
        }
        return out + std::min(seen, wanted);
    }
}

} // namespace std
