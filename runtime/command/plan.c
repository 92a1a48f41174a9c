// Reads the command line.
#include "plan.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "picture.h"
#include "report.h"

Buffer *find_buffer(const Plan *plan, const char *name, size_t length) {
    for (size_t i = 0; i < plan->buffer_count; i++) {
        Buffer *buffer = &plan->buffers[i];
        if (spells(buffer->name, name, length)) return buffer;
    }
    return NULL;
}

static bool set_device(Plan *plan, const char *value) {
    const char *cursor = value;
    return (parse_count(&cursor, &plan->device) && !*cursor) ||
           complain("--device takes a number from --list-devices, not '%s'", value);
}

static bool set_heap_size(Plan *plan, const char *value) {
    return parse_byte_size(value, &plan->heap_size) ||
           complain("--heap-size takes a size such as 65536, 64K, 512M or 2G, not '%s'", value);
}

static bool add_buffer(Plan *plan, const char *description) {
    const Buffer *earlier = find_buffer(plan, description, strcspn(description, ":"));
    if (earlier) return complain("buffer '%s' is declared twice", earlier->name);
    return parse_buffer(description, &plan->buffers[plan->buffer_count++]);
}

static Step *add_step(Plan *plan, Step step) {
    plan->steps[plan->step_count] = step;
    plan->open_launch = step.kind == STEP_LAUNCH ? &plan->steps[plan->step_count] : NULL;
    if (plan->open_repeat) plan->open_repeat->body_length++;
    return &plan->steps[plan->step_count++];
}

static bool begin_repeat(Plan *plan, const char *value) {
    if (plan->open_repeat) return complain("--repeat cannot be nested");
    Step *repeat = plan->open_repeat = add_step(plan, (Step){.kind = STEP_REPEAT});
    const char *cursor = value;
    return (parse_count(&cursor, &repeat->rounds) && !*cursor) ||
           complain("--repeat takes a number, not '%s'", value);
}

static bool end_repeat(Plan *plan, const char *no_value) {
    (void)no_value;
    if (!plan->open_repeat) return complain("--end has no --repeat");
    plan->open_repeat = plan->open_launch = NULL;
    return true;
}

static bool add_launch(Plan *plan, const char *kernel) {
    add_step(plan, (Step){.kind = STEP_LAUNCH,
                          .kernel = kernel,
                          .range.global_size = {1},
                          .arguments = plan->arguments + plan->argument_count});
    return true;
}

static Step *current_launch(const Plan *plan, const char *option) {
    if (!plan->open_launch) complain("%s must follow the --kernel that it belongs to", option);
    return plan->open_launch;
}

static bool set_sizes(size_t sizes[CLF_DIMENSIONS], const char *option, const char *value) {
    const char *cursor = value;
    return (parse_sizes(&cursor, sizes) && !*cursor) ||
           complain("%s takes positive sizes such as 64, 640x360 or 8x8x8, not '%s'", option,
                    value);
}

static bool set_global_size(Plan *plan, const char *value) {
    Step *launch = current_launch(plan, "--global");
    return launch && set_sizes(launch->range.global_size, "--global", value);
}

static bool set_local_size(Plan *plan, const char *value) {
    Step *launch = current_launch(plan, "--local");
    return launch && set_sizes(launch->range.local_size, "--local", value);
}

static bool add_argument(Plan *plan, const char *value) {
    Step *launch = current_launch(plan, "--arg");
    if (!launch) return false;
    plan->arguments[plan->argument_count++] = value;
    launch->argument_count++;
    return true;
}

static Step *add_output(Plan *plan, StepKind kind, const char *name, size_t length) {
    Buffer *buffer = find_buffer(plan, name, length);
    if (!buffer) {
        complain("no earlier --buffer declares '%.*s'", (int)length, name);
        return NULL;
    }
    return add_step(plan, (Step){.kind = kind, .buffer = buffer});
}

static bool add_print(Plan *plan, const char *name) {
    return add_output(plan, STEP_PRINT, name, strlen(name)) != NULL;
}

static bool add_png(Plan *plan, const char *value) {
    const char *equals = strchr(value, '=');
    if (!equals || !equals[1]) return complain("--png takes BUFFER=FILE, not '%s'", value);
    Step *step = add_output(plan, STEP_SAVE_PNG, value, (size_t)(equals - value));
    if (!step) return false;
    step->path = equals + 1;
    return check_picture(step->buffer);
}

typedef struct Option {
    const char *name;
    const char *value_name; // NULL if it takes none
    const char *help;
    bool (*apply)(Plan *plan, const char *value);
    Action action; // selected by an option that has nothing to apply
} Option;

