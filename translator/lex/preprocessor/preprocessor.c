// The order in which texts are read, and the stack of open files.
#include "lex/preprocessor/preprocessor.h"

#include "base/diagnostics.h"

// What entering a file counts as at least, which bounds the number of inclusions too.
enum { LEAST_FILE_BYTES = 256 };

void check_token_count(Context *context, uint32_t count, Pos pos) {
    if (count >= MAX_PROGRAM_TOKENS)
        diag_fatal(context, pos, "the program exceeds the limit of %d tokens", MAX_PROGRAM_TOKENS);
}

void enter_file(Preprocessor *preprocessor, File *file, Pos included_at) {
    Context *context = preprocessor->context;
    if (file->original->is_once || (file->guard && find_macro(preprocessor, file->guard))) return;
    OpenFile *includer = included_at ? preprocessor->open : NULL;
    uint32_t depth = includer ? includer->depth + 1 : 0;
    if (depth > MAX_INCLUDE_DEPTH)
        diag_fatal(
            context, included_at,
            "#include is nested deeper than the limit of %d; does '%s' lack an include guard?",
            MAX_INCLUDE_DEPTH, file->path);
    preprocessor->source_bytes += file->size > LEAST_FILE_BYTES ? file->size : LEAST_FILE_BYTES;
    if (preprocessor->source_bytes > MAX_SOURCE_BYTES)
        diag_fatal(context, included_at, "with '%s', the source exceeds the limit of %d MiB in all",
                   file->path, MAX_SOURCE_MEBIBYTES);

    SourceFile *source = file_source(context, file, included_at);
    OpenFile *open = preprocessor->open = ARENA_NEW(&context->arena, OpenFile);
    *open = (OpenFile){.scanner = scanner_start(context, source,
                                                source_add_inclusion(context, source, included_at)),
                       .file = file,
                       .includer = includer,
                       .depth = depth,
                       .outer_conditionals = preprocessor->conditionals.count};
    open->first_token = scanner_peek(&open->scanner).pos;
}

// A unit that need not be read again leaves the finished file open, so this is called once more.
static bool enter_next_unit(Preprocessor *preprocessor) {
    if (preprocessor->next_unit == preprocessor->units.count) return false;
    Unit unit = preprocessor->units.items[preprocessor->next_unit++];
    preprocessor->dialect = unit.dialect;
    if (preprocessor->is_in_prelude)
        preprocessor->first_program_name = name_count(preprocessor->context);
    preprocessor->is_in_prelude = unit.is_prelude;
    enter_file(preprocessor, unit.file, 0);
    return true;
}

bool leave_file(Preprocessor *preprocessor) {
    close_conditionals(preprocessor);
    if (!preprocessor->open->includer) return enter_next_unit(preprocessor);
    preprocessor->open = preprocessor->open->includer;
    return true;
}

// ---- The list of units ----

static void add_unit(Preprocessor *preprocessor, File *file, Dialect dialect) {
    VEC_PUSH(&preprocessor->context->arena, preprocessor->units,
             (Unit){.file = file, .dialect = dialect});
}

// Swaps the predefined macros for those of `dialect`.
static void add_dialect_change(Preprocessor *preprocessor, DialectSet *current, Dialect dialect) {
    const char *text = predefined_macros(&preprocessor->context->arena, *current, 1U << dialect);
    if (*text)
        add_unit(preprocessor, files_from_text(&preprocessor->files, "<built-in>", text, true),
                 dialect);
    *current = 1U << dialect;
}

// The prelude serves all inputs, so it sees OpenCL's macros if any of them does.
static void add_prelude(Preprocessor *preprocessor, const InputList *inputs, DialectSet *current) {
    Dialect dialect = DIALECT_CPP;
    VEC_EACH (i, *inputs)
        if (inputs->items[i].dialect != DIALECT_CPP) dialect = DIALECT_CLCPP;
    add_dialect_change(preprocessor, current, dialect);
    File *prelude = files_find_in_library(&preprocessor->files, "prelude.h");
    if (prelude) {
        add_unit(preprocessor, prelude, DIALECT_CPP);
        VEC_LAST(preprocessor->units).is_prelude = true;
    }
}

// These come after the prelude, so that an option such as -Dsize=4 cannot break it.
static void add_command_line(Preprocessor *preprocessor, const LexOptions *options,
                             Dialect dialect) {
    Files *files = &preprocessor->files;
    const char *macros = command_line_macros(preprocessor->context, options);
    add_unit(preprocessor, files_from_text(files, "<command line>", macros, false), dialect);
    VEC_EACH (i, options->forced_includes) {
        HeaderName header = {.text = options->forced_includes.items[i], .is_quoted = true};
        File *file = files_find_header(files, header, NULL);
        if (!file)
            diag_bad_request(preprocessor->context, 0, "header '%s' of -include not found",
                             header.text);
        add_unit(preprocessor, file, dialect);
    }
}

Preprocessor *preprocessor_create(Context *context, const LexOptions *options,
                                  PathList *dependencies) {
    Preprocessor *preprocessor = ARENA_NEW(&context->arena, Preprocessor);
    preprocessor->context = context;
    preprocessor->keywords = keywords_create(context);
    preprocessor->files = files_create(context, options, dependencies);
    preprocessor->scratch.arena = &context->arena;
    define_builtin_macros(preprocessor);

    DialectSet current = 0;
    add_prelude(preprocessor, &options->inputs, &current);
    VEC_EACH (i, options->inputs) {
        const Input *input = &options->inputs.items[i];
        File *file = files_open_input(&preprocessor->files, input);
        add_dialect_change(preprocessor, &current, input->dialect);
        if (i == 0) add_command_line(preprocessor, options, input->dialect);
        add_unit(preprocessor, file, input->dialect);
    }
    enter_next_unit(preprocessor);
    return preprocessor;
}
