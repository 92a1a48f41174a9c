// Aggregate initialisation ([dcl.init.aggr]), with brace elision and designators.
#include "sema/internal.h"

// The values that remain in one pair of braces.
typedef struct Cursor {
    Expr **values;
    uint32_t count;
    uint32_t next;
    Pos pos;
    Expr **by_field; // instead, where the list has designators: each field's value, or NULL
} Cursor;

bool is_aggregate(Sema *sema, Type *type) {
    if (type->kind != TYPE_CLASS) return type->kind == TYPE_ARRAY;
    return try_complete(sema, type, type->record->decl.pos) && type->record->state->is_aggregate;
}

Expr *new_aggregate(Sema *sema, Type *type, ExprList elements, Pos pos) {
    VEC_EACH (i, elements)
        if (elements.items[i] && is_error(elements.items[i])) return sema->error;
    Expr *expr = new_expr(sema, EXPR_AGGREGATE, type, PRVALUE, pos);
    expr->aggregate.elements = elements.items;
    expr->aggregate.count = elements.count;
    return expr;
}

static Expr *fill(Sema *sema, Type *type, Cursor *cursor);

static Expr *from_empty_braces(Sema *sema, Type *type, Class *derived, Pos pos) {
    if (type_is_reference(type))
        return ERROR_AT(sema, pos, "a reference member has no value in this list");
    Expr *braces = new_expr(sema, EXPR_BRACES, sema->types->unresolved, PRVALUE, pos);
    return initialize(sema, type, &(Init){INIT_COPY, pos, &braces, 1, derived});
}

// Whether `value` is meant for the first part of `type`, whose own braces were left out.
static bool elides_braces(Sema *sema, Type *type, Expr *value) {
    if (value->kind == EXPR_BRACES || is_string_for(type, value) || !is_aggregate(sema, type))
        return false;
    if (type->kind == TYPE_ARRAY) return type->length > 0;
    return (type->record->fields.count || type->record->bases.count) &&
           implicit_conversion(sema, value, type, true).kind == CONVERSION_NONE;
}

// The next part's initializer, or NULL where the list has no value for it.
static Expr *take(Sema *sema, Type *type, Class *derived, Cursor *cursor) {
    if (cursor->next == cursor->count) return NULL;
    Expr *value = cursor->values[cursor->next];
    if (elides_braces(sema, type, value)) return fill(sema, type, cursor);
    cursor->next++;
    check_narrowing(sema, value, type);
    return initialize(sema, type, &(Init){INIT_COPY, value->pos, &value, 1, derived});
}

static Expr *fill_array(Sema *sema, Type *type, Cursor *cursor) {
    ExprList elements = {0};
    while (elements.count < type->length && cursor->next < cursor->count) {
        Expr *element = take(sema, type->target, NULL, cursor);
        PUSH(sema, elements, element);
    }
    if (type->length == UNKNOWN_LENGTH)
        type = checked_array(sema, type->target, elements.count, cursor->pos);
    if (type_is_error(type)) return sema->error;
    Expr *filler = elements.count < type->length
                       ? from_empty_braces(sema, type->target, NULL, cursor->pos)
                       : NULL;
    if (filler && is_error(filler)) return filler;
    Expr *expr = new_aggregate(sema, type->unqualified, elements, cursor->pos);
    if (!is_error(expr)) expr->aggregate.filler = filler;
    return expr;
}

static bool takes_value(const Field *field) {
    return field->decl.name || !field->is_bit_field;
}

static Expr *field_value(Sema *sema, Field *field, Cursor *cursor) {
    Cursor own = {.pos = cursor->pos};
    if (cursor->by_field) {
        own.values = &cursor->by_field[field->index];
        own.count = *own.values != NULL;
    }
    Expr *value = take(sema, field->decl.type, NULL, cursor->by_field ? &own : cursor);
    if (value) return value;
    value = default_member_initializer(sema, field, cursor->pos);
    if (!value) return from_empty_braces(sema, field->decl.type, NULL, cursor->pos);
    return unary_expr(sema, EXPR_DEFAULT_MEMBER, value->type, value->category, value);
}

static Expr *fill_union(Sema *sema, Type *type, Field *active, Cursor *cursor) {
    const Class *record = type->record;
    for (uint32_t i = 0; !active && cursor->next == cursor->count && i < record->fields.count; i++)
        if (record->fields.items[i]->deferred) active = record->fields.items[i];
    for (uint32_t i = 0; !active && i < record->fields.count; i++)
        if (takes_value(record->fields.items[i])) active = record->fields.items[i];
    bool is_zero =
        cursor->next == cursor->count &&
        (!active || (!active->deferred && type_is_scalar(type_element(active->decl.type))));
    if (is_zero || !active)
        return new_expr(sema, EXPR_ZERO, type->unqualified, PRVALUE, cursor->pos);
    ExprList elements = {0};
    Expr *value = field_value(sema, active, cursor);
    PUSH(sema, elements, value);
    Expr *expr = new_aggregate(sema, type->unqualified, elements, cursor->pos);
    if (!is_error(expr)) expr->aggregate.active = active;
    return expr;
}

