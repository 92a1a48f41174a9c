// The stages of a translation, in order. None runs on a program that an earlier one found fault
// with.
#include "pipeline.h"

#include "base/diagnostics.h"

void pipeline_run(Context *context, const Job *job, PathList *dependencies, Text *out) {
    if (job->goal == GOAL_PREPROCESS) {
        lex_preprocess(context, &job->lex, dependencies, out);
        return;
    }
    lex_program(context, &job->lex, dependencies);
    if (job->goal != GOAL_CHECK)
        diag_bad_request(context, 0, "only -E and -fsyntax-only are available");
}
