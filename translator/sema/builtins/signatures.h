// Reads the names of types, and the signatures in the table of built-ins.
#ifndef CLF_SEMA_BUILTINS_SIGNATURES_H
#define CLF_SEMA_BUILTINS_SIGNATURES_H

#include "sema/builtins/table.h"

// Each function advances `*text` past what it has read.

bool skip_prefix(const char **text, const char *prefix);
uint32_t read_width(const char **text);           // 1 where no vector's width stands
const TypeRow *read_type_name(const char **text); // the longest, or NULL
Type *read_signature(Types *types, const char **text, TypeKind lane, uint32_t width);

Type *type_of_row(Types *types, const TypeRow *row, uint32_t width);
Type *type_of_lanes(Types *types, TypeKind lane, uint32_t width); // NULL if there is no such vector
Type *builtin_function_type(Types *types, Type *result, Type **parameters, uint32_t count);

#endif
