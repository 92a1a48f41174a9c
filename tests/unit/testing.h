// cmocka with the headers that it needs, and a fresh Context for each test.
#ifndef CLF_TESTS_UNIT_TESTING_H
#define CLF_TESTS_UNIT_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "base/diagnostics.h"

#define assert_contains(text, part)                                                 \
    do {                                                                            \
        const char *whole = text;                                                   \
        if (!strstr(whole, part)) fail_msg("expected \"%s\" in:\n%s", part, whole); \
    } while (0)

static inline Context *new_context(void) {
    Context *context = test_calloc(1, sizeof *context);
    context_init(context);
    return context;
}

static inline void delete_context(Context *context) {
    context_free(context);
    test_free(context);
}

static inline const char *log_of(Context *context) {
    Text log = {.arena = &context->arena};
    diag_write_log(context, &log);
    return text_string(&log);
}

static inline int set_up_context(void **state) {
    *state = new_context();
    return 0;
}

static inline int tear_down_context(void **state) {
    delete_context(*state);
    return 0;
}

// A test whose state is a Context.
#define CONTEXT_TEST(test) cmocka_unit_test_setup_teardown(test, set_up_context, tear_down_context)

#endif
