// new and delete.
#include "sema/internal.h"

enum { DEFAULT_NEW_ALIGNMENT = 16 };

// A class's own allocation functions hide the global ones.
static Lookup find_functions(Sema *sema, Type *type, Name name, bool is_global) {
    TokenIndex last = sema->tokens->count - 1;
    Class *record = is_global ? NULL : element_class(type);
    Lookup lookup = record ? lookup_member(sema, record, name, last) : (Lookup){0};
    return lookup.first ? lookup : lookup_in(sema, sema->global, name, last, LOOKUP_OPERATOR);
}

static Type *alignment_type(Sema *sema) {
    const Decl *decl = lookup_std(sema, NAME_ALIGN_VAL_T);
    return decl ? decl->type : NULL;
}

static bool is_over_aligned(Sema *sema, Type *type) {
    return try_complete(sema, type, 0) && type_alignment(type) > DEFAULT_NEW_ALIGNMENT &&
           alignment_type(sema);
}

// How well a function suits plain `delete` ([expr.delete]/10); 0 for a placement form.
static unsigned suitability(Sema *sema, const Function *function, bool wants_alignment,
                            bool wants_size) {
    const Type *type = function->decl.type;
    uint32_t next = 1;
    bool has_size = next < type->parameter_count && type->parameters[next]->kind == TYPE_ULONG;
    next += has_size;
    bool has_alignment =
        next < type->parameter_count && type->parameters[next] == alignment_type(sema);
    if (next + has_alignment != type->parameter_count) return 0;
    // The library's sized form has nothing to add to the plain one.
    unsigned by_size = !has_size ? 2 : wants_size && !function->decl.is_library ? 3 : 1;
    return by_size + (has_alignment == wants_alignment ? 3 : 0);
}

static const Binding *find_deallocator(Sema *sema, Type *type, Name name, bool is_global) {
    Lookup lookup = find_functions(sema, type, name, is_global);
    bool wants_size = !lookup.naming && name == NAME_OP_DELETE;
    const Binding *best = NULL;
    unsigned best_score = 0;
    for (const Binding *each = lookup.first; each; each = each->next) {
        if (each->decl->kind != DECL_FUNCTION) continue;
        unsigned score =
            suitability(sema, (Function *)each->decl, is_over_aligned(sema, type), wants_size);
        if (score <= best_score) continue;
        best = each;
        best_score = score;
    }
    return best;
}

// NULL, with no message, where the alignment is passed and no allocator takes it.
static Expr *try_allocator(Sema *sema, const Lookup *lookup, Expr *alignment, ExprList placement,
                           Pos pos) {
    ExprList arguments = {0};
    PUSH(sema, arguments, size_expr(sema, 1, pos));
    if (alignment) PUSH(sema, arguments, alignment);
    VEC_EACH (i, placement) PUSH(sema, arguments, placement.items[i]);
    OverloadSet set = overloads_open(sema, FORM_PLAIN, arguments.items, arguments.count, pos);
    add_candidates(sema, &set, lookup->first);
    Choice choice = choose_candidate(sema, &set);
    Expr *failure = choice.outcome == CHOICE_FOUND || alignment
                        ? NULL
                        : report_choice(sema, &set, choice.outcome, "call to 'operator new'");
    overloads_close(sema, &set);
    return choice.outcome == CHOICE_FOUND
               ? call_chosen(sema, &choice.best, lookup->naming, NULL, arguments, pos)
               : failure;
}

static bool choose_allocator(Sema *sema, const SynExpr *syntax, Allocation *allocation,
                             ExprList placement) {
    Pos pos = pos_of(sema, syntax->token);
    Type *type = allocation->element;
    Lookup lookup = find_functions(sema, type, allocation->count ? NAME_OP_NEW_ARRAY : NAME_OP_NEW,
                                   syntax->is_global);
    Expr *call = NULL;
    if (is_over_aligned(sema, type))
        call = try_allocator(sema, &lookup,
                             integer_expr(sema, alignment_type(sema), type_alignment(type), pos),
                             placement, pos);
    if (!call) call = try_allocator(sema, &lookup, NULL, placement, pos);
    if (is_error(call)) return false;
    Function *allocator = allocation->allocator = call->call.function;
    allocation->placement = call->call.arguments + 1;
    allocation->placement_count = call->call.count - 1;
    bool only_places = allocator->decl.is_library && call->call.count == 2 &&
                       call->call.arguments[1]->type->kind == TYPE_POINTER;
    const Binding *deallocator =
        allocation->count ? find_deallocator(sema, type, NAME_OP_DELETE_ARRAY, syntax->is_global)
                          : NULL;
    const Type *takes = deallocator ? deallocator->decl->type : NULL;
    allocation->deallocator_takes_size =
        takes && takes->parameter_count > 1 && takes->parameters[1]->kind == TYPE_ULONG;
    allocation->may_fail = !only_places && is_noexcept(sema, allocator);
    return true;
}

