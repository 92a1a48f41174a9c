// Runs the passes in order.
#include "passes/passes.h"

#include "base/diagnostics.h"
#include "ir/verify.h"
#include "passes/pipeline.h"

static const struct {
    const char *name;
    void (*run)(Pipeline *pipeline);
} passes[] = {
    {"constants", copy_local_constants},
    {"layout", lay_out_storage},
    {"calls", check_calls},
    {"simplify", simplify_functions},
    {"infer", infer_spaces},
    {"buffers", check_kept_buffers},
    {"specialise", specialise_spaces},
    {"recursion", remove_recursion},
    {"traps", propagate_traps},
    {"entry", build_entry_points},
    {"tidy", tidy_functions},
    {"frames", protect_large_frames},
    {"link", link_functions},
};

// Returns whether the passes should go on.
static bool finish_stage(Pipeline *pipeline, const char *name) {
    const Settings *settings = &pipeline->context->settings;
    IrProgram *program = pipeline->program;
    if (diag_error_count(pipeline->context)) return false;
    bool is_dumped = settings->dump_after && strcmp(settings->dump_after, name) == 0;
    if (!settings->verify_ir && !is_dumped) return true;

    FunctionList reachable = call_graph_update(&pipeline->calls, program)->order;
    for (uint32_t i = 0; settings->verify_ir && i < reachable.count; i++)
        ir_verify(program, reachable.items[i], name, pipeline->is_folded);
    if (is_dumped) {
        program->functions.items = reachable.items;
        program->functions.count = program->functions.capacity = reachable.count;
    }
    return !is_dumped && !diag_error_count(pipeline->context);
}

void passes_run(Context *context, IrProgram *program) {
    Pipeline pipeline = {.context = context, .arena = &context->arena, .program = program};
    VEC_EACH (i, program->functions) {
        IrFunction *function = program->functions.items[i];
        if (function->is_kernel) VEC_PUSH(pipeline.arena, program->kernels, function);
    }
    if (!finish_stage(&pipeline, "lower")) return;
    for (size_t i = 0; i < COUNT_OF(passes); i++) {
        passes[i].run(&pipeline);
        if (!finish_stage(&pipeline, passes[i].name)) return;
    }
    if (!context->settings.dump_after) return;
    Text names = {.arena = pipeline.arena};
    for (size_t i = 0; i < COUNT_OF(passes); i++) text_printf(&names, ", %s", passes[i].name);
    diag_error(context, 0, "no pass is named '%s'; the names are lower%s",
               context->settings.dump_after, text_string(&names));
}
