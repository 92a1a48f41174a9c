// The stages of a translation, in order.
#ifndef CLF_PIPELINE_H
#define CLF_PIPELINE_H

#include "options.h"

// Returns only if no error was reported; otherwise it unwinds.
void pipeline_run(Context *context, const Job *job, PathList *dependencies, Text *out);

#endif
