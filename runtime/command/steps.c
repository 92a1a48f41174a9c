// Moves a plan's buffers to the device, and takes its steps in order.
#include "steps.h"

#include <stdio.h>
#include <stdlib.h>

#include "arguments.h"
#include "picture.h"

// Both arrays run parallel to Plan.arguments.
typedef struct Converted {
    clf_argument *arguments;
    AnyValue *values;
} Converted;

static Status upload_buffers(Plan *plan, clf_program *program) {
    for (Buffer *buffer = plan->buffers; buffer < plan->buffers + plan->buffer_count; buffer++) {
        clf_error error;
        buffer->memory = clf_buffer_create(program, buffer->size, buffer->content, &error);
        if (!buffer->memory) return report_error(&error);
    }
    return STATUS_OK;
}

static Status convert_step(const Plan *plan, const Step *step, const clf_program *program,
                           Converted converted) {
    if (step->kind != STEP_LAUNCH) return STATUS_OK;
    ptrdiff_t first = step->arguments - plan->arguments;
    return convert_arguments(plan, step, program, converted.arguments + first,
                             converted.values + first);
}

static Status launch(const Step *step, clf_program *program, const clf_argument *arguments) {
    clf_error error;
    if (clf_launch(program, step->kernel, &step->range, arguments, step->argument_count, &error) &&
        clf_finish(program, &error))
        return STATUS_OK;
    Status status = report_error(&error);
    if (status == STATUS_TRAP) fprintf(stderr, "note: in kernel '%s'\n", step->kernel);
    return status;
}

static Status output(const Step *step, clf_program *program) {
    Buffer *buffer = step->buffer;
    clf_error error;
    if (!clf_buffer_read(program, buffer->memory, buffer->size, buffer->content, &error))
        return report_error(&error);
    if (step->kind == STEP_SAVE_PNG)
        return write_picture(buffer, step->path) ? STATUS_OK : STATUS_USAGE;
    print_values(buffer->type, buffer->count, buffer->content);
    return STATUS_OK;
}

static Status take_step(const Plan *plan, const Step *step, clf_program *program,
                        Converted converted) {
    // A kernel's printf bypasses stdio, and must come after what was printed so far.
    fflush(stdout);
    if (step->kind != STEP_LAUNCH) return output(step, program);
    return launch(step, program, converted.arguments + (step->arguments - plan->arguments));
}

static Status take_steps(const Plan *plan, const Step *first, size_t count, clf_program *program,
                         Converted converted) {
    Status status = STATUS_OK;
    for (const Step *step = first; status == STATUS_OK && step < first + count; step++) {
        if (step->kind != STEP_REPEAT) status = take_step(plan, step, program, converted);
        for (size_t round = 0; status == STATUS_OK && round < step->rounds; round++)
            status = take_steps(plan, step + 1, step->body_length, program, converted);
        step += step->body_length;
    }
    return status;
}

Status run_steps(Plan *plan, clf_program *program) {
    Converted converted = {allocate(plan->argument_count, sizeof *converted.arguments),
                           allocate(plan->argument_count, sizeof *converted.values)};
    Status status =
        converted.arguments && converted.values ? upload_buffers(plan, program) : STATUS_USAGE;
    for (size_t i = 0; status == STATUS_OK && i < plan->step_count; i++)
        status = convert_step(plan, &plan->steps[i], program, converted);
    if (status == STATUS_OK)
        status = take_steps(plan, plan->steps, plan->step_count, program, converted);
    free(converted.arguments);
    free(converted.values);
    return status;
}
