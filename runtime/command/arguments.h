// A launch's arguments, checked against the kernel's parameters.
#ifndef CLF_COMMAND_ARGUMENTS_H
#define CLF_COMMAND_ARGUMENTS_H

#include "plan.h"
#include "report.h"

// Converts the texts of a launch into `arguments`, which refer to `values` and to the plan's
// buffers. Both arrays have an entry for each text.
Status convert_arguments(const Plan *plan, const Step *launch, const clf_program *program,
                         clf_argument *arguments, AnyValue *values);

// Prints the parameters of a kernel, as a note to an error.
void note_signature(const clf_kernel *kernel);

#endif
