// The source map. Each file and macro expansion owns a range of positions; lines and columns are
// worked out only when someone asks.
#ifndef CLF_BASE_SOURCE_H
#define CLF_BASE_SOURCE_H

#include "base/context.h"

typedef struct Location {
    const char *file;
    uint32_t line;
    uint32_t column;
} Location;

// Where the user wrote the token, or the macro call that produced it.
Location source_locate(Context *context, Pos pos);

// Whether that place is in the device library.
bool source_is_library(Context *context, Pos pos);

// The text of the line that source_locate finds, without its line break.
const char *source_line_text(Context *context, Pos pos, uint32_t *length);

// The #include directive that brought in the file of that place, or 0.
Pos source_included_at(Context *context, Pos pos);

// The step that a position within a macro expansion stands for.
typedef struct MacroStep {
    Name macro;
    Pos call;     // of the macro's name; perhaps in another expansion
    Pos spelling; // in the macro's definition
} MacroStep;

// False where `pos` lies directly in a file.
bool source_macro_step(const Context *context, Pos pos, MacroStep *step);

// ---- Building the map ----

// Zero bytes after every text, so that the scanner needs no bounds checks and can load whole words.
enum { SOURCE_PADDING = 16 };

// A backslash and line break that were taken out before `offset` in the joined text.
typedef struct Splice {
    uint32_t offset;
    uint32_t removed; // bytes, with those of all earlier splices
} Splice;

// Positions count through `text`. Lines, columns and raw strings go by `written`.
typedef struct SourceFile {
    const char *name;
    const char *text;    // with continued lines joined
    const char *written; // the same, as it was before that
    uint32_t length;
    uint32_t written_length;
    bool is_library;
    VEC(Splice) splices;
    VEC(uint32_t) line_starts; // empty until someone asks
} SourceFile;

void source_map_init(Context *context);

// `text` is padded, ends its lines in '\n' alone, and lives as long as the context.
SourceFile *source_file_new(Context *context, const char *name, const char *text, uint32_t length);
uint32_t source_written_offset(const SourceFile *file, uint32_t offset);
uint32_t source_joined_offset(const SourceFile *file, uint32_t written_offset);

// Each of these two claims a range of positions and returns its first.
Pos source_add_inclusion(Context *context, SourceFile *file, Pos included_at);
Pos source_add_expansion(Context *context, MacroStep first, uint32_t length);

// For #line: the line after the one that ends at `line_end` gets this number and, unless it is
// NULL, this file name.
void source_renumber(Context *context, Pos line_end, uint32_t line, const char *file);

#endif
