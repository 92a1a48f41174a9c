// Lowering: from the typed tree to the IR. It fixes the order of evaluation, lifetimes and the
// object model, for the functions that a kernel, main or a global's initializer can reach.
#ifndef CLF_LOWER_LOWER_H
#define CLF_LOWER_LOWER_H

#include "ir/ir.h"
#include "sema/sema.h"

// The result is of no use if errors were reported.
IrProgram *lower_program(Context *context, Program *program);

#endif
