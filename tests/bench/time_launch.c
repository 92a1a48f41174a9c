// Times a tiny kernel through the runtime and through bare OpenCL calls. Each line of output is
// the runtime's seconds per launch, the bare calls', and what was measured.
#include <string.h>

#include "timing.h"

enum { LAUNCHES_PER_ROUND = 1000, ROUNDS = 31 };

typedef struct Scenario {
    const char *name;
    const char *source;
    int launches_per_wait;
} Scenario;

typedef struct Bench {
    clf_program *program;
    cl_kernel kernel;
    cl_mem out;
    int launches_per_wait;
} Bench;

static const clf_range range = {.global_size = {64}};

static void run_through_runtime(const Bench *bench) {
    clf_error error;
    clf_argument argument = CLF_ARGUMENT(bench->out);
    for (int i = 0; i < bench->launches_per_wait; i++)
        require(clf_launch(bench->program, "tiny", &range, &argument, 1, &error), error.message);
    require(clf_finish(bench->program, &error), error.message);
}

// Like any host that keeps to the kernel ABI, this looks for a trap when there is a heap.
static void run_bare(const Bench *bench) {
    cl_command_queue queue = clf_program_queue(bench->program);
    cl_mem heap = clf_program_heap(bench->program);
    cl_int status = CL_SUCCESS;
    for (int i = 0; i < bench->launches_per_wait; i++) {
        status |= clSetKernelArg(bench->kernel, 0, sizeof bench->out, &bench->out);
        status |= clEnqueueNDRangeKernel(queue, bench->kernel, 1, NULL, range.global_size, NULL, 0,
                                         NULL, NULL);
    }
    cl_uint trap = 0;
    status |= heap ? clEnqueueReadBuffer(queue, heap, CL_TRUE, 0, sizeof trap, &trap, 0, NULL, NULL)
                   : clFinish(queue);
    require(status == CL_SUCCESS && trap == 0, "a bare OpenCL call failed");
}

static double time_round(const Bench *bench, void (*run)(const Bench *)) {
    double start = seconds_now();
    for (int done = 0; done < LAUNCHES_PER_ROUND; done += bench->launches_per_wait) run(bench);
    return (seconds_now() - start) / LAUNCHES_PER_ROUND;
}

static int compare_times(const void *first, const void *second) {
    double difference = *(const double *)first - *(const double *)second;
    return (difference > 0) - (difference < 0);
}

static double median(double times[ROUNDS]) {
    qsort(times, ROUNDS, sizeof *times, compare_times);
    return times[ROUNDS / 2];
}

static void measure(const Scenario *scenario) {
    clf_request *request = clf_request_create();
    clf_request_add_source(request, "tiny.clcpp", scenario->source, strlen(scenario->source));
    Bench bench = {translate_and_build(request), .launches_per_wait = scenario->launches_per_wait};
    clf_error error;
    bench.kernel = clf_program_kernel_at(bench.program, 0)->handle;
    bench.out =
        clf_buffer_create(bench.program, range.global_size[0] * sizeof(cl_int), NULL, &error);
    require(bench.out, error.message);

    double runtime[ROUNDS], bare[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        runtime[round] = time_round(&bench, run_through_runtime);
        bare[round] = time_round(&bench, run_bare);
    }
    printf("%g %g %s\n", median(runtime), median(bare), scenario->name);
    clReleaseMemObject(bench.out);
    clf_program_destroy(bench.program);
}

int main(void) {
    const char *plain = "kernel void tiny(global int *out) { out[get_global_id(0)] = 1; }";
    const char *with_heap = "int shared = 1;"
                            "kernel void tiny(global int *out) {"
                            "    out[get_global_id(0)] = atomic_inc(&shared);"
                            "}";
    measure(&(Scenario){"no heap, a wait after each", plain, 1});
    measure(&(Scenario){"heap, a wait after each", with_heap, 1});
    measure(&(Scenario){"heap, a wait after every 100", with_heap, 100});
    return EXIT_SUCCESS;
}
