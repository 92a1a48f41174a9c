// Prints a program that has been through the passes as OpenCL C 1.2.
#ifndef CLF_EMIT_EMIT_H
#define CLF_EMIT_EMIT_H

#include "ir/ir.h"

// Prints the IR itself instead if `settings.dump_after` is set. May report errors.
void emit_opencl(Context *context, const IrProgram *program, Text *out);

#endif
