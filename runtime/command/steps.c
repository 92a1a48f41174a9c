// Moves a plan's buffers to the device, and takes its steps in order.
#include "steps.h"

#include <stdio.h>
#include <stdlib.h>

#include "arguments.h"
#include "picture.h"

// Both arrays run parallel to Plan.arguments.
typedef struct Converted {
    clf_argument *arguments;
    Storage *storage;
} Converted;

static Status upload_buffers(Plan *plan, clf_program *program) {
    for (Buffer *buffer = plan->buffers; buffer < plan->buffers + plan->buffer_count; buffer++) {
        clf_error error;
        buffer->memory = clf_buffer_create(program, buffer->size, buffer->content, &error);
        if (!buffer->memory) return report_error(&error);
    }
    return STATUS_OK;
}

// The entries from a launch's first argument on.
static Converted part_for(const Plan *plan, const Step *launch, Converted all) {
    ptrdiff_t first = launch->arguments - plan->arguments;
    return (Converted){all.arguments + first, all.storage + first};
}

static Status convert_step(const Plan *plan, const Step *step, const clf_program *program,
                           Converted all) {
    if (step->kind != STEP_LAUNCH) return STATUS_OK;
    Converted part = part_for(plan, step, all);
    return convert_arguments(plan, step, program, part.arguments, part.storage);
}

static bool copy_images(const Step *step, const clf_program *program, const Storage *storage,
                        bool (*copy)(const clf_program *, const Image *, clf_error *),
                        clf_error *error) {
    for (size_t i = 0; i < step->argument_count; i++)
        if (storage[i].image.memory && !copy(program, &storage[i].image, error)) return false;
    return true;
}

static Status launch(const Step *step, clf_program *program, Converted part) {
    clf_error error;
    if (copy_images(step, program, part.storage, load_image, &error) &&
        clf_launch(program, step->kernel, &step->range, part.arguments, step->argument_count,
                   &error) &&
        copy_images(step, program, part.storage, store_image, &error) &&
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
    if (step->kind == STEP_SAVE_PNG) return usage_status(write_picture(buffer, step->path));
    print_values(buffer->type, buffer->count, buffer->content);
    return STATUS_OK;
}

static Status take_step(const Plan *plan, const Step *step, clf_program *program,
                        Converted converted) {
    // A kernel's printf bypasses stdio, and must come after what was printed so far.
    fflush(stdout);
    if (step->kind != STEP_LAUNCH) return output(step, program);
    return launch(step, program, part_for(plan, step, converted));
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
                           allocate(plan->argument_count, sizeof *converted.storage)};
    Status status =
        converted.arguments && converted.storage ? upload_buffers(plan, program) : STATUS_USAGE;
    for (size_t i = 0; status == STATUS_OK && i < plan->step_count; i++)
        status = convert_step(plan, &plan->steps[i], program, converted);
    if (status == STATUS_OK)
        status = take_steps(plan, plan->steps, plan->step_count, program, converted);
    for (size_t i = 0; converted.storage && i < plan->argument_count; i++)
        release_storage(&converted.storage[i]);
    free(converted.arguments);
    free(converted.storage);
    return status;
}
