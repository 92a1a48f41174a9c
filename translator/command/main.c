// The clfront command: its own options, and the files that it writes. The library does the rest.
#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "clfront.h"
#include "depfile.h"
#include "output.h"

static const char usage[] =
    "Usage: clfront [options] FILE... [-o OUT]\n"
    "Translates C++17 to OpenCL C 1.2. The files make one program; - is standard input.\n"
    "\n"
    "  -o OUT             write to OUT instead of standard output\n";

static const char own_options[] =
    "  -MD, -MMD          also write a Make rule that lists the files read\n"
    "  -M, -MM            write only that rule\n"
    "  -MF FILE           write the rule to FILE\n"
    "  -MT, -MQ TARGET    name the rule's target; -MQ quotes it for Make\n"
    "  -MP                add an empty rule for each header\n"
    "  --help, --version\n"
    "\n"
    "Exit status: 0, 1 for faults in the input, 2 for bad options and failed reads or writes.\n";

// A growing string, written through `stream`.
typedef struct Buffer {
    FILE *stream;
    char *bytes;
    size_t length;
} Buffer;

typedef struct Command {
    clf_request *request;
    const char *first_input;
    const char *output_path;
    const char *rule_path;
    Buffer rule; // holds the targets until the translation is done
    bool writes_rule;
    bool writes_only_rule;
    bool adds_phony_targets;
    bool preprocesses;
    bool only_checks;
} Command;

__attribute__((format(printf, 1, 2))) static _Noreturn void fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("clfront: error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(CLF_REQUEST_FAILED);
}

static FILE *buffer_stream(Buffer *buffer) {
    if (!buffer->stream) buffer->stream = open_memstream(&buffer->bytes, &buffer->length);
    if (!buffer->stream) fail("out of memory");
    return buffer->stream;
}

static char *buffer_finish(Buffer *buffer) {
    if (ferror(buffer->stream) || fclose(buffer->stream) != 0) fail("out of memory");
    return buffer->bytes;
}

static void check_quoting(bool is_quoted) {
    if (!is_quoted) fail("a Make rule cannot name a file with a line break in its name");
}

// ---- Options ----

static bool is(const char *word, const char *option) {
    return strcmp(word, option) == 0;
}

// If the word at the cursor is `option`, returns its value: the rest of it, or the next word.
static const char *take_value(char ***cursor, const char *option) {
    if (strncmp(**cursor, option, strlen(option)) != 0) return NULL;
    const char *value = **cursor + strlen(option);
    if (!*value) value = *++*cursor;
    if (!value || !*value) fail("the option '%s' needs a value", option);
    return value;
}

static void add_target(Command *command, const char *target, bool quotes) {
    if (command->rule.stream) fputc(' ', command->rule.stream);
    if (quotes)
        check_quoting(depfile_add_name(buffer_stream(&command->rule), target));
    else
        fputs(target, buffer_stream(&command->rule));
}

static _Noreturn void finish_printing(void) {
    if (fflush(stdout) != 0) fail("cannot write to standard output: %s", strerror(errno));
    exit(EXIT_SUCCESS);
}

static bool read_own_option(Command *command, char ***cursor) {
    const char *word = **cursor;
    const char *value;
    if (is(word, "--help") || is(word, "-h")) {
        printf("%s%s%s", usage, clf_option_help(), own_options);
        finish_printing();
    } else if (is(word, "--version")) {
        printf("clfront %s\n", clf_version());
        finish_printing();
    } else if (is(word, "-MD") || is(word, "-MMD")) {
        command->writes_rule = true;
    } else if (is(word, "-M") || is(word, "-MM")) {
        command->writes_rule = command->writes_only_rule = true;
    } else if (is(word, "-MP")) {
        command->adds_phony_targets = true;
    } else if ((value = take_value(cursor, "-MF"))) {
        command->rule_path = value;
    } else if ((value = take_value(cursor, "-MT")) || (value = take_value(cursor, "-MQ"))) {
        add_target(command, value, word[2] == 'Q');
    } else if ((value = take_value(cursor, "-o"))) {
        if (command->output_path) fail("the option '-o' is given twice");
        command->output_path = value;
    } else {
        return false;
    }
    return true;
}

