// Explains a trap with the help of the table that ends clfront's output:
//     // clf_trap_site NUMBER LINE "FILE"
//     // clf_trap_message NUMBER "TEXT"
#include "trap.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TABLE_LINE "\n// clf_trap_"

enum { OCTAL = 8, DECIMAL = 10, ESCAPE_DIGITS = 3 };

const char *clf_find_trap_table(const char *source) {
    const char *table = strstr(source, TABLE_LINE);
    return table ? table : "";
}

// Returns what follows the entry's number, or NULL.
static const char *find_entry(const char *table, const char *kind, cl_uint number) {
    char start[sizeof TABLE_LINE "message 4294967295 "];
    int length = snprintf(start, sizeof start, TABLE_LINE "%s %u ", kind, number);
    const char *entry = strstr(table, start);
    return entry ? entry + length : NULL;
}

// Inside the quotes, special bytes are three-digit octal escapes.
static void unquote(const char *entry, char *text, size_t size) {
    size_t length = 0;
    const char *quote = strchr(entry, '"');
    const char *cursor = quote ? quote + 1 : "";
    while (*cursor && *cursor != '"' && length + 1 < size) {
        char byte = *cursor++;
        if (byte == '\\') {
            char digits[ESCAPE_DIGITS + 1] = "";
            strncpy(digits, cursor, ESCAPE_DIGITS);
            byte = (char)strtoul(digits, NULL, OCTAL);
            cursor += strlen(digits);
        }
        text[length++] = byte;
    }
    text[length] = '\0';
}

static const char *cause_name(clf_trap_cause cause) {
    switch (cause) {
    case CLF_TRAP_HEAP_EXHAUSTED: return "heap exhausted";
    case CLF_TRAP_STACK_EXHAUSTED: return "stack exhausted";
    case CLF_TRAP_ASSERT: return "assertion failed";
    case CLF_TRAP_ABORT: return "abort called";
    case CLF_TRAP_EXIT: return "exit called outside main";
    }
    return "unknown cause";
}

void clf_describe_trap(const TrapRecord *record, const char *table, clf_error *error) {
    if (!error) return;
    *error = (clf_error){.kind = CLF_ERROR_TRAP, .trap.cause = (clf_trap_cause)record->cause};
    clf_trap *trap = &error->trap;
    memcpy(trap->work_item, record->work_item, sizeof trap->work_item);

    const char *site = find_entry(table, "site", record->site);
    if (site) {
        trap->line = (unsigned)strtoul(site, NULL, DECIMAL);
        unquote(site, trap->file, sizeof trap->file);
        clf_append(error, "%s:%u: ", trap->file, trap->line);
    }
    clf_append(error, "trap in work-item (%" PRIu64 ", %" PRIu64 ", %" PRIu64 "): %s",
               trap->work_item[0], trap->work_item[1], trap->work_item[2], cause_name(trap->cause));

    const char *message = find_entry(table, "message", record->message);
    if (message) {
        char text[CLF_MESSAGE_SIZE];
        unquote(message, text, sizeof text);
        clf_append(error, ": %s", text);
    }
}