static const Option options[] = {
    {"--buffer", "NAME:TYPE:SIZES", "a zeroed buffer; add =1,2,3 to fill it or @FILE to load it",
     .apply = add_buffer},
    {"--kernel", "NAME", "launch a kernel, as the next three options describe",
     .apply = add_launch},
    {"--global", "SIZES", "its work-items, such as 640x360 (default: 1)", .apply = set_global_size},
    {"--local", "SIZES", "its work-group (default: the driver chooses)", .apply = set_local_size},
    {"--arg", "VALUE", "its next argument: a number, a buffer's name, or local:BYTES",
     .apply = add_argument},
    {"--print", "BUFFER", "print a buffer, one value to a line", .apply = add_print},
    {"--png", "BUFFER=FILE", "save a buffer of WIDTHxHEIGHT pixels", .apply = add_png},
    {"--repeat", "N", "take the following launches and outputs N times", .apply = begin_repeat},
    {"--end", NULL, "end what --repeat repeats", .apply = end_repeat},
    {"--device", "N", "run on this device (default: 0)", .apply = set_device},
    {"--heap-size", "SIZE", "bytes for globals and new, such as 64K or 2G (default: 256M)",
     .apply = set_heap_size},
    {"--list-devices", NULL, "list the OpenCL devices", .action = ACTION_LIST_DEVICES},
    {"--help", NULL, "print this summary", .action = ACTION_HELP},
    {"--version", NULL, "print the version", .action = ACTION_VERSION},
};

enum { OPTION_COUNT = COUNT_OF(options), HELP_COLUMN = 25 };

void print_help(void) {
    puts("Usage: clfront-run [options] FILE...\n"
         "Translates C++ and runs it on an OpenCL device: its main, or else the launches and\n"
         "outputs that the options name, in order. For example:\n\n"
         "  clfront-run k.clcpp --buffer out:int:8 --kernel fill --global 8 --arg out --print "
         "out\n");
    for (const Option *option = options; option < options + OPTION_COUNT; option++)
        printf("  %s %-*s%s\n", option->name, HELP_COLUMN - (int)strlen(option->name),
               option->value_name ? option->value_name : "", option->help);
    printf("\nOptions for the translator:\n%s", clf_option_help());
}

static const Option *find_option(const char *word) {
    size_t length = strcspn(word, "=");
    for (const Option *option = options; option < options + OPTION_COUNT; option++)
        if (spells(option->name, word, length)) return option;
    return NULL;
}

// These three take what they need from a list that ends in NULL, and return the rest of it, or
// NULL after a complaint.

static char **take_own_option(Plan *plan, const Option *option, char **words) {
    const char *equals = strchr(*words++, '=');
    if (!option->apply) {
        plan->action = option->action;
        return words;
    }
    if (!option->value_name) return option->apply(plan, NULL) ? words : NULL;
    const char *value = equals ? equals + 1 : *words++;
    if (!value) complain("%s must be followed by %s", option->name, option->value_name);
    return value && option->apply(plan, value) ? words : NULL;
}

static char **take_translator_option(Plan *plan, char **words) {
    int count = clf_option_word_count(*words);
    if (count == 0) {
        complain("unknown option '%s'; --help lists the options", *words);
        return NULL;
    }
    if (strcmp(*words, "-E") == 0 || strcmp(*words, "-fsyntax-only") == 0) {
        complain("%s leaves nothing to run; give it to clfront", *words);
        return NULL;
    }
    for (; count > 0 && *words; count--) clf_request_add_option(plan->request, *words++);
    return words;
}

static char **take_words(Plan *plan, char **words) {
    const Option *option = find_option(*words);
    if (option) return take_own_option(plan, option, words);
    if (**words == '-') return take_translator_option(plan, words);
    clf_request_add_file(plan->request, *words);
    plan->file_count++;
    return words + 1;
}

bool parse_plan(int argc, char **argv, Plan *plan) {
    *plan = (Plan){.request = clf_request_create(),
                   .buffers = allocate((size_t)argc, sizeof *plan->buffers),
                   .steps = allocate((size_t)argc, sizeof *plan->steps),
                   .arguments = allocate((size_t)argc, sizeof *plan->arguments)};
    if (!plan->buffers || !plan->steps || !plan->arguments) return false;
    for (char **words = argv + 1; words < argv + argc;) {
        words = take_words(plan, words);
        if (!words) return false;
    }
    return plan->action != ACTION_RUN || plan->file_count > 0 ||
           complain("no input file; --help shows how to name one");
}

void release_plan(Plan *plan) {
    for (size_t i = 0; i < plan->buffer_count; i++) release_buffer(&plan->buffers[i]);
    free(plan->buffers);
    free(plan->steps);
    free(plan->arguments);
    clf_request_destroy(plan->request);
}
