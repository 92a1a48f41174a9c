// Translates the renderer, runs it on the first OpenCL device, and saves the picture.
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "clfront.h"
#include "clfront_runtime.h"

enum { DEFAULT_WIDTH = 1024, DEFAULT_SAMPLES = 48, MAX_SETTING = 16384, CHANNELS = 3 };

// Work-groups of this side keep the rays that run together close to each other.
enum { TILE = 8 };

typedef struct Picture {
    size_t width, height;
    cl_int samples;
    unsigned char *rgb;
} Picture;

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

// A terminal gets one line that is rewritten; a log gets only the last.
static void show_progress(int done, int total, double seconds) {
    bool is_terminal = isatty(STDERR_FILENO);
    if (!is_terminal && done < total) return;
    fprintf(stderr, "%sRendering: %3d%%, %d of %d samples per pixel, %.1f s%s",
            is_terminal ? "\r" : "", 100 * done / total, done, total, seconds,
            done < total ? "" : "\n");
}

static bool add_samples(clf_program *program, const Picture *picture, cl_mem sums,
                        clf_error *error) {
    clf_range range = {.global_size = {picture->width, picture->height},
                       .local_size = {TILE, TILE}};
    double start = seconds_now();
    for (cl_int sample = 0; sample < picture->samples; sample++) {
        show_progress(sample, picture->samples, seconds_now() - start);
        clf_argument arguments[] = {CLF_ARGUMENT(sums), CLF_ARGUMENT(sample)};
        if (!clf_launch(program, "add_sample", &range, arguments, 2, error) ||
            !clf_finish(program, error))
            return false;
    }
    show_progress(picture->samples, picture->samples, seconds_now() - start);
    return true;
}

static bool develop(clf_program *program, Picture *picture, cl_mem sums, clf_error *error) {
    clf_range range = {.global_size = {picture->width * picture->height}};
    size_t size = range.global_size[0] * CHANNELS;
    cl_mem rgb = clf_buffer_create(program, size, NULL, error);
    if (!rgb) return false;
    clf_argument arguments[] = {CLF_ARGUMENT(sums), CLF_ARGUMENT(picture->samples),
                                CLF_ARGUMENT(rgb)};
    bool developed = clf_launch(program, "develop", &range, arguments, 3, error) &&
                     clf_buffer_read(program, rgb, size, picture->rgb, error);
    clReleaseMemObject(rgb);
    return developed;
}

static bool render(const char *opencl_source, Picture *picture, clf_error *error) {
    clf_program *program = clf_program_create(opencl_source, NULL, error);
    if (!program) return false;
    size_t size = picture->width * picture->height * CHANNELS * sizeof(cl_float);
    cl_mem sums = clf_buffer_create(program, size, NULL, error);
    clf_range once = {.global_size = {1}};
    bool rendered = sums && clf_launch(program, "build_scene", &once, NULL, 0, error) &&
                    add_samples(program, picture, sums, error) &&
                    develop(program, picture, sums, error);
    if (sums) clReleaseMemObject(sums);
    clf_program_destroy(program);
    return rendered;
}

static bool translate_and_render(Picture *picture) {
    clf_request *request = clf_request_create();
    clf_request_add_file(request, RENDERER_KERNELS);
    clf_result *result = clf_translate(request);
    fputs(clf_result_log(result), stderr);

    clf_error error;
    bool translated = clf_result_status(result) == CLF_TRANSLATED;
    bool rendered = translated && render(clf_result_output(result), picture, &error);
    if (translated && !rendered) fprintf(stderr, "\nrender: %s\n", error.message);
    clf_result_destroy(result);
    clf_request_destroy(request);
    return rendered;
}

static bool save(const Picture *picture, const char *path) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)picture->width,
                       .height = (png_uint_32)picture->height,
                       .format = PNG_FORMAT_RGB};
    if (!png_image_write_to_file(&image, path, false, picture->rgb, 0, NULL)) {
        fprintf(stderr, "render: cannot write %s: %s\n", path, image.message);
        return false;
    }
    printf("Wrote %s (%zux%zu)\n", path, picture->width, picture->height);
    return true;
}

// Returns 0 unless the text is a number in range.
static int parse_setting(const char *text) {
    char *end;
    long value = strtol(text, &end, 10);
    return !*end && value > 0 && value <= MAX_SETTING ? (int)value : 0;
}

static size_t whole_tiles(size_t pixels) {
    return (pixels + TILE - 1) / TILE * TILE;
}

int main(int argc, char **argv) {
    const char *path = argc > 1 ? argv[1] : "render.png";
    size_t width = argc > 2 ? (size_t)parse_setting(argv[2]) : DEFAULT_WIDTH;
    cl_int samples = argc > 3 ? parse_setting(argv[3]) : DEFAULT_SAMPLES;
    if (argc > 4 || path[0] == '-' || width == 0 || samples == 0) {
        fprintf(stderr, "Usage: render [FILE.png [WIDTH [SAMPLES]]], with numbers from 1 to %d\n",
                MAX_SETTING);
        return 2;
    }
    Picture picture = {whole_tiles(width), whole_tiles(whole_tiles(width) * 9 / 16), samples, NULL};
    picture.rgb = malloc(picture.width * picture.height * CHANNELS);
    if (!picture.rgb) perror("render");
    bool succeeded = picture.rgb && translate_and_render(&picture) && save(&picture, path);
    free(picture.rgb);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
