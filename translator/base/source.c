// Positions: handing out ranges, and finding the file, line and column behind one.
#include "base/source.h"

#include "base/diagnostics.h"

// From `first` on, lines are reported as their number in the file plus `shift`.
typedef struct Renumbering {
    Pos first;
    uint32_t shift;
    const char *file;
} Renumbering;

typedef struct Inclusion {
    SourceFile *file;
    Pos first;
    Pos included_at;
    VEC(Renumbering) renumberings;
} Inclusion;

// A macro expansion or, where there is no macro, the inclusion with that index.
typedef struct Range {
    Pos first;
    Name macro;
    union {
        Pos call;
        uint32_t inclusion;
    };
    Pos spelling;
} Range;

struct SourceMap {
    VEC(Range) ranges;
    VEC(Inclusion) inclusions;
    Pos next;
};

// How many items start at or before `key`. They are sorted by their first field, a uint32_t.
static uint32_t count_up_to(const void *items, uint32_t count, size_t item_size, uint32_t key) {
    uint32_t low = 0;
    uint32_t high = count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        const uint32_t *start = (const void *)((const char *)items + middle * item_size);
        if (*start <= key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

#define COUNT_UP_TO(vec, key) count_up_to((vec).items, (vec).count, sizeof *(vec).items, key)

// ---- Files ----

// The length of the splice that starts at a backslash, or 0. As in GCC and Clang, blanks may
// stand before the line break.
static size_t splice_length(const char *backslash) {
    const char *cursor = backslash + 1;
    while (*cursor == ' ' || *cursor == '\t') cursor++;
    return *cursor == '\n' ? (size_t)(cursor + 1 - backslash) : 0;
}

// Joining lines beforehand keeps splices out of every path of the scanner.
static void join_lines(Context *context, SourceFile *file) {
    const char *end = file->written + file->written_length;
    const char *pending = file->written;
    char *joined = NULL;
    uint32_t length = 0;
    for (const char *at = pending; (at = memchr(at, '\\', (size_t)(end - at))); at++) {
        size_t splice = splice_length(at);
        if (!splice) continue;
        if (!joined) joined = arena_alloc(&context->arena, file->written_length + SOURCE_PADDING);
        memcpy(joined + length, pending, (size_t)(at - pending));
        length += (uint32_t)(at - pending);
        pending = at + splice;
        uint32_t removed = (uint32_t)(pending - file->written) - length;
        VEC_PUSH(&context->arena, file->splices, (Splice){length, removed});
    }
    if (!joined) return;
    memcpy(joined + length, pending, (size_t)(end - pending));
    file->text = joined;
    file->length = length + (uint32_t)(end - pending);
}

SourceFile *source_file_new(Context *context, const char *name, const char *text, uint32_t length) {
    SourceFile *file = ARENA_NEW(&context->arena, SourceFile);
    file->name = name;
    file->text = file->written = text;
    file->length = file->written_length = length;
    join_lines(context, file);
    return file;
}

uint32_t source_written_offset(const SourceFile *file, uint32_t offset) {
    uint32_t before = COUNT_UP_TO(file->splices, offset);
    return before ? offset + file->splices.items[before - 1].removed : offset;
}

uint32_t source_joined_offset(const SourceFile *file, uint32_t written_offset) {
    uint32_t low = 0;
    uint32_t high = file->length;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (source_written_offset(file, middle) < written_offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static uint32_t line_number(Context *context, SourceFile *file, uint32_t written_offset) {
    if (!file->line_starts.count) {
        const char *end = file->written + file->written_length;
        for (const char *line = file->written; line;) {
            VEC_PUSH(&context->arena, file->line_starts, (uint32_t)(line - file->written));
            line = memchr(line, '\n', (size_t)(end - line));
            if (line) line++;
        }
    }
    return COUNT_UP_TO(file->line_starts, written_offset);
}

// ---- Ranges ----

void source_map_init(Context *context) {
    context->sources = ARENA_NEW(&context->arena, SourceMap);
    context->sources->next = 1;
}

static Pos add_range(Context *context, Range range, uint32_t length, Pos cause) {
    SourceMap *map = context->sources;
    if (length >= UINT32_MAX - map->next)
        diag_fatal(context, cause, "included files and expanded macros exceed the limit of 4 GiB");
    range.first = map->next;
    map->next += length + 1;
    VEC_PUSH(&context->arena, map->ranges, range);
    return range.first;
}

Pos source_add_inclusion(Context *context, SourceFile *file, Pos included_at) {
    SourceMap *map = context->sources;
    Range range = {.inclusion = map->inclusions.count};
    Pos first = add_range(context, range, file->length, included_at);
    VEC_PUSH(&context->arena, map->inclusions,
             (Inclusion){.file = file, .first = first, .included_at = included_at});
    return first;
}

Pos source_add_expansion(Context *context, MacroStep first, uint32_t length) {
    Range range = {.macro = first.macro, .call = first.call, .spelling = first.spelling};
    return add_range(context, range, length, first.call);
}

static const Range *range_of(const Context *context, Pos pos) {
    const SourceMap *map = context->sources;
    return &map->ranges.items[COUNT_UP_TO(map->ranges, pos) - 1];
}

bool source_macro_step(const Context *context, Pos pos, MacroStep *step) {
    const Range *range = pos ? range_of(context, pos) : NULL;
    if (!range || !range->macro) return false;
    *step = (MacroStep){range->macro, range->call, range->spelling + (pos - range->first)};
    return true;
}

// ---- Lookup ----

// Moves `pos` out of all macro expansions, and returns the file that it then lies in.
static Inclusion *resolve(const Context *context, Pos *pos) {
    const Range *range = range_of(context, *pos);
    while (range->macro) {
        *pos = range->call;
        range = range_of(context, *pos);
    }
    return &context->sources->inclusions.items[range->inclusion];
}

// Ignores #line.
static Location locate_as_written(Context *context, const Inclusion *inclusion, Pos pos) {
    SourceFile *file = inclusion->file;
    uint32_t offset = source_written_offset(file, pos - inclusion->first);
    uint32_t line = line_number(context, file, offset);
    return (Location){file->name, line, offset - file->line_starts.items[line - 1] + 1};
}

Location source_locate(Context *context, Pos pos) {
    if (!pos) return (Location){.file = ""};
    const Inclusion *inclusion = resolve(context, &pos);
    Location location = locate_as_written(context, inclusion, pos);
    uint32_t before = COUNT_UP_TO(inclusion->renumberings, pos);
    if (before) {
        location.file = inclusion->renumberings.items[before - 1].file;
        location.line += inclusion->renumberings.items[before - 1].shift;
    }
    return location;
}

void source_renumber(Context *context, Pos line_end, uint32_t line, const char *file) {
    if (!file) file = source_locate(context, line_end).file;
    Inclusion *inclusion = resolve(context, &line_end);
    uint32_t next_line = locate_as_written(context, inclusion, line_end).line + 1;
    VEC_PUSH(&context->arena, inclusion->renumberings,
             (Renumbering){line_end + 1, line - next_line, file});
}

const char *source_line_text(Context *context, Pos pos, uint32_t *length) {
    const Inclusion *inclusion = resolve(context, &pos);
    const SourceFile *file = inclusion->file;
    uint32_t line = locate_as_written(context, inclusion, pos).line;
    uint32_t start = file->line_starts.items[line - 1];
    bool is_last = line == file->line_starts.count;
    *length = (is_last ? file->written_length : file->line_starts.items[line] - 1) - start;
    return file->written + start;
}

bool source_is_library(Context *context, Pos pos) {
    return pos && resolve(context, &pos)->file->is_library;
}

Pos source_included_at(Context *context, Pos pos) {
    return pos ? resolve(context, &pos)->included_at : 0;
}
