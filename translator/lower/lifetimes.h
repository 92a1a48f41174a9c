// The code that initialises and destroys objects with static or thread storage.
#ifndef CLF_LOWER_LIFETIMES_H
#define CLF_LOWER_LIFETIMES_H

#include "lower/state.h"

// Lowers the initializers of the globals that sema has listed since the last call. False if there
// were none.
bool initialize_new_globals(Lowering *lowering);

void initialize_local_static(Body *body, Variable *variable);

// Makes sure that a thread_local outside any function has been initialised by this work-item.
void prepare_thread_local(Body *body, Variable *variable);

// Builds a temporary that a static or thread_local reference extends, and returns its place.
const IrExpr *initialize_static_temporary(Body *body, Variable *storage, const Expr *initializer);

// Marks a point at which a kernel returns.
void note_end_of_work_item(Body *body);

// Completes the program's construct_globals and destroy_globals.
void finish_lifetimes(Lowering *lowering);

#endif
