// Turns the IR of lowering into IR that OpenCL C 1.2 can express.
#ifndef CLF_PASSES_PASSES_H
#define CLF_PASSES_PASSES_H

#include "ir/ir.h"

// May report errors. Stops early after the pass that `settings.dump_after` names.
void passes_run(Context *context, IrProgram *program);

#endif
