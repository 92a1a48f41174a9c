// Creates, binds and initialises a program's heap, and watches it for traps.
#include <string.h>

#include "program.h"
#include "trap.h"

static bool allocate(clf_program *program, size_t *size, clf_error *error) {
    cl_ulong largest;
    cl_int status = clGetDeviceInfo(program->device, CL_DEVICE_MAX_MEM_ALLOC_SIZE, sizeof largest,
                                    &largest, NULL);
    if (!clf_check(status, "clGetDeviceInfo", error)) return false;
    if (*size == 0) *size = largest < CLF_DEFAULT_HEAP_SIZE ? largest : CLF_DEFAULT_HEAP_SIZE;
    if (*size < HEAP_HEADER_SIZE || *size > largest)
        return clf_fail(error, CLF_ERROR_USAGE,
                        "the heap cannot have %zu bytes: this device allows %d to %llu", *size,
                        HEAP_HEADER_SIZE, (unsigned long long)largest);
    program->heap = clCreateBuffer(program->context, CL_MEM_READ_WRITE, *size, NULL, &status);
    return clf_check(status, "clCreateBuffer", error);
}

// OpenCL keeps a kernel's arguments between launches, so once is enough.
static bool bind_to_kernels(const clf_program *program, clf_error *error) {
    for (cl_uint i = 0; i < program->kernel_count; i++) {
        const Kernel *kernel = &program->kernels[i];
        if (!kernel->takes_heap) continue;
        cl_int status = clSetKernelArg(kernel->info.handle, kernel->info.parameter_count,
                                       sizeof program->heap, &program->heap);
        if (!clf_check(status, "clSetKernelArg", error)) return false;
    }
    return true;
}

bool clf_create_heap(clf_program *program, const char *source, size_t size, clf_error *error) {
    if (!clf_find_kernel(program, INIT_KERNEL)) return true;
    program->trap_table = strdup(clf_find_trap_table(source));
    if (!program->trap_table) return clf_fail_no_memory(error);
    if (!allocate(program, &size, error)) return false;

    cl_ulong byte_count = size;
    clf_argument arguments[] = {CLF_ARGUMENT(program->heap), CLF_ARGUMENT(byte_count)};
    return bind_to_kernels(program, error) &&
           clf_launch(program, INIT_KERNEL, &ONE_WORK_ITEM, arguments, 2, error) &&
           clf_finish(program, error);
}

static bool wait_for_queue(const clf_program *program, clf_error *error) {
    return clf_check(clFinish(program->queue), "clFinish", error);
}

bool clf_finish(clf_program *program, clf_error *error) {
    if (!program->heap) return wait_for_queue(program, error);
    // On an in-order queue the blocking read is the wait.
    if (program->is_out_of_order && !wait_for_queue(program, error)) return false;
    TrapRecord record;
    cl_int status = clEnqueueReadBuffer(program->queue, program->heap, CL_TRUE, 0, sizeof record,
                                        &record, 0, NULL, NULL);
    if (!clf_check(status, "clEnqueueReadBuffer", error)) return false;
    if (record.cause == 0) return true;
    clf_describe_trap(&record, program->trap_table, error);
    return false;
}

bool clf_clear_trap(clf_program *program, clf_error *error) {
    if (!program->heap) return true;
    if (!wait_for_queue(program, error)) return false;
    const cl_uint no_trap = 0;
    cl_int status = clEnqueueWriteBuffer(program->queue, program->heap, CL_TRUE, 0, sizeof no_trap,
                                         &no_trap, 0, NULL, NULL);
    // A blocking write promises only that its source may be reused.
    return clf_check(status, "clEnqueueWriteBuffer", error) && wait_for_queue(program, error);
}