static Expr *fill_class(Sema *sema, Type *type, Cursor *cursor) {
    Class *record = type->record;
    uint32_t count = record->bases.count + record->fields.count;
    ExprList elements = {ARENA_ARRAY(sema->arena, Expr *, count), count, count};
    VEC_EACH (i, record->bases) {
        Type *base = record->bases.items[i].record->decl.type;
        Expr *value = take(sema, base, record, cursor);
        elements.items[i] = value ? value : from_empty_braces(sema, base, record, cursor->pos);
    }
    VEC_EACH (i, record->fields)
        if (takes_value(record->fields.items[i]))
            elements.items[record->bases.count + i] =
                field_value(sema, record->fields.items[i], cursor);
    return new_aggregate(sema, type->unqualified, elements, cursor->pos);
}

static Expr *fill(Sema *sema, Type *type, Cursor *cursor) {
    if (type->kind == TYPE_ARRAY) return fill_array(sema, type, cursor);
    if (type->record->decl.is_invalid) {
        cursor->next = cursor->count;
        return fail_silently(sema);
    }
    return type->record->is_union ? fill_union(sema, type, NULL, cursor)
                                  : fill_class(sema, type, cursor);
}

// Adds `.name = value` to the braces that stand for an anonymous member.
static Expr *add_designated(Sema *sema, const Expr *earlier, Name name, Expr *value) {
    Expr *braces = new_expr(sema, EXPR_BRACES, sema->types->unresolved, PRVALUE, value->pos);
    Aggregate *list = &braces->aggregate;
    uint32_t count = earlier && earlier->kind == EXPR_BRACES && earlier->aggregate.designators
                         ? earlier->aggregate.count
                         : 0;
    list->count = count + 1;
    list->elements = ARENA_ARRAY(sema->arena, Expr *, list->count);
    list->designators = ARENA_ARRAY(sema->arena, Name, list->count);
    for (uint32_t i = 0; i < list->count; i++) {
        list->elements[i] = i < count ? earlier->aggregate.elements[i] : value;
        list->designators[i] = i < count ? earlier->aggregate.designators[i] : name;
    }
    return braces;
}

static Field *designated_field(Sema *sema, const Class *record, Name name, Pos pos) {
    const Binding *found = scope_find(record->state->members, name);
    if (found && found->decl->kind == DECL_FIELD) return (Field *)found->decl;
    if (found && found->decl->kind == DECL_SYNONYM) return ((Synonym *)found->decl)->path.items[0];
    ERROR_AT(sema, pos, "'%s' has no field named '%s'", show_decl(sema, &record->decl),
             spelling(sema, name));
    return NULL;
}

// Puts each value at its field's place. One with no designator goes after the one before it.
static Expr *fill_designated(Sema *sema, Type *type, const Expr *braces) {
    const Aggregate *list = &braces->aggregate;
    Class *record = type->record;
    Expr **by_field = ARENA_ARRAY(sema->arena, Expr *, record->fields.count);
    Field *field = NULL;
    for (uint32_t i = 0; i < list->count; i++) {
        Name name = list->designators[i];
        Expr *value = list->elements[i];
        uint32_t next = field ? field->index + 1 : 0;
        if (!name && next == record->fields.count)
            return ERROR_AT(sema, value->pos, "too many values for '%s'", show_type(sema, type));
        field =
            name ? designated_field(sema, record, name, value->pos) : record->fields.items[next];
        if (!field) return sema->error;
        by_field[field->index] = name && !field->decl.name
                                     ? add_designated(sema, by_field[field->index], name, value)
                                     : value;
    }
    if (field && record->is_union)
        return fill_union(
            sema, type, field,
            &(Cursor){.values = &by_field[field->index], .count = 1, .pos = braces->pos});
    return fill_class(sema, type, &(Cursor){.pos = braces->pos, .by_field = by_field});
}

Expr *initialize_aggregate(Sema *sema, Type *type, const Expr *braces) {
    const Aggregate *list = &braces->aggregate;
    if (list->designators && type->kind == TYPE_ARRAY)
        return ERROR_AT(sema, braces->pos, "an array has no fields to designate");
    if (list->designators && !type->record->decl.is_invalid)
        return fill_designated(sema, type, braces);
    Cursor cursor = {.values = list->elements, .count = list->count, .pos = braces->pos};
    Expr *expr = fill(sema, type, &cursor);
    if (is_error(expr) || cursor.next == cursor.count) return expr;
    return ERROR_AT(sema, list->elements[cursor.next]->pos, "too many values for '%s'",
                    show_type(sema, type));
}
