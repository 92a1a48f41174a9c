// What a command line asks for.
#ifndef CLF_COMMAND_PLAN_H
#define CLF_COMMAND_PLAN_H

#include "buffer.h"
#include "clfront.h"

typedef enum Action { ACTION_RUN, ACTION_LIST_DEVICES, ACTION_HELP, ACTION_VERSION } Action;

typedef enum StepKind { STEP_LAUNCH, STEP_PRINT, STEP_SAVE_PNG, STEP_REPEAT } StepKind;

typedef struct Step {
    StepKind kind;
    const char *kernel;
    clf_range range;
    const char **arguments; // points into Plan.arguments
    size_t argument_count;
    Buffer *buffer; // to print or save
    const char *path;
    size_t rounds;      // how often to take the steps of the body
    size_t body_length; // they follow this step
} Step;

// Each array has room for one entry per word of the command line.
typedef struct Plan {
    Action action;
    clf_request *request;
    size_t file_count;
    size_t device;
    size_t heap_size;
    Buffer *buffers;
    size_t buffer_count;
    Step *steps;
    size_t step_count;
    Step *open_repeat; // until its --end
    Step *open_launch; // the one that --arg and the sizes describe
    const char **arguments;
    size_t argument_count;
} Plan;

// Complains and returns false if the command line is faulty. Release the plan either way.
bool parse_plan(int argc, char **argv, Plan *plan);
void release_plan(Plan *plan);

// Returns NULL if no buffer has that name.
Buffer *find_buffer(const Plan *plan, const char *name, size_t length);

void print_help(void);

#endif
