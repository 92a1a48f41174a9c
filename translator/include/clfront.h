/* libclfront: translates C++17 to OpenCL C 1.2.
 *
 * Describe the job in a request, translate it, and read the result:
 *
 *     clf_request *request = clf_request_create();
 *     clf_request_add_option(request, "-DSAMPLES=16");
 *     clf_request_add_file(request, "scene.clcpp");
 *     clf_result *result = clf_translate(request);
 *
 *     fputs(clf_result_log(result), stderr);
 *     if (clf_result_status(result) == CLF_TRANSLATED)
 *         build_with_opencl(clf_result_output(result), clf_result_output_length(result));
 *
 *     clf_result_destroy(result);
 *     clf_request_destroy(request);
 *
 * There is one place to check for failure: the result. A bad option, a missing file and a lack of
 * memory all arrive there. A NULL request or result stands for a lack of memory, and every
 * function accepts one.
 *
 * The library never prints, exits or writes a file, and has no global state. Any number of threads
 * may translate at once, even from one request, as long as none is adding to that request. The
 * work runs on a stack of its own, so the caller's may be small. */
#ifndef CLFRONT_H
#define CLFRONT_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The library's version, such as "1.2.3". */
const char *clf_version(void);

/* ---- Requests ---- */

/* Options and inputs, in order. A request keeps its own copy of all that it is given. */
typedef struct clf_request clf_request;

clf_request *clf_request_create(void);
void clf_request_destroy(clf_request *request);

/* Adds one word of a command line. An option with a separate value takes two calls: "-I", then
 * "include". The options are those of the clfront command, except for -o, -M..., --help and
 * --version, which are the command's own. As there, -x applies to the inputs added after it. */
void clf_request_add_option(clf_request *request, const char *word);

/* How many words the option that starts with `word` takes up: 1 for "-DN=4", 2 for "-D", and 0 if
 * it is not the translator's. A program with options of its own passes the others on like this:
 *
 *     for (int left = clf_option_word_count(argv[i]); left > 0 && i < argc; left--)
 *         clf_request_add_option(request, argv[i++]);
 */
int clf_option_word_count(const char *word);

/* A summary of the options, one to a line, for a program's --help. */
const char *clf_option_help(void);

/* Adds an input file, to be read by clf_translate. Several inputs make one program, read in order.
 * The name's ending selects the language: .clcpp is C++ for OpenCL, .cl is OpenCL C, and any other
 * is plain C++. */
void clf_request_add_file(clf_request *request, const char *path);

/* Adds an input from memory. `name` serves as its path: in messages, to select the language, and
 * as the place from which `#include "..."` searches. `text` needs no terminator. */
void clf_request_add_source(clf_request *request, const char *name, const char *text,
                            size_t length);

/* Adds a header from memory. It answers `#include "name"` and `#include <name>` before any file. */
void clf_request_add_header(clf_request *request, const char *name, const char *text,
                            size_t length);

/* ---- Results ---- */

/* Owns every string that it hands out, and does not depend on its request. */
typedef struct clf_result clf_result;

/* The values are the clfront command's exit statuses. */
typedef enum clf_translation_status {
    CLF_TRANSLATED = 0,     /* the log may still hold warnings */
    CLF_INPUT_REJECTED = 1, /* the source has faults, or exceeds a limit */
    CLF_REQUEST_FAILED = 2  /* a bad option, an unreadable file, or no memory */
} clf_translation_status;

clf_result *clf_translate(const clf_request *request);
void clf_result_destroy(clf_result *result);

clf_translation_status clf_result_status(const clf_result *result);

/* The OpenCL C, or the preprocessed source under -E. Terminated, and empty after a failure. */
const char *clf_result_output(const clf_result *result);
size_t clf_result_output_length(const clf_result *result);

/* All errors, warnings and notes, as the command prints them. Empty if there are none. */
const char *clf_result_log(const clf_result *result);

/* The paths of the files that were read from disk, each once, in the order of first reading.
 * Returns NULL past the last. */
const char *clf_result_dependency(const clf_result *result, size_t index);

#ifdef __cplusplus
}
#endif

#endif
