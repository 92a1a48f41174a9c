// OpenCL C written by hand to the kernel ABI, so that these tests depend on the runtime alone.
#ifndef CLF_TESTS_RUNTIME_FIXTURE_H
#define CLF_TESTS_RUNTIME_FIXTURE_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "clfront_runtime.h"

#define PLAIN_SOURCE                                                                  \
    "kernel void scale(global int *values, int factor) {\n"                           \
    "    values[get_global_id(1) * 4 + get_global_id(0)] *= factor;\n"                \
    "}\n"                                                                             \
    "kernel void reverse(global int *values, local int *tile) {\n"                    \
    "    tile[get_local_id(0)] = values[get_global_id(0)];\n"                         \
    "    barrier(CLK_LOCAL_MEM_FENCE);\n"                                             \
    "    values[get_global_id(0)] = tile[get_local_size(0) - 1 - get_local_id(0)];\n" \
    "}\n"

// Word 16 of the heap is a global that starts as the heap's size in KiB.
#define HEAP_SOURCE                                                                           \
    PLAIN_SOURCE                                                                              \
    "#define WORDS(heap) ((global uint *)(heap))\n"                                           \
    "kernel void clf_init(global uchar *heap, ulong size) {\n"                                \
    "    for (int i = 0; i < 16; i++) WORDS(heap)[i] = 0;\n"                                  \
    "    if (size < 1024) WORDS(heap)[0] = 1; else WORDS(heap)[16] = size >> 10;\n"           \
    "}\n"                                                                                     \
    "kernel void count(global uchar *clf_heap) { atomic_inc(WORDS(clf_heap) + 16); }\n"       \
    "kernel void clf_main(global int *status, global uchar *clf_heap) {\n"                    \
    "    *status = WORDS(clf_heap)[16];\n"                                                    \
    "}\n"                                                                                     \
    "kernel void trap(uint cause, uint site, global uchar *clf_heap) {\n"                     \
    "    WORDS(clf_heap)[0] = cause;\n"                                                       \
    "    WORDS(clf_heap)[2] = WORDS(clf_heap)[3] = site;\n"                                   \
    "    for (int i = 0; i < 3; i++) ((global ulong *)clf_heap)[2 + i] = get_global_id(i);\n" \
    "}\n"                                                                                     \
    "// clf_trap_site 10 99 \"other.h\"\n"                                                    \
    "// clf_trap_site 1 42 \"a \\042b\\042 \\303\\2511.cpp\"\n"                               \
    "// clf_trap_message 1 \"depth % s < 8\"\n"

enum { SMALL_HEAP = 64 << 10, SMALL_HEAP_KIB = 64 };

static const clf_range one_item = {.global_size = {1}};

static inline clf_program *create_program(const char *source, clf_program_options options) {
    clf_error error;
    clf_program *program = clf_program_create(source, &options, &error);
    if (!program) fail_msg("%s", error.message);
    return program;
}

static inline cl_context create_context(cl_device_id *device_id) {
    clf_device device;
    assert_true(clf_device_find(0, &device, NULL));
    *device_id = device.id;
    cl_context context = clCreateContext(NULL, 1, device_id, NULL, NULL, NULL);
    assert_non_null(context);
    return context;
}

static inline void assert_error(const clf_error *error, clf_error_kind kind, const char *part) {
    if (!strstr(error->message, part)) fail_msg("'%s' is not in '%s'", part, error->message);
    assert_int_equal(error->kind, kind);
}

static inline int main_status(clf_program *program) {
    int status = -1;
    clf_error error;
    if (!clf_run_main(program, &status, &error)) fail_msg("%s", error.message);
    return status;
}

// A fixture: each test's state is a new program of HEAP_SOURCE.
static inline int set_up_program(void **state) {
    *state = create_program(HEAP_SOURCE, (clf_program_options){.heap_size = SMALL_HEAP});
    return 0;
}

static inline int tear_down_program(void **state) {
    clf_program_destroy(*state);
    return 0;
}

#define PROGRAM_TEST(test) cmocka_unit_test_setup_teardown(test, set_up_program, tear_down_program)

#endif
