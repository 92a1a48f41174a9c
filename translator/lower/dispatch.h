// Virtual calls. Each goes to a dispatcher, which switches on the object's class ID.
#ifndef CLF_LOWER_DISPATCH_H
#define CLF_LOWER_DISPATCH_H

#include "lower/class_ids.h"

// Whether the virtual call can only reach the function that it names.
bool has_known_target(Body *body, const Call *call);

// It takes the same arguments as the function.
IrFunction *virtual_dispatcher(Lowering *lowering, Function *function, Reason reason);

// It destroys and frees its argument, with `deallocator` if that is set, else the class's own.
IrFunction *deleting_dispatcher(Body *body, Function *destructor, Function *deallocator);

// Lets the existing dispatchers serve a view that has become more exposed.
void reach_overriders(Lowering *lowering, View view);

void write_dispatchers(Lowering *lowering);

#endif
