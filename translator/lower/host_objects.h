// Objects that a kernel gets from the host may be of classes that no device code constructs.
#ifndef CLF_LOWER_HOST_OBJECTS_H
#define CLF_LOWER_HOST_OBJECTS_H

#include "lower/state.h"

// Counts as instantiated every concrete class that a kernel's parameters can lead to.
void note_host_objects(Lowering *lowering);

#endif
