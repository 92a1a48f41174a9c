// Settles a program's device, context and queue: the caller's where given, and new ones otherwise.
#include <stdlib.h>

#include "program.h"

static bool query_queue(cl_command_queue queue, cl_command_queue_info what, size_t size,
                        void *value, clf_error *error) {
    return clf_check(clGetCommandQueueInfo(queue, what, size, value, NULL), "clGetCommandQueueInfo",
                     error);
}

static bool retain_context(clf_program *program, cl_context context, clf_error *error) {
    if (!clf_check(clRetainContext(context), "clRetainContext", error)) return false;
    program->context = context;
    return true;
}

static bool adopt_queue(clf_program *program, const clf_program_options *options,
                        clf_error *error) {
    cl_command_queue queue = options->queue;
    cl_context context;
    cl_command_queue_properties properties;
    if (!query_queue(queue, CL_QUEUE_CONTEXT, sizeof context, &context, error) ||
        !query_queue(queue, CL_QUEUE_DEVICE, sizeof program->device, &program->device, error) ||
        !query_queue(queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties, error))
        return false;
    if ((options->context && options->context != context) ||
        (options->device && options->device != program->device))
        return clf_fail(error, CLF_ERROR_USAGE, "the queue belongs to another context or device");
    if (!clf_check(clRetainCommandQueue(queue), "clRetainCommandQueue", error)) return false;
    program->queue = queue;
    program->is_out_of_order = (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0;
    return retain_context(program, context, error);
}

static bool take_first_device(clf_program *program, cl_context context, clf_error *error) {
    size_t size;
    if (!clf_check(clGetContextInfo(context, CL_CONTEXT_DEVICES, 0, NULL, &size),
                   "clGetContextInfo", error))
        return false;
    cl_device_id *devices = malloc(size);
    if (!devices) return clf_fail_no_memory(error);
    cl_int status = clGetContextInfo(context, CL_CONTEXT_DEVICES, size, devices, NULL);
    if (status == CL_SUCCESS) program->device = devices[0];
    free(devices);
    return clf_check(status, "clGetContextInfo", error);
}

static bool choose_device(clf_program *program, const clf_program_options *options,
                          clf_error *error) {
    program->device = options->device;
    if (program->device) return true;
    if (options->context) return take_first_device(program, options->context, error);
    clf_device first;
    if (!clf_device_find(0, &first, error)) return false;
    program->device = first.id;
    return true;
}

static bool create_context(clf_program *program, clf_error *error) {
    cl_platform_id platform;
    cl_int status =
        clGetDeviceInfo(program->device, CL_DEVICE_PLATFORM, sizeof platform, &platform, NULL);
    if (!clf_check(status, "clGetDeviceInfo", error)) return false;
    cl_context_properties properties[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)platform, 0};
    program->context = clCreateContext(properties, 1, &program->device, NULL, NULL, &status);
    return clf_check(status, "clCreateContext", error);
}

bool clf_acquire_queue(clf_program *program, const clf_program_options *options, clf_error *error) {
    if (options->queue) return adopt_queue(program, options, error);
    if (!choose_device(program, options, error)) return false;
    bool has_context = options->context ? retain_context(program, options->context, error)
                                        : create_context(program, error);
    if (!has_context) return false;
    cl_int status;
    program->queue = clCreateCommandQueue(program->context, program->device, 0, &status);
    return clf_check(status, "clCreateCommandQueue", error);
}
