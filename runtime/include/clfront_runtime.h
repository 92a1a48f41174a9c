/* libclfront_runtime: runs clfront's output on an OpenCL device.
 *
 * It builds the program, creates and initialises its heap, binds the heap to the kernels that need
 * it, and explains OpenCL errors and traps:
 *
 *     clf_error error;
 *     clf_program *program = clf_program_create(opencl_source, NULL, &error);
 *     if (!program) return complain(error.message);
 *
 *     float pixels[64 * 64];
 *     cl_mem image = clf_buffer_create(program, sizeof pixels, NULL, &error);
 *     clf_argument arguments[] = {CLF_ARGUMENT(image)};
 *     clf_range range = {.global_size = {64, 64}};
 *     if (!image || !clf_launch(program, "render", &range, arguments, 1, &error) ||
 *         !clf_buffer_read(program, image, sizeof pixels, pixels, &error))
 *         complain(error.message);
 *
 *     if (image) clReleaseMemObject(image);
 *     clf_program_destroy(program);
 *
 * Buffers, queues and kernels are OpenCL's own, so these calls mix freely with direct ones.
 *
 * A function that fails returns false or NULL and fills in `error`, which may itself be NULL. The
 * library never prints or exits, and has no global state. Use a program from one thread at a time.
 */
#ifndef CLFRONT_RUNTIME_H
#define CLFRONT_RUNTIME_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif
#include <CL/cl.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { CLF_DIMENSIONS = 3, CLF_NAME_SIZE = 256, CLF_PATH_SIZE = 1024, CLF_MESSAGE_SIZE = 4096 };

/* ---- Errors ---- */

typedef enum clf_error_kind {
    CLF_ERROR_USAGE = 1, /* no such kernel or device, the wrong number of arguments... */
    CLF_ERROR_NO_MEMORY, /* on the host */
    CLF_ERROR_NO_DEVICE, /* the message says what to install */
    CLF_ERROR_OPENCL,    /* a call failed; after a failed build the message holds the log */
    CLF_ERROR_TRAP       /* a work-item could not go on */
} clf_error_kind;

/* The values of the heap's first word. */
typedef enum clf_trap_cause {
    CLF_TRAP_HEAP_EXHAUSTED = 1,
    CLF_TRAP_STACK_EXHAUSTED = 2,
    CLF_TRAP_ASSERT = 3,
    CLF_TRAP_ABORT = 4,
    CLF_TRAP_EXIT = 5 /* exit() in a kernel other than main */
} clf_trap_cause;

typedef struct clf_trap {
    clf_trap_cause cause;
    char file[CLF_PATH_SIZE]; /* empty, with line 0, if the trap belongs to no line */
    unsigned line;
    uint64_t work_item[CLF_DIMENSIONS]; /* its global ID */
} clf_trap;

/* Holds no resources. Text that does not fit is cut short. */
typedef struct clf_error {
    clf_error_kind kind;
    cl_int opencl_status; /* with CLF_ERROR_OPENCL */
    clf_trap trap;        /* with CLF_ERROR_TRAP */
    char message[CLF_MESSAGE_SIZE];
} clf_error;

/* Returns whether `status` is CL_SUCCESS. If not, describes it as the failure of `call`, so that
 * your own OpenCL calls can be reported like the library's. */
bool clf_check(cl_int status, const char *call, clf_error *error);

/* ---- Devices ---- */

typedef struct clf_device {
    cl_device_id id;
    cl_device_type type;
    char name[CLF_NAME_SIZE];
    char platform_name[CLF_NAME_SIZE];
} clf_device;

/* Finds a device by its place, from 0, among those of all platforms. An index past the last is
 * CLF_ERROR_USAGE, and a machine with none at all CLF_ERROR_NO_DEVICE. */
bool clf_device_find(size_t index, clf_device *device, clf_error *error);

/* ---- Programs ---- */

/* A built program with its kernels and its heap. */
typedef struct clf_program clf_program;

#define CLF_DEFAULT_HEAP_SIZE ((size_t)256 << 20)

/* Zero means the default in every field. The program retains the objects that it is given. */
typedef struct clf_program_options {
    cl_command_queue queue;    /* decides the context and the device. Default: a new one */
    cl_context context;        /* default: a new one */
    cl_device_id device;       /* default: the context's first, or else device 0 */
    size_t heap_size;          /* default: CLF_DEFAULT_HEAP_SIZE, or the device's largest buffer */
    const char *build_options; /* for clBuildProgram */
} clf_program_options;

/* Builds OpenCL C that clfront wrote. If it has a heap, creates that and runs the global
 * constructors, which may trap. `options` may be NULL. */
clf_program *clf_program_create(const char *source, const clf_program_options *options,
                                clf_error *error);

/* Accepts NULL. Launches that are still queued go on. */
void clf_program_destroy(clf_program *program);

/* These stay the program's: retain what must outlive it. */
cl_context clf_program_context(const clf_program *program);
cl_command_queue clf_program_queue(const clf_program *program);
cl_mem clf_program_heap(const clf_program *program); /* NULL if no kernel needs one */

/* ---- Kernels ---- */

typedef struct clf_kernel {
    const char *name;
    cl_kernel handle;        /* has the heap bound, and answers clGetKernelArgInfo */
    cl_uint parameter_count; /* as in the source: the heap does not count */
} clf_kernel;

/* The kernels that the source declares, in no particular order. Returns NULL past the last. */
const clf_kernel *clf_program_kernel_at(const clf_program *program, size_t index);

/* If there is no such kernel, the error lists those that there are. */
const clf_kernel *clf_program_kernel(const clf_program *program, const char *name,
                                     clf_error *error);

/* Sizes end at the first 0: {640, 360} is two-dimensional. */
typedef struct clf_range {
    size_t global_size[CLF_DIMENSIONS];
    size_t local_size[CLF_DIMENSIONS]; /* all 0: the driver chooses */
    size_t offset[CLF_DIMENSIONS];
} clf_range;

/* As for clSetKernelArg: a value's size and address, or for local memory its size and NULL. */
typedef struct clf_argument {
    size_t size;
    const void *value;
} clf_argument;

#define CLF_ARGUMENT(variable) \
    { sizeof(variable), &(variable) }

/* Queues a kernel with the arguments that its source declares, and returns without waiting. */
bool clf_launch(clf_program *program, const char *kernel_name, const clf_range *range,
                const clf_argument *arguments, size_t argument_count, clf_error *error);

/* Waits for everything in the queue, then fails if the heap records a trap. */
bool clf_finish(clf_program *program, clf_error *error);

/* Forgets the trap, which until then fails every clf_finish. Objects that the trapped work-items
 * were changing stay as they were left. */
bool clf_clear_trap(clf_program *program, clf_error *error);

/* Whether the source has `int main()`. */
bool clf_program_has_main(const clf_program *program);

/* Runs main, then the global destructors, and waits. */
bool clf_run_main(clf_program *program, int *exit_status, clf_error *error);

/* ---- Buffers ---- */

/* Returns a buffer that holds a copy of `content`, or zeros if that is NULL. It is the caller's,
 * to be freed with clReleaseMemObject. */
cl_mem clf_buffer_create(clf_program *program, size_t size, const void *content, clf_error *error);

/* Does clf_finish, so that a trapped launch's results are never taken for good ones, and then
 * copies out the buffer's first `size` bytes. */
bool clf_buffer_read(clf_program *program, cl_mem buffer, size_t size, void *destination,
                     clf_error *error);

#ifdef __cplusplus
}
#endif

#endif
