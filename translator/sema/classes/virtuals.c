// Which virtual functions a member overrides, and whether it may.
#include "sema/internal.h"

static Function *virtual_like(const Class *record, const Function *function) {
    for (const Binding *each = scope_find(record->state->members, function->decl.name); each;
         each = each->next) {
        Function *other = (Function *)each->decl;
        if (each->decl->kind == DECL_FUNCTION && !each->is_using && other->is_virtual &&
            same_signature(other, function))
            return other;
    }
    return NULL;
}

static void add_overridden(Sema *sema, Function *function, Function *other) {
    VEC_EACH (i, function->overridden)
        if (function->overridden.items[i] == other) return;
    PUSH(sema, function->overridden, other);
}

static void find_overridden(Sema *sema, Function *function, const Class *record) {
    VEC_EACH (i, record->bases) {
        const Class *base = record->bases.items[i].record;
        if (!base->is_polymorphic) continue;
        Function *other = virtual_like(base, function);
        if (other)
            add_overridden(sema, function, other);
        else
            find_overridden(sema, function, base);
    }
}

// [class.virtual]/7
static bool is_covariant(Sema *sema, Type *own, Type *other, Pos pos) {
    if (own == other) return true;
    if (own->kind != other->kind || (own->kind != TYPE_POINTER && !type_is_reference(own)) ||
        own->target->kind != TYPE_CLASS || other->target->kind != TYPE_CLASS ||
        !qualifiers_include(other->target->qualifiers, own->target->qualifiers) ||
        !is_same_or_derived(sema, own->target->record, other->target->record))
        return false;
    Expr result = typed_operand(type_reference(sema->types, own->target), pos);
    convert_to_base(sema, &result, other->target->record, true);
    return true;
}

static const char *override_fault(Sema *sema, const Function *function, const Function *other) {
    if (other->is_final) return "that function is final";
    if (function->role == ROLE_FREE) return "it is static";
    if (!is_covariant(sema, function->decl.type->target, other->decl.type->target,
                      function->decl.pos))
        return "their return types differ";
    bool is_left_to_language =
        function->is_implicit || function->state->is_defaulted || function->role == ROLE_DESTRUCTOR;
    if (!is_left_to_language && other->decl.type->traits.is_noexcept &&
        !function->decl.type->traits.is_noexcept && !function->state->noexcept_condition)
        return "only that function is noexcept";
    return NULL;
}

void check_overriding(Sema *sema, Function *function, const FunctionEnding *ending) {
    Class *record = function->parent;
    Pos pos = function->decl.pos;
    if (function->decl.is_invalid) return;
    if (function->is_virtual &&
        (function->role == ROLE_FREE || function->role == ROLE_CONSTRUCTOR || record->is_union ||
         function->state->declared_result)) {
        ERROR_AT(sema, pos, "'%s' cannot be virtual", show_decl(sema, &function->decl));
        function->is_virtual = false;
        return;
    }
    if (function->role != ROLE_CONSTRUCTOR) find_overridden(sema, function, record);
    VEC_EACH (i, function->overridden) {
        const Function *other = function->overridden.items[i];
        const char *fault = override_fault(sema, function, other);
        if (!fault) continue;
        ERROR_AT(sema, pos, "'%s' cannot override '%s': %s", show_signature(sema, function),
                 show_signature(sema, other), fault);
        NOTE_AT(sema, other->decl.pos, "that function is declared here");
    }
    function->is_virtual |= function->overridden.count > 0;
    function->is_pure = function->is_virtual && ending->kind == DEFINITION_PURE;
    function->is_final = ending->is_final;
    if (function->is_virtual) PUSH(sema, record->virtuals, function);
    if (record->decl.is_invalid) return;
    if (ending->is_override && !function->overridden.count) {
        ERROR_AT(sema, pos, "'%s' is marked override, but overrides nothing",
                 show_signature(sema, function));
        record->decl.is_invalid = true; // it need not be called abstract as well
    } else if (!function->is_virtual && (ending->is_final || ending->kind == DEFINITION_PURE)) {
        ERROR_AT(sema, pos, "'%s' is not virtual, so it cannot be pure or final",
                 show_decl(sema, &function->decl));
    }
}
