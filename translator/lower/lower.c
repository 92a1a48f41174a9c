// Lowers everything reachable, and then writes what needs the whole program to be known.
#include "lower/lower.h"

#include "base/diagnostics.h"
#include "lower/class_ids.h"
#include "lower/dispatch.h"
#include "lower/function_pointers.h"
#include "lower/host_objects.h"
#include "lower/lifetimes.h"
#include "lower/routines.h"
#include "lower/statement.h"
#include "lower/type_queries.h"

// Checking a body may add globals, and their initializers may reach more functions.
static void lower_reachable(Lowering *lowering) {
    uint32_t done = 0;
    while (initialize_new_globals(lowering) || done < lowering->routines.count)
        while (done < lowering->routines.count)
            lower_routine(lowering, lowering->routines.items[done++]);
}

IrProgram *lower_program(Context *context, Program *program) {
    Lowering *lowering = ARENA_NEW(&context->arena, Lowering);
    *lowering = (Lowering){.context = context,
                           .arena = &context->arena,
                           .program = program,
                           .ir = ir_new_program(context)};
    VEC_EACH (i, program->kernels) reach_routine(lowering, program->kernels.items[i], (Reason){0});
    if (program->main) lowering->ir->main = reach_routine(lowering, program->main, (Reason){0});
    note_host_objects(lowering);
    lower_reachable(lowering);
    if (diag_error_count(context)) return lowering->ir;

    assign_class_ids(lowering);
    write_dispatchers(lowering);
    write_pointer_dispatchers(lowering);
    write_queries(lowering);
    finish_lifetimes(lowering);
    return lowering->ir;
}
