// OpenCL's built-in functions and types, and the `__builtin_` names of GCC that map onto them.
#ifndef CLF_SEMA_BUILTINS_BUILTINS_H
#define CLF_SEMA_BUILTINS_BUILTINS_H

#include "sema/sema.h"

typedef struct Builtins Builtins;

typedef struct BuiltinFamily {
    // The overloads: fresh Functions with `decl.kind`, `decl.name`, `decl.type` and `builtin` set.
    VEC(Function *) functions;
    Type *type; // where the name is a type, as `uint` is
} BuiltinFamily;

Builtins *builtins_new(Program *program);

// What a global name means in this dialect before any declaration, or NULL. A family is expanded
// on first use, and the same object is returned from then on.
BuiltinFamily *builtins_find(Builtins *builtins, Name name, Dialect dialect);

#endif
