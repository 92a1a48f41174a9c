// Fails each of the library's allocations in turn. The linker routes them here with --wrap.
#include <limits.h>

#include "fixture.h"

void *__real_calloc(size_t count, size_t size);
void __real_free(void *memory);

void *__wrap_calloc(size_t count, size_t size);
void *__wrap_malloc(size_t size);
char *__wrap_strdup(const char *text);
void __wrap_free(void *memory);

static int successes_left = INT_MAX;
static int live_blocks;

void *__wrap_calloc(size_t count, size_t size) {
    if (successes_left-- == 0) return NULL;
    live_blocks++;
    return __real_calloc(count, size);
}

void *__wrap_malloc(size_t size) {
    return __wrap_calloc(1, size);
}

char *__wrap_strdup(const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = __wrap_malloc(size);
    return copy ? memcpy(copy, text, size) : NULL;
}

void __wrap_free(void *memory) {
    if (memory) live_blocks--;
    __real_free(memory);
}

static void fail_each_allocation(cl_context context) {
    clf_program_options options = {.context = context, .heap_size = SMALL_HEAP};
    clf_program *program = NULL;
    int attempts = 0;
    while (!program) {
        assert_int_equal(live_blocks, 0);
        successes_left = attempts++;
        clf_error error;
        program = clf_program_create(HEAP_SOURCE, &options, &error);
        if (!program) assert_error(&error, CLF_ERROR_NO_MEMORY, "out of memory");
    }
    assert_true(attempts > 1 && successes_left == 0);
    successes_left = INT_MAX;
    clf_program_destroy(program);
    assert_int_equal(live_blocks, 0);
}

static void with_a_context_of_its_own(void **state) {
    (void)state;
    fail_each_allocation(NULL);
}

static void with_the_callers_context(void **state) {
    (void)state;
    cl_device_id device;
    cl_context context = create_context(&device);
    fail_each_allocation(context);
    clReleaseContext(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_a_context_of_its_own),
        cmocka_unit_test(with_the_callers_context),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
