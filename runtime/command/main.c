// clfront-run: translates a program, builds it for an OpenCL device and runs it.
#include <stdio.h>

#include "arguments.h"
#include "steps.h"

static const char *type_name(cl_device_type type) {
    if (type & CL_DEVICE_TYPE_GPU) return "GPU";
    return type & CL_DEVICE_TYPE_CPU ? "CPU" : "accelerator";
}

static Status list_devices(void) {
    clf_device device;
    clf_error error;
    for (size_t i = 0; clf_device_find(i, &device, &error); i++)
        printf("%zu: %s (%s, %s)\n", i, device.name, type_name(device.type), device.platform_name);
    bool passed_the_last = error.kind == CLF_ERROR_USAGE;
    return passed_the_last ? STATUS_OK : report_error(&error);
}

static int run_main(clf_program *program) {
    if (!clf_program_has_main(program)) {
        complain("the program has no main, so name what to launch with --kernel");
        const clf_kernel *kernel;
        for (size_t i = 0; (kernel = clf_program_kernel_at(program, i)); i++)
            note_signature(kernel);
        return STATUS_USAGE;
    }
    int exit_status;
    clf_error error;
    if (!clf_run_main(program, &exit_status, &error)) return report_error(&error);
    return exit_status;
}

static int build_and_run(Plan *plan, const char *source) {
    clf_device device;
    clf_error error;
    if (!clf_device_find(plan->device, &device, &error)) return report_error(&error);
    // The driver's warnings would be about generated code, which the user cannot change.
    clf_program_options options = {
        .device = device.id, .heap_size = plan->heap_size, .build_options = "-w"};
    clf_program *program = clf_program_create(source, &options, &error);
    if (!program) return report_error(&error);
    int status = plan->step_count > 0 ? (int)run_steps(plan, program) : run_main(program);
    clf_program_destroy(program);
    return status;
}

static int translate_and_run(Plan *plan) {
    clf_result *result = clf_translate(plan->request);
    fputs(clf_result_log(result), stderr);
    int status = clf_result_status(result);
    if (status == CLF_TRANSLATED) status = build_and_run(plan, clf_result_output(result));
    clf_result_destroy(result);
    return status;
}

static int act(Plan *plan) {
    switch (plan->action) {
    case ACTION_RUN: return translate_and_run(plan);
    case ACTION_LIST_DEVICES: return list_devices();
    case ACTION_HELP: print_help(); break;
    case ACTION_VERSION: printf("clfront-run %s\n", clf_version()); break;
    }
    return STATUS_OK;
}

int main(int argc, char **argv) {
    Plan plan;
    int status = parse_plan(argc, argv, &plan) ? act(&plan) : STATUS_USAGE;
    release_plan(&plan);
    if (fflush(stdout) == 0 && !ferror(stdout)) return status;
    complain("cannot write to standard output");
    return STATUS_USAGE;
}
