// Runs a workload on the device. Prints the best time of its `test` kernel, then its buffer.
#include <float.h>

#include "timing.h"

enum { FILE_WORD = 1, WIDTH_WORD, HEIGHT_WORD, OUT_COUNT_WORD, REPEATS_WORD, WORD_COUNT };

static double time_launch(clf_program *program, const char *kernel, clf_range range, cl_mem out) {
    clf_error error;
    clf_argument argument = CLF_ARGUMENT(out);
    double start = seconds_now();
    require(clf_launch(program, kernel, &range, &argument, 1, &error) &&
                clf_finish(program, &error),
            error.message);
    return seconds_now() - start;
}

int main(int argc, char **argv) {
    require(argc == WORD_COUNT, "Usage: time_kernel FILE WIDTH HEIGHT OUT_COUNT REPEATS");
    size_t numbers[WORD_COUNT];
    for (int word = WIDTH_WORD; word < WORD_COUNT; word++)
        numbers[word] = strtoul(argv[word], NULL, 10);

    clf_request *request = clf_request_create();
    clf_request_add_file(request, argv[FILE_WORD]);
    clf_program *program = translate_and_build(request);

    clf_error error;
    size_t size = numbers[OUT_COUNT_WORD] * sizeof(cl_int);
    cl_mem out = clf_buffer_create(program, size, NULL, &error);
    require(out, error.message);
    if (clf_program_kernel(program, "setup", NULL))
        time_launch(program, "setup", (clf_range){.global_size = {1}}, out);

    clf_range range = {.global_size = {numbers[WIDTH_WORD], numbers[HEIGHT_WORD]}};
    double best = DBL_MAX;
    for (size_t i = 0; i < numbers[REPEATS_WORD]; i++) {
        double seconds = time_launch(program, "test", range, out);
        if (seconds < best) best = seconds;
    }

    cl_int *values = malloc(size);
    require(values, "out of memory");
    require(clf_buffer_read(program, out, size, values, &error), error.message);
    printf("%.6f\n", best);
    for (size_t i = 0; i < numbers[OUT_COUNT_WORD]; i++) printf("%d\n", values[i]);
    free(values);
    clReleaseMemObject(out);
    clf_program_destroy(program);
    return EXIT_SUCCESS;
}
