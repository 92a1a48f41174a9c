// Code that gives globals in the heap or the work-item's state their initial bytes.
#ifndef CLF_PASSES_INITIAL_VALUES_H
#define CLF_PASSES_INITIAL_VALUES_H

#include "passes/pipeline.h"

// The place starts on a word if it is at least that large.
void store_zeros(IrBuilder *builder, const IrExpr *place, uint64_t size);

// The global's home holds zeros, unless it has an image in the pool.
void store_initial_value(const Pipeline *pipeline, IrBuilder *builder, IrGlobal *global);

#endif
