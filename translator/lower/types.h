// The IR's types for C++'s. References are pointers, and function pointers are numbers.
#ifndef CLF_LOWER_TYPES_H
#define CLF_LOWER_TYPES_H

#include "lower/state.h"

struct ClassInfo {
    IrType *type;
    const IrField *id_field; // where the class has an ID and no primary base
    const IrField **fields;  // by Field.index; for a bit-field, the first word of its run
    ClassIds *ids;           // class_ids.c's
};

// The fields of a pointer to a member function.
enum { METHOD_NUMBER, METHOD_ADJUSTMENT, METHOD_FIELD_COUNT };

IrType *lower_type(Lowering *lowering, const Type *type);
ClassInfo *lower_class(Lowering *lowering, Class *record);
IrType *lower_class_pointer(Lowering *lowering, Class *record);

// A direct non-virtual base, or a virtual base of a complete object.
const IrField *base_field(Lowering *lowering, Class *record, Class *base, bool is_virtual);

// The name that the output should give to a function, class or global.
Name lower_name(Lowering *lowering, const Decl *decl);
Name suffixed_name(Lowering *lowering, Name name, const char *suffix);

// OpenCL has no variables of these types, so a name for one stands for its value.
static inline bool is_sampler_or_image(const Type *type) {
    return type->kind == TYPE_OPAQUE && type->opaque.kind >= OPAQUE_SAMPLER;
}

// Whether parameters and results of this type stay where the caller puts them.
static inline bool is_passed_by_address(const Type *type) {
    return type->kind == TYPE_CLASS && !type->record->is_passed_by_value;
}

#endif
