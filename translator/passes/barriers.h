// Traps in programs with barriers. A work-item that returned past a barrier would leave its group
// waiting. So it skips its effects but goes on to the next barrier, where the group agrees through
// local memory to leave together.
#ifndef CLF_PASSES_BARRIERS_H
#define CLF_PASSES_BARRIERS_H

#include "passes/pipeline.h"

// Decides whether the program needs the agreement, and if so marks the functions that reach a
// barrier in `pipeline->may_trap` and `pipeline->agreement.functions`.
void plan_agreement(Pipeline *pipeline, const CallGraph *graph);

// Rewrites such a function, after its callees. Whatever may trap ends up in a block whose ID is
// marked in the result: a trap leaves that block, and not the function.
bool *carry_traps_to_barriers(Pipeline *pipeline, IrFunction *function);

// These append what such a kernel does first and last. Without the last barrier, PoCL may let the
// group's first work-item decide for all whether there is a trap to report.
void start_agreement(const Pipeline *pipeline, IrBuilder *builder);
void finish_agreement(IrBuilder *builder);

#endif
