// Builds and destroys programs.
#include "program.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Parameter names are how the heap's parameter is told from the user's.
#define REQUIRED_BUILD_OPTIONS "-cl-kernel-arg-info"

static void append_build_log(const clf_program *program, clf_error *error) {
    size_t size = 0;
    clGetProgramBuildInfo(program->built, program->device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = calloc(size + 1, 1);
    if (!log) return;
    clGetProgramBuildInfo(program->built, program->device, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    if (*log) clf_append(error, ". The driver's log:\n%s", log);
    free(log);
}

static bool build(clf_program *program, const char *source, const char *extra, clf_error *error) {
    cl_int status;
    program->built = clCreateProgramWithSource(program->context, 1, &source, NULL, &status);
    if (!clf_check(status, "clCreateProgramWithSource", error)) return false;

    size_t size = sizeof REQUIRED_BUILD_OPTIONS " " + strlen(extra);
    char *options = malloc(size);
    if (!options) return clf_fail_no_memory(error);
    snprintf(options, size, REQUIRED_BUILD_OPTIONS " %s", extra);
    status = clBuildProgram(program->built, 1, &program->device, options, NULL, NULL);
    free(options);
    if (clf_check(status, "clBuildProgram", error)) return true;
    append_build_log(program, error);
    return false;
}

clf_program *clf_program_create(const char *source, const clf_program_options *options,
                                clf_error *error) {
    static const clf_program_options defaults;
    if (!options) options = &defaults;
    clf_program *program = calloc(1, sizeof *program);
    if (!program) {
        clf_fail_no_memory(error);
        return NULL;
    }
    if (clf_acquire_queue(program, options, error) &&
        build(program, source, options->build_options ? options->build_options : "", error) &&
        clf_load_kernels(program, error) &&
        clf_create_heap(program, source, options->heap_size, error))
        return program;
    clf_program_destroy(program);
    return NULL;
}

void clf_program_destroy(clf_program *program) {
    if (!program) return;
    for (cl_uint i = 0; i < program->kernel_count; i++) {
        clReleaseKernel(program->kernels[i].info.handle);
        free((char *)program->kernels[i].info.name);
    }
    if (program->heap) clReleaseMemObject(program->heap);
    if (program->built) clReleaseProgram(program->built);
    if (program->queue) clReleaseCommandQueue(program->queue);
    if (program->context) clReleaseContext(program->context);
    free(program->kernels);
    free(program->trap_table);
    free(program);
}

cl_context clf_program_context(const clf_program *program) {
    return program->context;
}

cl_command_queue clf_program_queue(const clf_program *program) {
    return program->queue;
}

cl_mem clf_program_heap(const clf_program *program) {
    return program->heap;
}
