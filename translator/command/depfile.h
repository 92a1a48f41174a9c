// The Make rule that -M and -MD write.
#ifndef CLF_COMMAND_DEPFILE_H
#define CLF_COMMAND_DEPFILE_H

#include <stdbool.h>
#include <stdio.h>

#include "clfront.h"

// Writes a name so that Make and Ninja read it back as one file. False if it holds a line break,
// for which they have no escape.
bool depfile_add_name(FILE *stream, const char *name);

// Writes the rule from its colon on. With `adds_phony_targets`, each dependency after the first
// also gets an empty rule. False as above.
bool depfile_add_prerequisites(FILE *stream, const clf_result *result, bool adds_phony_targets);

#endif
