// A launch's arguments, checked against the kernel's parameters.
#ifndef CLF_COMMAND_ARGUMENTS_H
#define CLF_COMMAND_ARGUMENTS_H

#include "image.h"
#include "plan.h"

// What an argument refers to, unless that is one of the plan's buffers. Starts zeroed.
typedef struct Storage {
    AnyValue value;
    Image image;
    cl_sampler sampler;
} Storage;

void release_storage(Storage *storage);

// Converts the texts of a launch into `arguments`, which refer to `storage`. Both arrays have an
// entry for each text.
Status convert_arguments(const Plan *plan, const Step *launch, const clf_program *program,
                         clf_argument *arguments, Storage *storage);

// Prints the parameters of a kernel, as a note to an error.
void note_signature(const clf_kernel *kernel);

#endif
