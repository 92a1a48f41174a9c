// What a class ID tells besides the targets of calls: virtual bases, dynamic_cast and typeid.
#ifndef CLF_LOWER_TYPE_QUERIES_H
#define CLF_LOWER_TYPE_QUERIES_H

#include "lower/state.h"

// The distance in bytes, as a long, from a `record` with this ID to its virtual base.
const IrExpr *virtual_base_offset(Body *body, const IrExpr *id, Class *record, Class *base);

// `target` is a class or void. The pointer may be null.
const IrExpr *lower_dynamic_cast(Body *body, const IrExpr *pointer, Class *source,
                                 const Type *target);

// The address of the std::type_info.
const IrExpr *lower_typeid(Body *body, const Expr *expr);

void write_queries(Lowering *lowering);

#endif
