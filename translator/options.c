// The table of options, and what each one sets.
#include "options.h"

#include <stdlib.h>

#include "base/diagnostics.h"
#include "request.h"

enum { MAX_MAX_DEPTH = 1 << 20 };

typedef struct OptionReader {
    Context *context;
    Job job;
    const char *word;     // the option being read, for messages
    const char *language; // of the last -x
} OptionReader;

typedef enum OptionForm {
    FORM_FLAG,   // the word alone
    FORM_JOINED, // a value follows in the same word
    FORM_EITHER  // a value follows in the same word or in the next
} OptionForm;

typedef enum OptionId {
    OPTION_INCLUDE_DIRECTORY,
    OPTION_DEFINE,
    OPTION_UNDEFINE,
    OPTION_FORCE_INCLUDE,
    OPTION_LANGUAGE,
    OPTION_PREPROCESS,
    OPTION_NO_LINE_MARKERS,
    OPTION_SYNTAX_ONLY,
    OPTION_NO_WARNINGS,
    OPTION_WARNINGS_ARE_ERRORS,
    OPTION_PLAIN,
    OPTION_OPTIMIZE,
    OPTION_MAX_DEPTH,
    OPTION_ALWAYS_HEAP,
    OPTION_VERIFY_IR,
    OPTION_DUMP_AFTER,
    OPTION_ALREADY_SO, // asks for what happens anyway
    OPTION_NOT_SUPPORTED,
    OPTION_BAD_VALUE
} OptionId;

typedef struct Option {
    char spelling[sizeof "--double=float"];
    OptionForm form;
    OptionId id;
} Option;

// The first match counts.
static const Option options[] = {
    {"-I", FORM_EITHER, OPTION_INCLUDE_DIRECTORY},
    {"-D", FORM_EITHER, OPTION_DEFINE},
    {"-U", FORM_EITHER, OPTION_UNDEFINE},
    {"-include", FORM_EITHER, OPTION_FORCE_INCLUDE},
    {"-x", FORM_EITHER, OPTION_LANGUAGE},
    {"-E", FORM_FLAG, OPTION_PREPROCESS},
    {"-P", FORM_FLAG, OPTION_NO_LINE_MARKERS},
    {"-fsyntax-only", FORM_FLAG, OPTION_SYNTAX_ONLY},
    {"-w", FORM_FLAG, OPTION_NO_WARNINGS},
    {"-Werror", FORM_FLAG, OPTION_WARNINGS_ARE_ERRORS},
    {"-O0", FORM_FLAG, OPTION_PLAIN},
    {"-O", FORM_FLAG, OPTION_OPTIMIZE},
    {"-O1", FORM_FLAG, OPTION_OPTIMIZE},
    {"-O2", FORM_FLAG, OPTION_OPTIMIZE},
    {"-O3", FORM_FLAG, OPTION_OPTIMIZE},
    {"--max-depth=", FORM_JOINED, OPTION_MAX_DEPTH},
    {"--always-heap", FORM_FLAG, OPTION_ALWAYS_HEAP},
    {"--verify-ir", FORM_FLAG, OPTION_VERIFY_IR},
    {"--dump-after=", FORM_JOINED, OPTION_DUMP_AFTER},

    {"-Wall", FORM_FLAG, OPTION_ALREADY_SO},
    {"-Wextra", FORM_FLAG, OPTION_ALREADY_SO},
    {"-std=c++17", FORM_FLAG, OPTION_ALREADY_SO},
    {"--emit=cl", FORM_FLAG, OPTION_ALREADY_SO},
    {"--lanes=auto", FORM_FLAG, OPTION_ALREADY_SO},
    {"--lanes=off", FORM_FLAG, OPTION_ALREADY_SO},

    {"-g", FORM_FLAG, OPTION_NOT_SUPPORTED},
    {"--checked", FORM_FLAG, OPTION_NOT_SUPPORTED},
    {"--double=float", FORM_FLAG, OPTION_NOT_SUPPORTED},
    {"--emit=c", FORM_FLAG, OPTION_NOT_SUPPORTED},
    {"--emit=json", FORM_FLAG, OPTION_NOT_SUPPORTED},
    {"--bindings=", FORM_JOINED, OPTION_NOT_SUPPORTED},
    {"--report", FORM_FLAG, OPTION_NOT_SUPPORTED},
    {"--lanes=on", FORM_FLAG, OPTION_NOT_SUPPORTED},

    {"--emit=", FORM_JOINED, OPTION_BAD_VALUE},
    {"--lanes=", FORM_JOINED, OPTION_BAD_VALUE},
    {"--double=", FORM_JOINED, OPTION_BAD_VALUE},
};

const char *clf_option_help(void) {
    return "  -I DIR             search DIR for headers\n"
           "  -D NAME[=VALUE]    define a macro\n"
           "  -U NAME            undefine a macro\n"
           "  -include FILE      read FILE before the first input\n"
           "  -x LANGUAGE        read later inputs as c++, clcpp or cl; none goes by their names\n"
           "  -E                 only preprocess; with -P, write no line markers\n"
           "  -fsyntax-only      only check the program\n"
           "  -w                 show no warnings\n"
           "  -Werror            treat warnings as errors\n"
           "  -O0                write the plain lowering, made to be read\n"
           "  -O1, -O2, -O3      optimise, as by default\n"
           "  --max-depth=N      allow N frames in each recursive cycle\n"
           "  --always-heap      give every kernel the heap parameter\n"
           "  --verify-ir        check the IR after every pass\n"
           "  --dump-after=PASS  write the IR after PASS instead of OpenCL C\n";
}

