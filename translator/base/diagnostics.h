// Errors, warnings and their notes, collected in the context.
#ifndef CLF_BASE_DIAGNOSTICS_H
#define CLF_BASE_DIAGNOSTICS_H

#include "base/context.h"

typedef enum Severity { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR } Severity;

typedef struct Diagnostic {
    Severity severity;
    Pos pos;
    const char *message;
} Diagnostic;

struct Diagnostics {
    VEC(Diagnostic) reported;
    Map seen; // keyed by place and interned message
    uint32_t error_count;
    uint32_t warning_count;
    bool drops_notes; // because their error or warning was dropped
    bool ignores_warnings;
    bool warnings_are_errors;
    bool blames_request; // the fault is in the options or the file system, not in the source
};

// A note belongs to the error or warning before it. A repeat of an earlier message at the same
// place is dropped with its notes, and too many errors end the translation.
void diag_report(Context *context, Severity severity, Pos pos, const char *format,
                 va_list arguments) PRINTF_LIKE(4, 0);
void diag_error(Context *context, Pos pos, const char *format, ...) PRINTF_LIKE(3, 4);
void diag_warning(Context *context, Pos pos, const char *format, ...) PRINTF_LIKE(3, 4);
void diag_note(Context *context, Pos pos, const char *format, ...) PRINTF_LIKE(3, 4);

// Reports an error and ends the translation.
_Noreturn void diag_fatal(Context *context, Pos pos, const char *format, ...) PRINTF_LIKE(3, 4);

// Ends the translation after errors that have been reported.
_Noreturn void diag_abandon(Context *context);

// Like diag_fatal, for a bad option or a file that cannot be read.
_Noreturn void diag_bad_request(Context *context, Pos pos, const char *format, ...)
    PRINTF_LIKE(3, 4);

uint32_t diag_error_count(const Context *context);

// Appends every message so far, each with its source line and a caret.
void diag_write_log(Context *context, Text *log);

#endif
