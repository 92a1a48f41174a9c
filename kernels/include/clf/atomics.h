// OpenCL's core 32-bit atomics under private names, and the guard of a function-local static.
#pragma once

#include <clf/work_group.h>

unsigned __clf_atomic_add(unsigned *word, unsigned value) __CLF_BUILTIN("atomic_add");
unsigned __clf_atomic_sub(unsigned *word, unsigned value) __CLF_BUILTIN("atomic_sub");
unsigned __clf_atomic_or(unsigned *word, unsigned value) __CLF_BUILTIN("atomic_or");
unsigned __clf_atomic_and(unsigned *word, unsigned value) __CLF_BUILTIN("atomic_and");
unsigned __clf_atomic_exchange(unsigned *word, unsigned value) __CLF_BUILTIN("atomic_xchg");
unsigned __clf_atomic_compare_exchange(unsigned *word, unsigned expected, unsigned value)
    __CLF_BUILTIN("atomic_cmpxchg");
void __clf_memory_fence(unsigned flags) __CLF_BUILTIN("mem_fence");

// OpenCL 1.2 has no atomic load, and a plain one need not see other work-groups' writes.
inline unsigned __clf_atomic_load(unsigned *word) {
    return __clf_atomic_or(word, 0);
}

inline void __clf_fence() {
    __clf_memory_fence(__clf_global_memory);
}

// Lowering writes `while (!is_done(g)) if (acquire(g)) { initialise; release(g); }`. The winner
// works inside the loop that the rest spin in, so work-items in lockstep cannot deadlock.
enum __clf_GuardState : unsigned { __clf_guard_idle, __clf_guard_busy, __clf_guard_done };

inline bool __clf_guard_is_done(unsigned *guard) {
    bool is_done = __clf_atomic_load(guard) == __clf_guard_done;
    __clf_fence();
    return is_done;
}

inline bool __clf_guard_acquire(unsigned *guard) {
    return __clf_atomic_compare_exchange(guard, __clf_guard_idle, __clf_guard_busy) ==
           __clf_guard_idle;
}

inline void __clf_guard_release(unsigned *guard) {
    __clf_fence();
    __clf_atomic_exchange(guard, __clf_guard_done);
}

inline void __clf_guard_abandon(unsigned *guard) {
    __clf_atomic_exchange(guard, __clf_guard_idle);
}