static void read_arguments(Command *command, char **words) {
    bool takes_options = true;
    for (; *words; words++) {
        const char *word = *words;
        if (!takes_options || word[0] != '-' || !word[1]) {
            clf_request_add_file(command->request, word);
            if (!command->first_input) command->first_input = word;
        } else if (is(word, "--")) {
            takes_options = false;
        } else if (!read_own_option(command, &words)) {
            command->preprocesses |= is(word, "-E");
            command->only_checks |= is(word, "-fsyntax-only");
            clf_request_add_option(command->request, word);
            if (clf_option_word_count(word) == 2 && words[1])
                clf_request_add_option(command->request, *++words);
        }
    }
    if (command->writes_only_rule) clf_request_add_option(command->request, "-E");
    if (!command->writes_rule &&
        (command->rule_path || command->rule.stream || command->adds_phony_targets))
        fail("-MF, -MT, -MQ and -MP need one of -M, -MM, -MD and -MMD");
}

// ---- Results ----

static void check_not_an_input(const clf_result *result, const char *path) {
    const char *input;
    for (size_t i = 0; !is(path, "-") && (input = clf_result_dependency(result, i)); i++)
        if (is_same_file(path, input))
            fail("writing '%s' would overwrite the input '%s'", path, input);
}

static void write_or_fail(const char *path, const char *bytes, size_t length) {
    if (write_output(path, bytes, length)) return;
    if (is(path, "-")) fail("cannot write to standard output: %s", strerror(errno));
    fail("cannot write '%s': %s", path, strerror(errno));
}

static const char *base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

// The caller frees the result.
static char *with_ending(const char *path, const char *ending) {
    const char *dot = strrchr(base_name(path), '.');
    Buffer name = {0};
    fprintf(buffer_stream(&name), "%.*s%s", (int)(dot ? (size_t)(dot - path) : strlen(path)), path,
            ending);
    return buffer_finish(&name);
}

// Defaults are GCC's: the rule is named after the output or, without one, after the first input.
static void write_rule(Command *command, const clf_result *result, const char *output_path) {
    bool names_output = !is(output_path, "-") && !command->writes_only_rule;
    const char *model = names_output ? output_path : base_name(command->first_input);
    char *object_name = with_ending(model, ".o");
    char *rule_name = with_ending(model, ".d");
    if (!command->rule.stream) add_target(command, names_output ? output_path : object_name, true);
    check_quoting(
        depfile_add_prerequisites(command->rule.stream, result, command->adds_phony_targets));
    char *rule = buffer_finish(&command->rule);

    const char *path = command->writes_only_rule ? output_path : rule_name;
    if (command->rule_path) path = command->rule_path;
    if (names_output && (is(path, output_path) || is_same_file(path, output_path)))
        fail("the output and its Make rule would both go to '%s'", path);
    check_not_an_input(result, path);
    write_or_fail(path, rule, command->rule.length);
    free(rule);
    free(rule_name);
    free(object_name);
}

// The rule goes first: if that fails, the output stays old and the build will try again.
static void write_results(Command *command, const clf_result *result) {
    const char *path = command->output_path ? command->output_path : "-";
    bool has_output =
        !command->writes_only_rule && (command->preprocesses || !command->only_checks);
    if (has_output) check_not_an_input(result, path);
    if (command->writes_rule) write_rule(command, result, path);
    if (has_output)
        write_or_fail(path, clf_result_output(result), clf_result_output_length(result));
}

int main(int argc, char **argv) {
    signal(SIGXFSZ, SIG_IGN); // a limit on file size then fails the write, which cleans up
    Command command = {.request = clf_request_create()};
    read_arguments(&command, argv + (argc > 0));
    clf_result *result = clf_translate(command.request);
    clf_translation_status status = clf_result_status(result);
    fputs(clf_result_log(result), stderr);
    if (status == CLF_TRANSLATED)
        write_results(&command, result);
    else if (command.rule.stream)
        free(buffer_finish(&command.rule));
    clf_result_destroy(result);
    clf_request_destroy(command.request);
    return (int)status;
}
