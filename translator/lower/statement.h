// Statements, and whole functions.
#ifndef CLF_LOWER_STATEMENT_H
#define CLF_LOWER_STATEMENT_H

#include "lower/state.h"

// Appends the statements of a STMT_BLOCK to the current block, then destroys its variables.
void lower_block(Body *body, const Stmt *block);

void lower_routine(Lowering *lowering, const Routine *routine);

#endif
