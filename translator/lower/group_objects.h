// Objects in local memory. One work-item constructs and destroys each for its whole group.
#ifndef CLF_LOWER_GROUP_OBJECTS_H
#define CLF_LOWER_GROUP_OBJECTS_H

#include "lower/state.h"

void construct_group_object(Body *body, Variable *variable);

// Destruction waits at a barrier, and a group must meet at one and the same. So in place of
// returning, this jumps to the end of the kernel; false if there is nothing to destroy.
bool leave_through_group_objects(Body *body);

// Writes that end.
void destroy_group_objects(Body *body);

#endif
