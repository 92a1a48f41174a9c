// Collects diagnostics, dropping repeats and stopping a flood.
#include "base/diagnostics.h"

#include "base/names.h"

enum { MAX_ERRORS = 20, MAX_WARNINGS = 200 };

static void record(Context *context, Severity severity, Pos pos, const char *message) {
    VEC_PUSH(&context->arena, context->diagnostics->reported, (Diagnostic){severity, pos, message});
}

static bool is_repeat(Context *context, Pos pos, const char *message) {
    uint64_t key = (uint64_t)pos << 32 | (name_of(context, message) + 1);
    void **seen = map_slot(&context->arena, &context->diagnostics->seen, key);
    bool was_seen = *seen != NULL;
    *seen = context;
    return was_seen;
}

// Counts a new error or warning, and tells whether to show it.
static bool admit(Context *context, Severity severity) {
    Diagnostics *diagnostics = context->diagnostics;
    if (severity == SEVERITY_WARNING) {
        if (diagnostics->warning_count++ == MAX_WARNINGS)
            record(context, SEVERITY_WARNING, 0, "too many warnings; the rest are not shown");
        return diagnostics->warning_count <= MAX_WARNINGS;
    }
    if (diagnostics->error_count++ == MAX_ERRORS) {
        record(context, SEVERITY_ERROR, 0, "too many errors; stopping here");
        diag_abandon(context);
    }
    return true;
}

void diag_report(Context *context, Severity severity, Pos pos, const char *format,
                 va_list arguments) {
    Diagnostics *diagnostics = context->diagnostics;
    if (severity != SEVERITY_NOTE)
        diagnostics->drops_notes = severity == SEVERITY_WARNING && diagnostics->ignores_warnings;
    if (diagnostics->drops_notes) return;

    Text message = {.arena = &context->arena};
    text_vprintf(&message, format, arguments);
    if (severity == SEVERITY_WARNING && diagnostics->warnings_are_errors) {
        severity = SEVERITY_ERROR;
        text_add(&message, " [-Werror]");
    }
    if (severity != SEVERITY_NOTE)
        diagnostics->drops_notes =
            is_repeat(context, pos, message.bytes) || !admit(context, severity);
    if (!diagnostics->drops_notes) record(context, severity, pos, message.bytes);
}

#define REPORT_ARGUMENTS(severity)                          \
    va_list arguments;                                      \
    va_start(arguments, format);                            \
    diag_report(context, severity, pos, format, arguments); \
    va_end(arguments)

void diag_error(Context *context, Pos pos, const char *format, ...) {
    REPORT_ARGUMENTS(SEVERITY_ERROR);
}

void diag_warning(Context *context, Pos pos, const char *format, ...) {
    REPORT_ARGUMENTS(SEVERITY_WARNING);
}

void diag_note(Context *context, Pos pos, const char *format, ...) {
    REPORT_ARGUMENTS(SEVERITY_NOTE);
}

void diag_fatal(Context *context, Pos pos, const char *format, ...) {
    REPORT_ARGUMENTS(SEVERITY_ERROR);
    diag_abandon(context);
}

void diag_bad_request(Context *context, Pos pos, const char *format, ...) {
    context->diagnostics->blames_request = true;
    REPORT_ARGUMENTS(SEVERITY_ERROR);
    diag_abandon(context);
}

void diag_abandon(Context *context) {
    longjmp(context->unwind, UNWIND_FATAL_ERROR);
}

uint32_t diag_error_count(const Context *context) {
    return context->diagnostics->error_count;
}
