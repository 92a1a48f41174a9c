// Queues kernels, main among them.
#include "program.h"

static cl_uint dimensions_of(const size_t sizes[CLF_DIMENSIONS]) {
    cl_uint count = 0;
    while (count < CLF_DIMENSIONS && sizes[count]) count++;
    return count;
}

static bool set_arguments(const clf_kernel *kernel, const clf_argument *arguments, size_t count,
                          clf_error *error) {
    if (count != kernel->parameter_count)
        return clf_fail(error, CLF_ERROR_USAGE, "expected %u argument%s but got %zu",
                        kernel->parameter_count, kernel->parameter_count == 1 ? "" : "s", count);
    for (cl_uint i = 0; i < count; i++) {
        cl_int status = clSetKernelArg(kernel->handle, i, arguments[i].size, arguments[i].value);
        if (clf_check(status, "clSetKernelArg", error)) continue;
        clf_append(error, ", for argument %u", i + 1);
        return false;
    }
    return true;
}

static bool enqueue(const clf_program *program, const clf_kernel *kernel, const clf_range *range,
                    clf_error *error) {
    cl_uint dimensions = dimensions_of(range->global_size);
    cl_uint local_dimensions = dimensions_of(range->local_size);
    if (dimensions == 0) return clf_fail(error, CLF_ERROR_USAGE, "the global size is 0");
    if (local_dimensions != 0 && local_dimensions != dimensions)
        return clf_fail(error, CLF_ERROR_USAGE,
                        "the global and local sizes have different numbers of dimensions");
    cl_int status = clEnqueueNDRangeKernel(
        program->queue, kernel->handle, dimensions, range->offset, range->global_size,
        local_dimensions ? range->local_size : NULL, 0, NULL, NULL);
    return clf_check(status, "clEnqueueNDRangeKernel", error);
}

bool clf_launch(clf_program *program, const char *kernel_name, const clf_range *range,
                const clf_argument *arguments, size_t argument_count, clf_error *error) {
    const clf_kernel *kernel = clf_program_kernel(program, kernel_name, error);
    if (!kernel) return false;
    if (set_arguments(kernel, arguments, argument_count, error) &&
        enqueue(program, kernel, range, error))
        return true;
    clf_append(error, " (launching '%s')", kernel->name);
    return false;
}

bool clf_run_main(clf_program *program, int *exit_status, clf_error *error) {
    if (!clf_program_has_main(program))
        return clf_fail(error, CLF_ERROR_USAGE, "the program has no main");
    cl_mem status = clf_buffer_create(program, sizeof *exit_status, NULL, error);
    if (!status) return false;
    clf_argument argument = CLF_ARGUMENT(status);
    bool ran = clf_launch(program, MAIN_KERNEL, &ONE_WORK_ITEM, &argument, 1, error) &&
               clf_buffer_read(program, status, sizeof *exit_status, exit_status, error);
    clReleaseMemObject(status);
    return ran;
}
