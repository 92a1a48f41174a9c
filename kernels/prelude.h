// Read before every input: what the language itself needs at run time, and GCC's built-ins.
// Lowering calls some of these functions by name. Bodies cost nothing until they are used.
#define __CLF_BUILTIN(name) __attribute__((clf_builtin(name)))

#include <clf/atomics.h>
#include <clf/builtins.h>
#include <clf/format.h>
#include <clf/heap.h>
#include <clf/quick_math.h>

#ifdef __OPENCL_C_VERSION__
#include <clf/opencl.h>
#endif

#ifdef __OPENCL_CPP_VERSION__
#include <clf/opencl_atomics.h>
#endif

namespace std {
enum class align_val_t : unsigned long {};
}

// A program may replace any of these. As the standard asks, each form then follows the simplest.

void *operator new(unsigned long size) {
    return __clf_require_memory(__clf_allocate(size, __clf_default_alignment));
}

void *operator new(unsigned long size, std::align_val_t alignment) {
    return __clf_require_memory(__clf_allocate(size, (unsigned long)alignment));
}

void *operator new[](unsigned long size) {
    return operator new(size);
}

void *operator new[](unsigned long size, std::align_val_t alignment) {
    return operator new(size, alignment);
}

void operator delete(void *block) noexcept {
    __clf_release(block);
}

void operator delete(void *block, std::align_val_t) noexcept {
    __clf_release(block);
}

void operator delete(void *block, unsigned long) noexcept {
    operator delete(block);
}

void operator delete(void *block, unsigned long, std::align_val_t alignment) noexcept {
    operator delete(block, alignment);
}

void operator delete[](void *block) noexcept {
    operator delete(block);
}

void operator delete[](void *block, std::align_val_t alignment) noexcept {
    operator delete(block, alignment);
}

void operator delete[](void *block, unsigned long) noexcept {
    operator delete[](block);
}

void operator delete[](void *block, unsigned long, std::align_val_t alignment) noexcept {
    operator delete[](block, alignment);
}
