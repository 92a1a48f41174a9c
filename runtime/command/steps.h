// Carries out a plan's launches and outputs.
#ifndef CLF_COMMAND_STEPS_H
#define CLF_COMMAND_STEPS_H

#include "plan.h"
#include "report.h"

// Checks the arguments of every launch before it runs the first.
Status run_steps(Plan *plan, clf_program *program);

#endif
