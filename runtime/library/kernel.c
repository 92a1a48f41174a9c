// Finds out what kernels a built program has, and looks them up by name.
#include <stdlib.h>
#include <string.h>

#include "program.h"

static bool read_name(Kernel *kernel, clf_error *error) {
    cl_kernel handle = kernel->info.handle;
    size_t size;
    if (!clf_check(clGetKernelInfo(handle, CL_KERNEL_FUNCTION_NAME, 0, NULL, &size),
                   "clGetKernelInfo", error))
        return false;
    char *name = malloc(size);
    if (!name) return clf_fail_no_memory(error);
    kernel->info.name = name;
    return clf_check(clGetKernelInfo(handle, CL_KERNEL_FUNCTION_NAME, size, name, NULL),
                     "clGetKernelInfo", error);
}

static bool read_parameters(Kernel *kernel, clf_error *error) {
    cl_kernel handle = kernel->info.handle;
    cl_uint count;
    if (!clf_check(clGetKernelInfo(handle, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL),
                   "clGetKernelInfo", error))
        return false;
    if (count == 0) return true;

    char last[sizeof HEAP_PARAMETER] = "";
    size_t size;
    cl_int status = clGetKernelArgInfo(handle, count - 1, CL_KERNEL_ARG_NAME, 0, NULL, &size);
    if (status == CL_SUCCESS && size == sizeof last)
        status = clGetKernelArgInfo(handle, count - 1, CL_KERNEL_ARG_NAME, size, last, NULL);
    kernel->takes_heap = strcmp(last, HEAP_PARAMETER) == 0;
    kernel->info.parameter_count = count - kernel->takes_heap;
    return clf_check(status, "clGetKernelArgInfo", error);
}

static bool create_kernels(clf_program *program, clf_error *error) {
    cl_uint count;
    cl_int status = clCreateKernelsInProgram(program->built, 0, NULL, &count);
    if (status != CL_SUCCESS || count == 0)
        return clf_check(status, "clCreateKernelsInProgram", error);

    program->kernels = calloc(count, sizeof *program->kernels);
    cl_kernel *handles = program->kernels ? calloc(count, sizeof *handles) : NULL;
    if (!handles) return clf_fail_no_memory(error);
    status = clCreateKernelsInProgram(program->built, count, handles, NULL);
    if (status == CL_SUCCESS) program->kernel_count = count;
    for (cl_uint i = 0; i < program->kernel_count; i++)
        program->kernels[i].info.handle = handles[i];
    free(handles);
    return clf_check(status, "clCreateKernelsInProgram", error);
}

bool clf_load_kernels(clf_program *program, clf_error *error) {
    if (!create_kernels(program, error)) return false;
    for (cl_uint i = 0; i < program->kernel_count; i++) {
        Kernel *kernel = &program->kernels[i];
        if (!read_name(kernel, error) || !read_parameters(kernel, error)) return false;
    }
    return true;
}

const Kernel *clf_find_kernel(const clf_program *program, const char *name) {
    for (cl_uint i = 0; i < program->kernel_count; i++)
        if (strcmp(program->kernels[i].info.name, name) == 0) return &program->kernels[i];
    return NULL;
}

static bool is_generated(const clf_kernel *kernel) {
    return strcmp(kernel->name, INIT_KERNEL) == 0 || strcmp(kernel->name, MAIN_KERNEL) == 0;
}

const clf_kernel *clf_program_kernel_at(const clf_program *program, size_t index) {
    for (cl_uint i = 0; i < program->kernel_count; i++) {
        const clf_kernel *kernel = &program->kernels[i].info;
        if (!is_generated(kernel) && index-- == 0) return kernel;
    }
    return NULL;
}

const clf_kernel *clf_program_kernel(const clf_program *program, const char *name,
                                     clf_error *error) {
    const Kernel *found = clf_find_kernel(program, name);
    if (found) return &found->info;
    clf_fail(error, CLF_ERROR_USAGE, "there is no kernel '%s'", name);
    const clf_kernel *kernel;
    for (size_t i = 0; (kernel = clf_program_kernel_at(program, i)); i++)
        clf_append(error, "%s'%s'", i == 0 ? "; the program has " : ", ", kernel->name);
    return NULL;
}

bool clf_program_has_main(const clf_program *program) {
    return clf_find_kernel(program, MAIN_KERNEL) != NULL;
}
