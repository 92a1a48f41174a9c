// What is known about a class once its closing brace is reached.
#include "sema/internal.h"
#include "sema/model/layout.h"
#include "sema/model/subobjects.h"

enum {
    COPYING_CONSTRUCTORS = 1U << SPECIAL_COPY_CONSTRUCTOR | 1U << SPECIAL_MOVE_CONSTRUCTOR,
    COPIES = 1U << SPECIAL_COPY_CONSTRUCTOR | 1U << SPECIAL_COPY_ASSIGNMENT,
    DESTRUCTOR = 1U << SPECIAL_DESTRUCTOR
};

static void combine_with(Class *record, const Class *part) {
    record->is_pod &= part->is_pod;
    record->is_passed_by_value &= part->is_passed_by_value;
    record->state->has_trivial_destructor &= part->state->has_trivial_destructor;
    record->state->is_plain &= part->state->is_plain;
    record->state->needs_mutable_source |=
        part->state->needs_mutable_source & ~record->state->declared_specials;
}

static bool cannot_be_copied(const ClassState *state) {
    unsigned declared = state->declared_specials;
    if (declared & COPYING_CONSTRUCTORS)
        return !(declared & COPYING_CONSTRUCTORS & ~state->deleted_specials);
    return declared & special_bit(SPECIAL_MOVE_ASSIGNMENT);
}

static void start_from_own_members(Class *record) {
    ClassState *state = record->state;
    unsigned copying_or_destroying =
        state->declared_specials & ~special_bit(SPECIAL_DEFAULT_CONSTRUCTOR);
    state->is_aggregate =
        !state->has_non_aggregate_constructor && !state->has_hidden_field && !record->is_closure;
    state->needs_mutable_source = state->declared_specials & COPIES & ~state->takes_const_source;
    state->is_plain = !copying_or_destroying && !state->has_template_constructor;
    state->has_trivial_destructor = !(state->provided_specials & DESTRUCTOR) &&
                                    !(state->destructor && state->destructor->is_virtual);
    record->is_passed_by_value =
        !(state->provided_specials & (COPYING_CONSTRUCTORS | DESTRUCTOR)) &&
        !cannot_be_copied(state);
    record->is_pod =
        state->is_aggregate && !record->bases.count && !state->has_default_initializer &&
        !(state->provided_specials & (DESTRUCTOR | special_bit(SPECIAL_COPY_ASSIGNMENT)));
}

static void derive_properties(Class *record) {
    ClassState *state = record->state;
    bool needs_id = record->is_polymorphic = record->virtuals.count;
    start_from_own_members(record);
    VEC_EACH (i, record->bases) {
        const Base *base = &record->bases.items[i];
        combine_with(record, base->record);
        record->is_polymorphic |= base->record->is_polymorphic;
        needs_id |= base->is_virtual || base->record->has_id;
        state->is_aggregate &= base->access == ACCESS_PUBLIC;
        state->has_conversion |= base->record->state->has_conversion;
    }
    VEC_EACH (i, record->fields) {
        Type *type = record->fields.items[i]->decl.type;
        if (element_class(type)) combine_with(record, element_class(type));
        record->is_pod &= !type_is_reference(type);
        state->is_plain &= type->kind != TYPE_RVALUE_REFERENCE;
    }
    if (needs_id)
        state->is_aggregate = state->is_plain = record->is_pod = record->is_passed_by_value = false;
}

static bool inherits_virtual_destructor(const Class *record) {
    VEC_EACH (i, record->bases) {
        const Function *destructor = record->bases.items[i].record->state->destructor;
        if (destructor && destructor->is_virtual) return true;
    }
    return false;
}

static void summarize(Sema *sema, Class *record) {
    VirtualSummary summary = summarize_virtuals(sema->context, record);
    record->state->pure = summary.pure;
    if (summary.ambiguous)
        ERROR_AT(sema, record->decl.pos, "'%s' has no unique final overrider of '%s'",
                 show_decl(sema, &record->decl), show_signature(sema, summary.ambiguous));
}

static bool declares_virtual_function(const Sema *sema, const Class *record) {
    const Token *tokens = sema->tokens->tokens;
    TokenIndex body = record->state->body;
    for (TokenIndex at = body + 1; at < tokens[body].partner; at++) {
        if (tokens[at].kind == TOK_LBRACE) at = tokens[at].partner;
        if (tokens[at].kind != KW_VIRTUAL) continue;
        // A function has parameters before any brace; a nested class's virtual base has none.
        while (tokens[at + 1].kind != TOK_LBRACE && tokens[at + 1].kind != TOK_RBRACE)
            if (tokens[++at].kind == TOK_LPAREN || tokens[at].kind == TOK_SEMICOLON) return true;
    }
    return false;
}

// Of all that comes later, only a first virtual function moves a field.
void place_fields_so_far(Sema *sema, const Class *record) {
    Class prefix = *record;
    prefix.is_polymorphic = declares_virtual_function(sema, record);
    VEC_EACH (i, record->bases)
        prefix.is_polymorphic |= record->bases.items[i].record->is_polymorphic;
    layout_class(sema->context, &prefix);
}

void complete_class(Sema *sema, Class *record) {
    if (inherits_virtual_destructor(record)) destructor_of(sema, record);
    derive_properties(record);
    if (!layout_class(sema->context, record))
        ERROR_AT(sema, record->decl.pos, "'%s' is too large", show_decl(sema, &record->decl));
    record->is_complete = true;
    record->state->is_being_defined = false;
    if (record->is_polymorphic) summarize(sema, record);
    PUSH(sema, sema->program->classes, record);
}
