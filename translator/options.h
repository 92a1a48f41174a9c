// Interprets a request's options.
#ifndef CLF_OPTIONS_H
#define CLF_OPTIONS_H

#include "clfront.h"
#include "lex/lex.h"

typedef enum Goal { GOAL_TRANSLATE, GOAL_CHECK, GOAL_PREPROCESS } Goal;

typedef struct Job {
    Goal goal;
    LexOptions lex;
} Job;

// Also fills in the context's settings. A bad option ends the translation.
Job options_read(Context *context, const clf_request *request);

#endif
