// The atomics and fences of OpenCL 2.0, which C++ for OpenCL has, on those of OpenCL 1.2. An order
// becomes fences around the operation, and every scope is treated as the widest.
#pragma once

#include <clf/atomics.h>

enum memory_order {
    memory_order_relaxed,
    memory_order_acquire = 2,
    memory_order_release,
    memory_order_acq_rel,
    memory_order_seq_cst
};

enum memory_scope {
    memory_scope_work_item,
    memory_scope_work_group,
    memory_scope_device,
    memory_scope_all_svm_devices
};

template <class T> struct __clf_Atomic {
    using type = T;
    T value;
};

using atomic_int = __clf_Atomic<int>;
using atomic_uint = __clf_Atomic<unsigned>;
using atomic_long = __clf_Atomic<long>;
using atomic_ulong = __clf_Atomic<unsigned long>;
using atomic_float = __clf_Atomic<float>;
using atomic_double = __clf_Atomic<double>;
using atomic_intptr_t = atomic_long;
using atomic_uintptr_t = atomic_ulong;
using atomic_ptrdiff_t = atomic_long;
using atomic_size_t = atomic_ulong;
using atomic_flag = atomic_int;

#define ATOMIC_VAR_INIT(value) \
    { value }
#define ATOMIC_FLAG_INIT ATOMIC_VAR_INIT(0)

// Fences on either side of its own lifetime, as the order asks.
struct __clf_Ordering {
    memory_order order;

    explicit __clf_Ordering(memory_order wanted) : order(wanted) {
        if (order >= memory_order_release) fence();
    }

    ~__clf_Ordering() {
        if (order != memory_order_relaxed && order != memory_order_release) fence();
    }

    static void fence() {
        __clf_memory_fence(__clf_local_memory | __clf_global_memory);
    }
};

// An object as an unsigned integer of its size, which is all that the hardware can compare.
template <class T> auto __clf_word_of(const volatile T *object) {
    if constexpr (sizeof(T) == sizeof(unsigned))
        return (unsigned *)object;
    else
        return (unsigned long *)object;
}

template <class T, class Word> T __clf_from_word(Word word) {
    return *(T *)&word;
}

template <class Word> Word __clf_swap_if(Word *word, Word expected, Word value) {
    if constexpr (sizeof(Word) == sizeof(unsigned))
        return atomic_cmpxchg(word, expected, value);
    else
        return atom_cmpxchg(word, expected, value);
}

#define __CLF_OBJECT volatile __clf_Atomic<T> *object
#define __CLF_VALUE typename __clf_Atomic<T>::type value
#define __CLF_ORDER memory_order order, memory_scope = memory_scope_device

template <class T> void atomic_init(__CLF_OBJECT, __CLF_VALUE) {
    object->value = value;
}

template <class T> T atomic_load_explicit(const __CLF_OBJECT, __CLF_ORDER) {
    __clf_Ordering ordering(order);
    return __clf_from_word<T>(__clf_swap_if(__clf_word_of(object), {}, {}));
}

template <class T> T atomic_load(const __CLF_OBJECT) {
    return atomic_load_explicit(object, memory_order_seq_cst);
}

template <class T> T atomic_exchange_explicit(__CLF_OBJECT, __CLF_VALUE, __CLF_ORDER) {
    __clf_Ordering ordering(order);
    if constexpr (sizeof(T) == sizeof(unsigned))
        return __clf_from_word<T>(atomic_xchg(__clf_word_of(object), *__clf_word_of(&value)));
    else
        return __clf_from_word<T>(atom_xchg(__clf_word_of(object), *__clf_word_of(&value)));
}

template <class T> T atomic_exchange(__CLF_OBJECT, __CLF_VALUE) {
    return atomic_exchange_explicit(object, value, memory_order_seq_cst);
}

template <class T> void atomic_store_explicit(__CLF_OBJECT, __CLF_VALUE, __CLF_ORDER) {
    atomic_exchange_explicit(object, value, order);
}

template <class T> void atomic_store(__CLF_OBJECT, __CLF_VALUE) {
    atomic_exchange(object, value);
}

template <class T>
bool __clf_compare_exchange(__CLF_OBJECT, T *expected, T value, memory_order order) {
    __clf_Ordering ordering(order);
    T guess = *expected;
    auto found =
        __clf_swap_if(__clf_word_of(object), *__clf_word_of(&guess), *__clf_word_of(&value));
    if (found == *__clf_word_of(&guess)) return true;
    *expected = __clf_from_word<T>(found);
    return false;
}

#define __CLF_COMPARE_EXCHANGE(name)                                                          \
    template <class T>                                                                        \
    bool name##_explicit(__CLF_OBJECT, typename __clf_Atomic<T>::type *expected, __CLF_VALUE, \
                         memory_order on_success, memory_order,                               \
                         memory_scope = memory_scope_device) {                                \
        return __clf_compare_exchange(object, expected, value, on_success);                   \
    }                                                                                         \
    template <class T>                                                                        \
    bool name(__CLF_OBJECT, typename __clf_Atomic<T>::type *expected, __CLF_VALUE) {          \
        return __clf_compare_exchange(object, expected, value, memory_order_seq_cst);         \
    }
__CLF_COMPARE_EXCHANGE(atomic_compare_exchange_strong)
__CLF_COMPARE_EXCHANGE(atomic_compare_exchange_weak)

#define __CLF_FETCH(name)                                                                         \
    template <class T> T atomic_fetch_##name##_explicit(__CLF_OBJECT, __CLF_VALUE, __CLF_ORDER) { \
        __clf_Ordering ordering(order);                                                           \
        if constexpr (sizeof(T) == sizeof(unsigned))                                              \
            return atomic_##name(&object->value, value);                                          \
        else                                                                                      \
            return atom_##name(&object->value, value);                                            \
    }                                                                                             \
    template <class T> T atomic_fetch_##name(__CLF_OBJECT, __CLF_VALUE) {                         \
        return atomic_fetch_##name##_explicit(object, value, memory_order_seq_cst);               \
    }
__CLF_FETCH(add)
__CLF_FETCH(sub)
__CLF_FETCH(or)
__CLF_FETCH(xor)
__CLF_FETCH(and)
__CLF_FETCH(min)
__CLF_FETCH(max)

inline bool atomic_flag_test_and_set_explicit(volatile atomic_flag *flag, __CLF_ORDER) {
    return atomic_exchange_explicit(flag, 1, order);
}

inline bool atomic_flag_test_and_set(volatile atomic_flag *flag) {
    return atomic_exchange(flag, 1);
}

inline void atomic_flag_clear_explicit(volatile atomic_flag *flag, __CLF_ORDER) {
    atomic_store_explicit(flag, 0, order);
}

inline void atomic_flag_clear(volatile atomic_flag *flag) {
    atomic_store(flag, 0);
}

inline void atomic_work_item_fence(unsigned flags, memory_order order, memory_scope) {
    if (order != memory_order_relaxed) __clf_memory_fence(flags);
}

inline void work_group_barrier(unsigned flags, memory_scope = memory_scope_work_group) {
    __clf_barrier(flags);
}
