// Moving between an object and its bases.
#ifndef CLF_LOWER_BASES_H
#define CLF_LOWER_BASES_H

#include "lower/state.h"

// Across one derivation. A virtual base may be an indirect one.
const IrExpr *base_place(Body *body, const IrExpr *object, Class *record, const Base *base);
const IrExpr *derived_place(Body *body, const IrExpr *object, Class *derived, const Base *base);

// An unambiguous base at any depth.
const IrExpr *ancestor_place(Body *body, const IrExpr *object, Class *record, Class *ancestor);

// A base that the current constructor or destructor is responsible for.
const IrExpr *own_base_place(Body *body, const Base *base);

const IrExpr *id_place(Body *body, const IrExpr *object, Class *record);

#endif
