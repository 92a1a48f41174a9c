// The inside of a program, and the steps of making one that other files provide.
#ifndef CLF_RUNTIME_PROGRAM_H
#define CLF_RUNTIME_PROGRAM_H

#include "error.h"

// Names that the kernel ABI fixes.
#define INIT_KERNEL "clf_init"
#define MAIN_KERNEL "clf_main"
#define HEAP_PARAMETER "clf_heap"

#define ONE_WORK_ITEM ((clf_range){.global_size = {1}, .local_size = {1}})

typedef struct Kernel {
    clf_kernel info; // owns its name and its handle
    bool takes_heap;
} Kernel;

struct clf_program {
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
    bool is_out_of_order;
    cl_program built;
    Kernel *kernels;
    cl_uint kernel_count;
    cl_mem heap;
    char *trap_table; // the lines of the source that describe trap sites and messages
};

// queue.c
bool clf_acquire_queue(clf_program *program, const clf_program_options *options, clf_error *error);

// kernel.c
bool clf_load_kernels(clf_program *program, clf_error *error);
const Kernel *clf_find_kernel(const clf_program *program, const char *name);

// heap.c
bool clf_create_heap(clf_program *program, const char *source, size_t size, clf_error *error);

#endif
