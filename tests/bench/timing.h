// What the benchmark's two timing programs share. Both end the process at the first failure.
#ifndef CLF_BENCH_TIMING_H
#define CLF_BENCH_TIMING_H

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "clfront.h"
#include "clfront_runtime.h"

static inline double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static inline void require(bool succeeded, const char *message) {
    if (succeeded) return;
    fprintf(stderr, "%s\n", message);
    exit(EXIT_FAILURE);
}

// Consumes the request.
static inline clf_program *translate_and_build(clf_request *request) {
    clf_result *result = clf_translate(request);
    require(clf_result_status(result) == CLF_TRANSLATED, clf_result_log(result));
    clf_error error;
    clf_program *program = clf_program_create(clf_result_output(result), NULL, &error);
    require(program, error.message);
    clf_result_destroy(result);
    clf_request_destroy(request);
    return program;
}

#endif
