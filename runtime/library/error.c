// Turns failures and OpenCL's status codes into messages.
#include "error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define NAMED(status) \
    case status: return #status

static const char *status_name(cl_int status) {
    switch (status) {
        NAMED(CL_DEVICE_NOT_FOUND);
        NAMED(CL_DEVICE_NOT_AVAILABLE);
        NAMED(CL_COMPILER_NOT_AVAILABLE);
        NAMED(CL_MEM_OBJECT_ALLOCATION_FAILURE);
        NAMED(CL_OUT_OF_RESOURCES);
        NAMED(CL_OUT_OF_HOST_MEMORY);
        NAMED(CL_PROFILING_INFO_NOT_AVAILABLE);
        NAMED(CL_MEM_COPY_OVERLAP);
        NAMED(CL_IMAGE_FORMAT_MISMATCH);
        NAMED(CL_IMAGE_FORMAT_NOT_SUPPORTED);
        NAMED(CL_BUILD_PROGRAM_FAILURE);
        NAMED(CL_MAP_FAILURE);
        NAMED(CL_MISALIGNED_SUB_BUFFER_OFFSET);
        NAMED(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
        NAMED(CL_KERNEL_ARG_INFO_NOT_AVAILABLE);
        NAMED(CL_INVALID_VALUE);
        NAMED(CL_INVALID_DEVICE_TYPE);
        NAMED(CL_INVALID_PLATFORM);
        NAMED(CL_INVALID_DEVICE);
        NAMED(CL_INVALID_CONTEXT);
        NAMED(CL_INVALID_QUEUE_PROPERTIES);
        NAMED(CL_INVALID_COMMAND_QUEUE);
        NAMED(CL_INVALID_HOST_PTR);
        NAMED(CL_INVALID_MEM_OBJECT);
        NAMED(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
        NAMED(CL_INVALID_IMAGE_SIZE);
        NAMED(CL_INVALID_SAMPLER);
        NAMED(CL_INVALID_BINARY);
        NAMED(CL_INVALID_BUILD_OPTIONS);
        NAMED(CL_INVALID_PROGRAM);
        NAMED(CL_INVALID_PROGRAM_EXECUTABLE);
        NAMED(CL_INVALID_KERNEL_NAME);
        NAMED(CL_INVALID_KERNEL_DEFINITION);
        NAMED(CL_INVALID_KERNEL);
        NAMED(CL_INVALID_ARG_INDEX);
        NAMED(CL_INVALID_ARG_VALUE);
        NAMED(CL_INVALID_ARG_SIZE);
        NAMED(CL_INVALID_KERNEL_ARGS);
        NAMED(CL_INVALID_WORK_DIMENSION);
        NAMED(CL_INVALID_WORK_GROUP_SIZE);
        NAMED(CL_INVALID_WORK_ITEM_SIZE);
        NAMED(CL_INVALID_GLOBAL_OFFSET);
        NAMED(CL_INVALID_EVENT_WAIT_LIST);
        NAMED(CL_INVALID_EVENT);
        NAMED(CL_INVALID_OPERATION);
        NAMED(CL_INVALID_BUFFER_SIZE);
        NAMED(CL_INVALID_GLOBAL_WORK_SIZE);
        NAMED(CL_INVALID_PROPERTY);
        NAMED(CL_INVALID_IMAGE_DESCRIPTOR);
    default: return "an unknown error";
    }
}

static const char *likely_reason(cl_int status) {
    switch (status) {
    case CL_MEM_OBJECT_ALLOCATION_FAILURE: return "the device has no room for a buffer";
    case CL_OUT_OF_RESOURCES:
        return "the device ran out of resources, or a kernel accessed memory out of bounds";
    case CL_INVALID_ARG_SIZE: return "the value's size is not the parameter's";
    case CL_INVALID_WORK_GROUP_SIZE:
        return "the local size must divide the global size, and suit the kernel and the device";
    case CL_INVALID_WORK_ITEM_SIZE: return "the local size is too large for the device";
    case CL_INVALID_BUFFER_SIZE:
        return "the size is 0, or more than the device allows in one buffer";
    default: return NULL;
    }
}

__attribute__((format(printf, 2, 0))) static void append_list(clf_error *error, const char *format,
                                                              va_list arguments) {
    if (!error) return;
    size_t length = strlen(error->message);
    vsnprintf(error->message + length, sizeof error->message - length, format, arguments);
}

void clf_append(clf_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append_list(error, format, arguments);
    va_end(arguments);
}

bool clf_fail(clf_error *error, clf_error_kind kind, const char *format, ...) {
    if (error) *error = (clf_error){.kind = kind};
    va_list arguments;
    va_start(arguments, format);
    append_list(error, format, arguments);
    va_end(arguments);
    return false;
}

bool clf_fail_no_memory(clf_error *error) {
    return clf_fail(error, CLF_ERROR_NO_MEMORY, "out of memory on the host");
}

bool clf_check(cl_int status, const char *call, clf_error *error) {
    if (status == CL_SUCCESS) return true;
    clf_fail(error, CLF_ERROR_OPENCL, "%s failed with %s (%d)", call, status_name(status), status);
    if (error) error->opencl_status = status;
    const char *reason = likely_reason(status);
    if (reason) clf_append(error, ": %s", reason);
    return false;
}