static Expr *initialize_elements(Sema *sema, Allocation *allocation, const Init *init) {
    Type *element = allocation->element;
    Type *array = type_array(sema->types, element, UNKNOWN_LENGTH);
    Expr *listed = new_aggregate(sema, array, (ExprList){0}, init->pos);
    if (init->style == INIT_DIRECT && init->count)
        return ERROR_AT(sema, init->pos, "an array is initialised from braces, not parentheses");
    if (init->count && init->values[0]->aggregate.count)
        listed = initialize_aggregate(sema, array, init->values[0]);
    if (is_error(listed)) return listed;
    uint64_t count = 0;
    bool is_known =
        allocation->count && constant_integer(sema->program, allocation->count, &count, NULL);
    if (!allocation->count)
        allocation->count = size_expr(sema, listed->aggregate.count, init->pos);
    else if (is_known && count < listed->aggregate.count)
        return ERROR_AT(sema, init->pos, "too many values for this array");
    else if (!is_known || count > listed->aggregate.count)
        listed->aggregate.filler =
            (init->style == INIT_DEFAULT ? default_initialize : value_initialize)(sema, element,
                                                                                  NULL, init->pos);
    Expr *filler = listed->aggregate.filler;
    return filler && (is_error(filler) || filler->kind == EXPR_UNINITIALIZED) ? filler : listed;
}

static Expr *check_count(Sema *sema, const SynExpr *syntax) {
    Expr *count = to_integer(sema, check_expr(sema, syntax));
    return copy_initialize(sema, basic_type(sema, TYPE_ULONG), count);
}

Expr *check_new(Sema *sema, const SynExpr *syntax) {
    const SynNew *written = syntax->allocation;
    Pos pos = pos_of(sema, syntax->token);
    ExprList placement = check_expr_list(sema, written->placement);
    Allocation *allocation = NEW(sema, Allocation);
    if (written->count) allocation->count = check_count(sema, written->count);
    Init init = written->initializer ? check_direct_init(sema, written->initializer)
                                     : (Init){.style = INIT_DEFAULT};
    init.pos = pos;
    Type *type = deduce_declared_type(sema, resolve_type(sema, written->type), &init);
    bool is_array = syntax->is_array || type->kind == TYPE_ARRAY;
    if (!syntax->is_array && is_array) { // named by a typedef
        allocation->count = size_expr(sema, type->length, pos);
        type = type->target;
    }
    if (any_error(placement.items, placement.count) || any_error(init.values, init.count) ||
        (allocation->count && is_error(allocation->count)))
        return sema->error;
    if (type_is_reference(type)) return ERROR_AT(sema, pos, "a reference cannot be allocated");
    if (!require_concrete(sema, type, pos, "the object of this new")) return sema->error;
    allocation->element = type;
    Expr *initializer =
        is_array ? initialize_elements(sema, allocation, &init) : initialize(sema, type, &init);
    if (is_error(initializer) || !choose_allocator(sema, syntax, allocation, placement))
        return sema->error;
    if (initializer->kind != EXPR_UNINITIALIZED)
        allocation->initializer = initializer;
    else if (type_is_const(type) && !element_class(type))
        return ERROR_AT(sema, pos, "a new const object needs an initializer");
    Expr *expr = new_expr(sema, EXPR_NEW, type_pointer(sema->types, type), PRVALUE, pos);
    expr->allocation = allocation;
    return expr;
}

Function *class_deallocator(Program *program, Class *record) {
    const Binding *found =
        find_deallocator(program->sema, record->decl.type, NAME_OP_DELETE, false);
    if (!found) found = find_deallocator(program->sema, record->decl.type, NAME_OP_DELETE, true);
    return (Function *)found->decl;
}

Expr *check_delete(Sema *sema, const SynExpr *syntax) {
    Pos pos = pos_of(sema, syntax->token);
    Expr *pointer = to_pointer(sema, check_expr(sema, syntax->left));
    if (is_error(pointer)) return pointer;
    Type *type = pointer->type->target;
    if (type->kind != TYPE_VOID &&
        (!require_complete(sema, type, pos, "the object of this delete") ||
         !require_destructor(sema, type, NULL, pos)))
        return sema->error;
    const Binding *found = find_deallocator(
        sema, type, syntax->is_array ? NAME_OP_DELETE_ARRAY : NAME_OP_DELETE, syntax->is_global);
    if (!found)
        return ERROR_AT(sema, pos, "'%s' has no 'operator delete' that plain delete can call",
                        show_type(sema, type));
    if (!check_access(sema, found, element_class(type), NULL, pos) ||
        !use_function(sema, (Function *)found->decl, pos))
        return sema->error;
    Expr *expr = new_expr(sema, EXPR_DELETE, basic_type(sema, TYPE_VOID), PRVALUE, pos);
    expr->deallocation = NEW(sema, Deallocation);
    *expr->deallocation =
        (Deallocation){pointer, syntax->is_array, syntax->is_global, (Function *)found->decl};
    return expr;
}
