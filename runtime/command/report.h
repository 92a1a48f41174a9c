// How clfront-run reports failure.
#ifndef CLF_COMMAND_REPORT_H
#define CLF_COMMAND_REPORT_H

#include "clfront_runtime.h"

// Exit statuses. 1, for faults in the input, comes from the translator.
typedef enum Status { STATUS_OK = 0, STATUS_USAGE = 2, STATUS_DEVICE = 3, STATUS_TRAP = 4 } Status;

// Prints an error of usage or I/O. Returns false, for the caller to pass on.
bool complain(const char *format, ...) __attribute__((format(printf, 1, 2)));

// For the result of a function that complains when it fails.
static inline Status usage_status(bool succeeded) {
    return succeeded ? STATUS_OK : STATUS_USAGE;
}

Status report_error(const clf_error *error);

// Returns zeroed memory, or complains and returns NULL.
void *allocate(size_t count, size_t size);

#endif
