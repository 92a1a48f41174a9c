// Raw memory: std::allocator, and making and ending objects in place.
#pragma once

#include <clf/iterator/basic.h>
#include <new>

namespace std {

template <class T> struct allocator {
    using value_type = T;
    using size_type = size_t;
    using difference_type = ptrdiff_t;
    using is_always_equal = true_type;
    using propagate_on_container_move_assignment = true_type;
    template <class Other> struct rebind { using other = allocator<Other>; };

    constexpr allocator() noexcept = default;
    template <class Other> constexpr allocator(const allocator<Other> &) noexcept {
    }

    T *allocate(size_t count) {
        __CLF_REQUIRE(count <= ~0ul / sizeof(T),
                      "std::bad_array_new_length in allocator::allocate");
        if constexpr (alignof(T) > alignof(max_align_t))
            return static_cast<T *>(::operator new(count * sizeof(T), align_val_t(alignof(T))));
        else
            return static_cast<T *>(::operator new(count * sizeof(T)));
    }

    void deallocate(T *block, size_t count) noexcept {
        if constexpr (alignof(T) > alignof(max_align_t))
            ::operator delete(block, count * sizeof(T), align_val_t(alignof(T)));
        else
            ::operator delete(block, count * sizeof(T));
    }

    template <class Object, class... Arguments>
    void construct(Object *place, Arguments &&...arguments) {
        ::new ((void *)place) Object(std::forward<Arguments>(arguments)...);
    }

    template <class Object> void destroy(Object *object) {
        object->~Object();
    }

    template <class Other> constexpr bool operator==(const allocator<Other> &) const noexcept {
        return true;
    }
    template <class Other> constexpr bool operator!=(const allocator<Other> &) const noexcept {
        return false;
    }
};

namespace __clf {

template <class T, class... Arguments> T &construct_in(T &place, Arguments &&...arguments) {
    return *::new ((void *)__builtin_addressof(place)) T(std::forward<Arguments>(arguments)...);
}

// A value and a policy, such as a deleter, that takes no room if it is empty.
template <class T, class Policy, bool = __is_empty(Policy) && !__is_final(Policy)>
struct with_policy {
    Policy stored_policy;
    T held;

    constexpr with_policy() : stored_policy(), held() {
    }
    template <class From>
    constexpr with_policy(T value, From &&policy)
        : stored_policy(std::forward<From>(policy)), held(value) {
    }

    Policy &policy() noexcept {
        return stored_policy;
    }
    const Policy &policy() const noexcept {
        return stored_policy;
    }
};

template <class T, class Policy> struct with_policy<T, Policy, true> : Policy {
    T held;

    constexpr with_policy() : Policy(), held() {
    }
    template <class From>
    constexpr with_policy(T value, From &&policy)
        : Policy(std::forward<From>(policy)), held(value) {
    }

    Policy &policy() noexcept {
        return *this;
    }
    const Policy &policy() const noexcept {
        return *this;
    }
};

} // namespace __clf

template <class T> void destroy_at(T *object) {
    object->~T();
}

template <class Iterator> void destroy(Iterator first, Iterator last) {
    if constexpr (!__has_trivial_destructor(__clf::value_of<Iterator>))
        for (; first != last; ++first) std::destroy_at(std::addressof(*first));
}

template <class In, class Out> Out uninitialized_copy(In first, In last, Out out) {
    for (; first != last; ++first, void(++out)) __clf::construct_in(*out, *first);
    return out;
}

template <class In, class Out> Out uninitialized_move(In first, In last, Out out) {
    for (; first != last; ++first, void(++out)) __clf::construct_in(*out, std::move(*first));
    return out;
}

} // namespace std
