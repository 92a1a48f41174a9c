// Prints errors and chooses their exit statuses.
#include "report.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

bool complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("clfront-run: error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return false;
}

static const char *remedy(clf_trap_cause cause) {
    if (cause == CLF_TRAP_HEAP_EXHAUSTED) return "--heap-size SIZE gives a larger heap";
    if (cause == CLF_TRAP_STACK_EXHAUSTED) return "--max-depth=N allows deeper recursion";
    return NULL;
}

Status report_error(const clf_error *error) {
    if (error->kind != CLF_ERROR_TRAP) {
        complain("%s", error->message);
        bool is_device = error->kind == CLF_ERROR_NO_DEVICE || error->kind == CLF_ERROR_OPENCL;
        return is_device ? STATUS_DEVICE : STATUS_USAGE;
    }
    fprintf(stderr, "%s\n", error->message);
    const char *advice = remedy(error->trap.cause);
    if (advice) fprintf(stderr, "note: %s\n", advice);
    return STATUS_TRAP;
}

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    if (!memory) complain("out of memory");
    return memory;
}
