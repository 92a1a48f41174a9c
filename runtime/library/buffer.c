// Creates buffers and reads them back.
#include "program.h"

static bool fill_with_zeros(const clf_program *program, cl_mem buffer, size_t size,
                            clf_error *error) {
    const cl_uchar zero = 0;
    cl_event filled;
    cl_int status =
        clEnqueueFillBuffer(program->queue, buffer, &zero, sizeof zero, 0, size, 0, NULL, &filled);
    if (!clf_check(status, "clEnqueueFillBuffer", error)) return false;
    // The caller may use the buffer on another queue, or on one that runs out of order.
    status = clWaitForEvents(1, &filled);
    clReleaseEvent(filled);
    return clf_check(status, "clWaitForEvents", error);
}

cl_mem clf_buffer_create(clf_program *program, size_t size, const void *content, clf_error *error) {
    cl_int status;
    cl_mem_flags flags = CL_MEM_READ_WRITE | (content ? CL_MEM_COPY_HOST_PTR : 0);
    cl_mem buffer = clCreateBuffer(program->context, flags, size, (void *)content, &status);
    if (!clf_check(status, "clCreateBuffer", error)) return NULL;
    if (content || fill_with_zeros(program, buffer, size, error)) return buffer;
    clReleaseMemObject(buffer);
    return NULL;
}

bool clf_buffer_read(clf_program *program, cl_mem buffer, size_t size, void *destination,
                     clf_error *error) {
    if (!clf_finish(program, error)) return false;
    cl_int status =
        clEnqueueReadBuffer(program->queue, buffer, CL_TRUE, 0, size, destination, 0, NULL, NULL);
    return clf_check(status, "clEnqueueReadBuffer", error);
}