static const Option *find_option(const char *word) {
    for (const Option *option = options; option < options + COUNT_OF(options); option++) {
        size_t length = strlen(option->spelling);
        if (strncmp(word, option->spelling, length) == 0 &&
            (option->form != FORM_FLAG || !word[length]))
            return option;
    }
    return NULL;
}

int clf_option_word_count(const char *word) {
    const Option *option = find_option(word);
    if (!option) return 0;
    return option->form == FORM_EITHER && strcmp(word, option->spelling) == 0 ? 2 : 1;
}

static uint32_t read_depth(Context *context, const char *value) {
    char *end;
    unsigned long depth = strtoul(value, &end, 10);
    if (*end || depth < 1 || depth > MAX_MAX_DEPTH)
        diag_bad_request(context, 0, "--max-depth takes a number from 1 to %d, not '%s'",
                         MAX_MAX_DEPTH, value);
    return (uint32_t)depth;
}

// Also takes a file name's ending, which is the same word.
static Dialect dialect_named(const char *language) {
    if (strcmp(language, "clcpp") == 0) return DIALECT_CLCPP;
    return strcmp(language, "cl") == 0 ? DIALECT_CL : DIALECT_CPP;
}

static const char *read_language(Context *context, const char *value) {
    if (strcmp(value, "none") == 0) return NULL;
    if (dialect_named(value) == DIALECT_CPP && strcmp(value, "c++") != 0)
        diag_bad_request(context, 0, "-x takes c++, clcpp, cl or none, not '%s'", value);
    return value;
}

static void apply(OptionReader *reader, OptionId id, const char *value) {
    Context *context = reader->context;
    Arena *arena = &context->arena;
    Job *job = &reader->job;
    switch (id) {
    case OPTION_INCLUDE_DIRECTORY: VEC_PUSH(arena, job->lex.include_directories, value); break;
    case OPTION_DEFINE: VEC_PUSH(arena, job->lex.macros, (MacroOption){value, false}); break;
    case OPTION_UNDEFINE: VEC_PUSH(arena, job->lex.macros, (MacroOption){value, true}); break;
    case OPTION_FORCE_INCLUDE: VEC_PUSH(arena, job->lex.forced_includes, value); break;
    case OPTION_LANGUAGE: reader->language = read_language(context, value); break;
    case OPTION_PREPROCESS: job->goal = GOAL_PREPROCESS; break;
    case OPTION_NO_LINE_MARKERS: job->lex.omits_line_markers = true; break;
    case OPTION_SYNTAX_ONLY:
        if (job->goal == GOAL_TRANSLATE) job->goal = GOAL_CHECK;
        break;
    case OPTION_NO_WARNINGS: context->diagnostics->ignores_warnings = true; break;
    case OPTION_WARNINGS_ARE_ERRORS: context->diagnostics->warnings_are_errors = true; break;
    case OPTION_PLAIN: context->settings.optimize = false; break;
    case OPTION_OPTIMIZE: context->settings.optimize = true; break;
    case OPTION_MAX_DEPTH: context->settings.max_depth = read_depth(context, value); break;
    case OPTION_ALWAYS_HEAP: context->settings.always_heap = true; break;
    case OPTION_VERIFY_IR: context->settings.verify_ir = true; break;
    case OPTION_DUMP_AFTER: context->settings.dump_after = value; break;
    case OPTION_ALREADY_SO: break;
    case OPTION_NOT_SUPPORTED:
        diag_bad_request(context, 0, "the option '%s' is not supported in this version",
                         reader->word);
    case OPTION_BAD_VALUE:
        diag_bad_request(context, 0, "unknown value in the option '%s'", reader->word);
    }
}

// Returns the option's last item.
static const RequestItem *read_option(OptionReader *reader, const RequestItem *item) {
    const Option *option = find_option(item->word);
    reader->word = item->word;
    if (!option) diag_bad_request(reader->context, 0, "unknown option '%s'", item->word);
    const char *value = item->word + strlen(option->spelling);
    if (option->form == FORM_EITHER && !*value && item->next && item->next->kind == ITEM_OPTION) {
        item = item->next;
        value = item->word;
    }
    if (option->form != FORM_FLAG && !*value)
        diag_bad_request(reader->context, 0, "the option '%s' needs a value", reader->word);
    apply(reader, option->id, value);
    return item;
}

static void read_input(OptionReader *reader, const RequestItem *item) {
    const char *dot = strrchr(item->word, '.');
    const char *ending = dot ? dot + 1 : "";
    Input input = {item->word, item->text, item->length,
                   dialect_named(reader->language ? reader->language : ending)};
    InputList *list =
        item->kind == ITEM_INPUT ? &reader->job.lex.inputs : &reader->job.lex.memory_headers;
    VEC_PUSH(&reader->context->arena, *list, input);
}

Job options_read(Context *context, const clf_request *request) {
    OptionReader reader = {.context = context};
    context->settings.optimize = true;
    for (const RequestItem *item = request->first; item; item = item->next) {
        if (item->kind == ITEM_OPTION)
            item = read_option(&reader, item);
        else
            read_input(&reader, item);
    }
    if (!reader.job.lex.inputs.count) diag_bad_request(context, 0, "no input files");
    return reader.job;
}
