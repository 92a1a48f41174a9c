// The stages of a translation, in order. None runs on a program that an earlier one has faulted.
#include "pipeline.h"

#include "base/diagnostics.h"
#include "emit/emit.h"
#include "lower/lower.h"
#include "passes/passes.h"
#include "sema/sema.h"

static void stop_on_errors(Context *context) {
    if (diag_error_count(context)) diag_abandon(context);
}

void pipeline_run(Context *context, const Job *job, PathList *dependencies, Text *out) {
    if (job->goal == GOAL_PREPROCESS) {
        lex_preprocess(context, &job->lex, dependencies, out);
        return;
    }
    const TokenList *tokens = lex_program(context, &job->lex, dependencies);
    Program *program = sema_check(context, tokens);
    stop_on_errors(context);
    if (job->goal == GOAL_CHECK) return;

    IrProgram *ir = lower_program(context, program);
    stop_on_errors(context);
    passes_run(context, ir);
    stop_on_errors(context);
    emit_opencl(context, ir, out);
    stop_on_errors(context);
}
