// Turns the collected diagnostics into text: place, message, source line, caret, and the notes
// that trace macros and the device library back to the user's code.
#include "base/diagnostics.h"
#include "base/names.h"
#include "base/source.h"
#include "base/utf8.h"

enum {
    TAB_WIDTH = 4,
    EXCERPT_REACH = 80,       // bytes shown on each side of the caret, in a line too long to show
    MAX_MESSAGE_BYTES = 4096, // a message can quote a token of any length
    MAX_MACRO_NOTES = 6
};

// Characters that would command the terminal or reorder the line.
static const CodeRange control_codes[] = {
    {0x00, 0x1F}, {0x7F, 0x9F}, {0x2028, 0x202E}, {0x2066, 0x2069}};
static const CodeRange zero_width_codes[] = {
    {0x0300, 0x036F}, {0x200B, 0x200F}, {0xFE00, 0xFE0F}, {0xFEFF, 0xFEFF}};
static const CodeRange double_width_codes[] = {
    {0x1100, 0x115F}, {0x2E80, 0xA4CF}, {0xAC00, 0xD7A3},   {0xF900, 0xFAFF},
    {0xFF00, 0xFF60}, {0xFFE0, 0xFFE6}, {0x1F300, 0x1FAFF}, {0x20000, 0x3FFFD}};

// Appends the bytes in a form that is safe to show, and returns the column that they reach.
static size_t add_printable(Text *log, const char *bytes, size_t length, size_t column) {
    for (size_t at = 0, step; at < length; at += step) {
        size_t before = log->length;
        uint32_t code;
        step = utf8_decode(bytes + at, &code);
        if (step && !CODE_IS_AMONG(code, control_codes)) {
            text_add_bytes(log, bytes + at, step);
            if (!CODE_IS_AMONG(code, zero_width_codes))
                column += 1 + CODE_IS_AMONG(code, double_width_codes);
            continue;
        }
        if (!step) {
            text_printf(log, "<%02X>", (uint8_t)bytes[at]);
            step = 1;
        } else if (code == '\t') {
            text_printf(log, "%*s", (int)(TAB_WIDTH - column % TAB_WIDTH), "");
        } else {
            text_printf(log, "<U+%04X>", code);
        }
        column += log->length - before;
    }
    return column;
}

static size_t character_start(const char *line, size_t offset) {
    size_t start = offset;
    while (start > 0 && offset - start < 3 && ((uint8_t)line[start] & 0xC0) == 0x80) start--;
    return start;
}

static void add_excerpt(Context *context, Text *log, Pos pos, size_t caret) {
    static const char omission[] = "...";
    uint32_t length;
    const char *line = source_line_text(context, pos, &length);
    size_t first = 0;
    size_t end = length;
    if (length > 2 * EXCERPT_REACH) {
        if (caret > EXCERPT_REACH) first = character_start(line, caret - EXCERPT_REACH);
        if (end > caret + EXCERPT_REACH) end = character_start(line, caret + EXCERPT_REACH);
    }
    size_t column = add_printable(log, omission, first ? strlen(omission) : 0, 0);
    column = add_printable(log, line + first, caret - first, column);
    add_printable(log, line + caret, end - caret, column);
    text_printf(log, "%s\n%*s^\n", end < length ? omission : "", (int)column, "");
}

static void add_entry(Context *context, Text *log, Diagnostic entry) {
    static const char *const labels[] = {
        [SEVERITY_NOTE] = "note", [SEVERITY_WARNING] = "warning", [SEVERITY_ERROR] = "error"};
    Location location = source_locate(context, entry.pos);
    if (entry.pos) {
        add_printable(log, location.file, strlen(location.file), 0);
        text_printf(log, ":%u:%u", location.line, location.column);
    } else {
        text_add(log, "clfront");
    }
    text_printf(log, ": %s: ", labels[entry.severity]);
    size_t shown = strnlen(entry.message, MAX_MESSAGE_BYTES);
    add_printable(log, entry.message, shown, 0);
    text_add(log, entry.message[shown] ? "...\n" : "\n");
    if (entry.pos) add_excerpt(context, log, entry.pos, location.column - 1);
}

// From the definition that spelled the token out to the macro that the user called.
static void add_macro_notes(Context *context, Text *log, Pos pos) {
    MacroStep step;
    for (uint32_t count = 1; source_macro_step(context, pos, &step); count++) {
        pos = step.call;
        MacroStep outer;
        if (count >= MAX_MACRO_NOTES && source_macro_step(context, pos, &outer)) continue;
        const char *message = arena_printf(&context->arena, "expanded from macro '%s'",
                                           name_text(context, step.macro));
        add_entry(context, log, (Diagnostic){SEVERITY_NOTE, step.spelling, message});
    }
}

static void add_inclusion_note(Context *context, Text *log, Pos pos) {
    while (source_is_library(context, pos)) pos = source_included_at(context, pos);
    if (!pos) return;
    add_entry(context, log,
              (Diagnostic){SEVERITY_NOTE, pos, "in the device library, included from here"});
}

// Writes one error or warning and its notes, and returns the index after them.
static uint32_t add_group(Context *context, Text *log, uint32_t first) {
    const Diagnostic *entries = context->diagnostics->reported.items;
    bool reaches_user = false;
    uint32_t next = first;
    do {
        Pos pos = entries[next].pos;
        add_entry(context, log, entries[next]);
        if (next == first) add_macro_notes(context, log, pos);
        reaches_user |= pos && !source_is_library(context, pos);
    } while (++next < context->diagnostics->reported.count &&
             entries[next].severity == SEVERITY_NOTE);
    if (!reaches_user && entries[first].pos) add_inclusion_note(context, log, entries[first].pos);
    return next;
}

void diag_write_log(Context *context, Text *log) {
    for (uint32_t next = 0; next < context->diagnostics->reported.count;)
        next = add_group(context, log, next);
}
