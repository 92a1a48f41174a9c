// Fills in the caller's clf_error, which may be NULL.
#ifndef CLF_RUNTIME_ERROR_H
#define CLF_RUNTIME_ERROR_H

#include "clfront_runtime.h"

// Both return false, for the caller to pass on.
bool clf_fail(clf_error *error, clf_error_kind kind, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
bool clf_fail_no_memory(clf_error *error);

void clf_append(clf_error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

#endif
