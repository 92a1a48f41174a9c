// Asks the driver what a kernel's parameters are, and reads each argument as its type.
#include "arguments.h"

#include <stdio.h>
#include <string.h>

#define LOCAL_PREFIX "local:"

enum { MAX_SPELLING = 4096 };

typedef struct Parameter {
    cl_kernel_arg_address_qualifier space;
    cl_kernel_arg_access_qualifier access; // only images have one
    char type[MAX_SPELLING];               // such as "float4" or "int*"
    char name[MAX_SPELLING];
} Parameter;

static bool query(const clf_kernel *kernel, cl_uint index, Parameter *parameter, clf_error *error) {
    const struct {
        cl_kernel_arg_info what;
        size_t size;
        void *answer;
    } questions[] = {
        {CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof parameter->space, &parameter->space},
        {CL_KERNEL_ARG_ACCESS_QUALIFIER, sizeof parameter->access, &parameter->access},
        {CL_KERNEL_ARG_TYPE_NAME, sizeof parameter->type, parameter->type},
        {CL_KERNEL_ARG_NAME, sizeof parameter->name, parameter->name},
    };
    for (size_t i = 0; i < COUNT_OF(questions); i++) {
        cl_int status = clGetKernelArgInfo(kernel->handle, index, questions[i].what,
                                           questions[i].size, questions[i].answer, NULL);
        if (!clf_check(status, "clGetKernelArgInfo", error)) return false;
    }
    return true;
}

void note_signature(const clf_kernel *kernel) {
    fprintf(stderr, "note: declared as kernel %s(", kernel->name);
    Parameter parameter;
    for (cl_uint i = 0; i < kernel->parameter_count && query(kernel, i, &parameter, NULL); i++)
        fprintf(stderr, "%s%s %s", i ? ", " : "", parameter.type, parameter.name);
    fputs(")\n", stderr);
}

static bool convert_local(const Parameter *parameter, const char *text, clf_argument *argument) {
    size_t prefix_length = strlen(LOCAL_PREFIX);
    *argument = (clf_argument){0};
    return (strncmp(text, LOCAL_PREFIX, prefix_length) == 0 &&
            parse_byte_size(text + prefix_length, &argument->size)) ||
           complain("parameter '%s' takes local:BYTES, not '%s'", parameter->name, text);
}

// A pointer to a class takes a buffer of any type, and a pointer to vectors one of their scalars.
static bool convert_pointer(const Parameter *parameter, const Buffer *buffer,
                            clf_argument *argument) {
    *argument = (clf_argument)CLF_ARGUMENT(buffer->memory);
    ValueType pointee;
    return !find_type(parameter->type, strcspn(parameter->type, " *"), &pointee) ||
           pointee.scalar == buffer->type.scalar ||
           complain("parameter '%s' points to %s, but buffer '%s' holds %s", parameter->name,
                    pointee.scalar->name, buffer->name, buffer->type.scalar->name);
}

static bool convert_value(const Parameter *parameter, const char *text, clf_argument *argument,
                          AnyValue *value) {
    argument->value = value;
    ValueType type;
    if (!find_type(parameter->type, strlen(parameter->type), &type))
        return parse_fields(text, value, &argument->size);
    argument->size = type_size(type);
    return parse_values(text, type, 1, value);
}

static bool check_kind(const Parameter *parameter, const char *text, bool is_buffer,
                       bool takes_buffer) {
    if (is_buffer == takes_buffer) return true;
    if (is_buffer)
        return complain("parameter '%s' takes a value, but '%s' is a buffer", parameter->name,
                        text);
    return complain("parameter '%s' takes a buffer, and no --buffer declares '%s'", parameter->name,
                    text);
}

static Status convert(const Plan *plan, const clf_program *program, const Parameter *parameter,
                      const char *text, clf_argument *argument, Storage *storage) {
    if (parameter->space == CL_KERNEL_ARG_ADDRESS_LOCAL)
        return usage_status(convert_local(parameter, text, argument));
    if (strcmp(parameter->type, "sampler_t") == 0) {
        *argument = (clf_argument)CLF_ARGUMENT(storage->sampler);
        return create_sampler(program, text, &storage->sampler);
    }
    const Buffer *buffer = find_buffer(plan, text, strlen(text));
    bool is_image = parameter->access != CL_KERNEL_ARG_ACCESS_NONE;
    if (!check_kind(parameter, text, buffer, is_image || strchr(parameter->type, '*')))
        return STATUS_USAGE;
    if (!buffer) return usage_status(convert_value(parameter, text, argument, &storage->value));
    if (!is_image) return usage_status(convert_pointer(parameter, buffer, argument));

    storage->image = (Image){NULL, buffer, parameter->access != CL_KERNEL_ARG_ACCESS_READ_ONLY};
    *argument = (clf_argument)CLF_ARGUMENT(storage->image.memory);
    return create_image(program, parameter->type, &storage->image);
}

Status convert_arguments(const Plan *plan, const Step *launch, const clf_program *program,
                         clf_argument *arguments, Storage *storage) {
    clf_error error;
    const clf_kernel *kernel = clf_program_kernel(program, launch->kernel, &error);
    if (!kernel) return report_error(&error);

    Status status = usage_status(launch->argument_count == kernel->parameter_count ||
                                 complain("kernel '%s' takes %u --arg, not %zu", kernel->name,
                                          kernel->parameter_count, launch->argument_count));
    for (cl_uint i = 0; status == STATUS_OK && i < kernel->parameter_count; i++) {
        Parameter parameter;
        if (!query(kernel, i, &parameter, &error)) return report_error(&error);
        status =
            convert(plan, program, &parameter, launch->arguments[i], &arguments[i], &storage[i]);
    }
    if (status == STATUS_USAGE) note_signature(kernel);
    return status;
}

void release_storage(Storage *storage) {
    if (storage->image.memory) clReleaseMemObject(storage->image.memory);
    if (storage->sampler) clReleaseSampler(storage->sampler);
}
