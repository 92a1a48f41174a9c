// clf_translate: runs the pipeline on a thread of its own, and keeps what the caller will read.
#include <fenv.h>
#include <locale.h>
#include <pthread.h>
#include <stdlib.h>

#include "base/diagnostics.h"
#include "pipeline.h"
#include "request.h"

// Enough for every stage's limit on nesting. Only the pages that are touched cost anything.
enum { STACK_SIZE = 256 << 20 };

struct clf_result {
    Arena arena;
    clf_translation_status status;
    Text output;
    Text log;
    PathList dependencies;
};

typedef struct Translation {
    const clf_request *request;
    clf_result *result;
    Context context;
    PathList dependencies;
    bool is_complete; // false if memory ran out
} Translation;

// These two return false if memory ran out.
static bool run_stages(Translation *translation) {
    Context *context = &translation->context;
    switch (setjmp(context->unwind)) {
    case UNWIND_OUT_OF_MEMORY: return false;
    case UNWIND_FATAL_ERROR:
        translation->result->status =
            context->diagnostics->blames_request ? CLF_REQUEST_FAILED : CLF_INPUT_REJECTED;
        translation->result->output = (Text){0};
        return true;
    default: break;
    }
    context_init(context);
    Job job = options_read(context, translation->request);
    pipeline_run(context, &job, &translation->dependencies, &translation->result->output);
    return true;
}

static bool fill_result(Translation *translation) {
    clf_result *result = translation->result;
    if (setjmp(translation->context.unwind)) return false;
    diag_write_log(&translation->context, &result->log);
    VEC_EACH (i, translation->dependencies) {
        const char *path = translation->dependencies.items[i];
        VEC_PUSH(&result->arena, result->dependencies,
                 arena_string(&result->arena, path, strlen(path)));
    }
    return true;
}

// The host's locale and rounding mode must not change how numbers are read, folded or written.
static void *run_thread(void *argument) {
    Translation *translation = argument;
    locale_t c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!c_locale) return NULL;
    locale_t outer_locale = uselocale(c_locale);
    fesetenv(FE_DFL_ENV);
    translation->is_complete = run_stages(translation) && fill_result(translation);
    context_free(&translation->context);
    uselocale(outer_locale);
    freelocale(c_locale);
    return NULL;
}

static void run_on_large_stack(Translation *translation) {
    pthread_attr_t attributes;
    pthread_t thread;
    if (pthread_attr_init(&attributes) != 0) return;
    if (pthread_attr_setstacksize(&attributes, STACK_SIZE) == 0 &&
        pthread_create(&thread, &attributes, run_thread, translation) == 0)
        pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
}

clf_result *clf_translate(const clf_request *request) {
    if (!request || request->lacks_memory) return NULL;
    clf_result *result = calloc(1, sizeof *result);
    if (!result) return NULL;
    Translation translation = {.request = request, .result = result};
    result->arena.unwind = &translation.context.unwind;
    result->output.arena = result->log.arena = &result->arena;
    run_on_large_stack(&translation);
    result->arena.unwind = NULL;
    if (translation.is_complete) return result;
    clf_result_destroy(result);
    return NULL;
}

void clf_result_destroy(clf_result *result) {
    if (result) arena_free(&result->arena);
    free(result);
}

clf_translation_status clf_result_status(const clf_result *result) {
    return result ? result->status : CLF_REQUEST_FAILED;
}

const char *clf_result_output(const clf_result *result) {
    return result ? text_string(&result->output) : "";
}

size_t clf_result_output_length(const clf_result *result) {
    return result ? result->output.length : 0;
}

const char *clf_result_log(const clf_result *result) {
    return result ? text_string(&result->log) : "clfront: error: out of memory\n";
}

const char *clf_result_dependency(const clf_result *result, size_t index) {
    return result && index < result->dependencies.count ? result->dependencies.items[index] : NULL;
}

const char *clf_version(void) {
    return CLFRONT_VERSION;
}
