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
    for (size_t i = 0; i < sizeof questions / sizeof *questions; i++) {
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
static bool convert_buffer(const Parameter *parameter, const char *text, const Buffer *buffer,
                           clf_argument *argument) {
    if (!buffer)
        return complain("parameter '%s' takes a buffer, and no --buffer declares '%s'",
                        parameter->name, text);
    ValueType pointee;
    if (find_type(parameter->type, strcspn(parameter->type, " *"), &pointee) &&
        pointee.scalar != buffer->type.scalar)
        return complain("parameter '%s' points to %s, but buffer '%s' holds %s", parameter->name,
                        pointee.scalar->name, buffer->name, buffer->type.scalar->name);
    *argument = (clf_argument)CLF_ARGUMENT(buffer->memory);
    return true;
}

static bool convert(const Plan *plan, const Parameter *parameter, const char *text,
                    clf_argument *argument, AnyValue *value) {
    if (parameter->space == CL_KERNEL_ARG_ADDRESS_LOCAL)
        return convert_local(parameter, text, argument);
    const Buffer *buffer = find_buffer(plan, text, strlen(text));
    if (strchr(parameter->type, '*')) return convert_buffer(parameter, text, buffer, argument);

    if (parameter->access != CL_KERNEL_ARG_ACCESS_NONE || strcmp(parameter->type, "sampler_t") == 0)
        return complain("parameter '%s' has type %s, which a command line cannot give",
                        parameter->name, parameter->type);
    if (buffer)
        return complain("parameter '%s' takes a value, but '%s' is a buffer", parameter->name,
                        text);

    argument->value = value;
    ValueType type;
    if (!find_type(parameter->type, strlen(parameter->type), &type))
        return parse_fields(text, value, &argument->size);
    argument->size = type_size(type);
    return parse_values(text, type, 1, value);
}

Status convert_arguments(const Plan *plan, const Step *launch, const clf_program *program,
                         clf_argument *arguments, AnyValue *values) {
    clf_error error;
    const clf_kernel *kernel = clf_program_kernel(program, launch->kernel, &error);
    if (!kernel) return report_error(&error);

    bool matches = launch->argument_count == kernel->parameter_count ||
                   complain("kernel '%s' takes %u --arg, not %zu", kernel->name,
                            kernel->parameter_count, launch->argument_count);
    for (cl_uint i = 0; matches && i < kernel->parameter_count; i++) {
        Parameter parameter;
        if (!query(kernel, i, &parameter, &error)) return report_error(&error);
        matches = convert(plan, &parameter, launch->arguments[i], &arguments[i], &values[i]);
    }
    if (matches) return STATUS_OK;
    note_signature(kernel);
    return STATUS_USAGE;
}
