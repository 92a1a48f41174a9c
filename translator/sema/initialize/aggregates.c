// Aggregate initialisation ([dcl.init.aggr]), with brace elision and designators.
#include "sema/internal.h"

enum { MAX_DESIGNATED_INDEX = 1 << 22 };

// The values that remain in one pair of braces.
typedef struct Cursor {
    Expr **values;
    uint32_t count;
    uint32_t next;
    Pos pos;
    ExprList by_part; // instead, where the list has designators: each part's value, or NULL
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

static Expr *take_part(Sema *sema, Type *type, uint32_t index, Cursor *cursor) {
    if (index >= cursor->by_part.count) return take(sema, type, NULL, cursor);
    Expr **value = &cursor->by_part.items[index];
    return take(sema, type, NULL,
                &(Cursor){.values = value, .count = *value != NULL, .pos = cursor->pos});
}

static Expr *fill_array(Sema *sema, Type *type, Cursor *cursor) {
    ExprList elements = {0};
    while (elements.count < type->length &&
           (cursor->next < cursor->count || elements.count < cursor->by_part.count)) {
        Expr *element = take_part(sema, type->target, elements.count, cursor);
        if (!element) element = from_empty_braces(sema, type->target, NULL, cursor->pos);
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
    Expr *value = take_part(sema, field->decl.type, field->index, cursor);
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

static bool has_designators(const Expr *value) {
    return value && value->kind == EXPR_BRACES && value->aggregate.designators;
}

static Expr *designating_braces(Sema *sema, uint32_t count, Pos pos) {
    Expr *braces = new_expr(sema, EXPR_BRACES, sema->types->unresolved, PRVALUE, pos);
    braces->aggregate.count = count;
    braces->aggregate.elements = ARENA_ARRAY(sema->arena, Expr *, count);
    braces->aggregate.designators = ARENA_ARRAY(sema->arena, Designator, count);
    return braces;
}

// A later value replaces an earlier one, but `.a.x = 1, .a.y = 2` both count.
static Expr *combine_values(Sema *sema, const Expr *earlier, Expr *later) {
    if (!has_designators(earlier) || !has_designators(later)) return later;
    uint32_t count = earlier->aggregate.count;
    Expr *braces = designating_braces(sema, count + later->aggregate.count, later->pos);
    for (uint32_t i = 0; i < braces->aggregate.count; i++) {
        const Aggregate *source = i < count ? &earlier->aggregate : &later->aggregate;
        braces->aggregate.elements[i] = source->elements[i < count ? i : i - count];
        braces->aggregate.designators[i] = source->designators[i < count ? i : i - count];
    }
    return braces;
}

// The index of the part that a designator names, or UINT64_MAX. For a member of an anonymous
// member that is the latter, and the value is wrapped accordingly.
static uint64_t designated_part(Sema *sema, const Type *type, Designator designator, Expr **value) {
    if (type->kind == TYPE_ARRAY) return designator.is_index ? designator.index : UINT64_MAX;
    const Binding *found = scope_find(type->record->state->members, designator.field);
    if (found && found->decl->kind == DECL_FIELD) return ((Field *)found->decl)->index;
    if (!found || found->decl->kind != DECL_SYNONYM) return UINT64_MAX;
    Expr *braces = designating_braces(sema, 1, (*value)->pos);
    braces->aggregate.elements[0] = *value;
    braces->aggregate.designators[0] = designator;
    *value = braces;
    return ((Synonym *)found->decl)->path.items[0]->index;
}

// Puts each value at its part's place. One with no designator goes after the one before it.
static Expr *fill_designated(Sema *sema, Type *type, const Expr *braces) {
    const Aggregate *list = &braces->aggregate;
    uint64_t limit = type->kind != TYPE_ARRAY              ? type->record->fields.count
                     : type->length < MAX_DESIGNATED_INDEX ? type->length
                                                           : MAX_DESIGNATED_INDEX;
    ExprList by_part = {0};
    uint64_t part = UINT64_MAX;
    for (uint32_t i = 0; i < list->count; i++) {
        Designator designator = list->designators[i];
        Expr *value = list->elements[i];
        part = designator.field || designator.is_index
                   ? designated_part(sema, type, designator, &value)
                   : part + 1;
        if (part >= limit)
            return designator.field
                       ? ERROR_AT(sema, value->pos, "'%s' has no field named '%s'",
                                  show_type(sema, type), spelling(sema, designator.field))
                       : ERROR_AT(sema, value->pos, "'%s' has no place for this value",
                                  show_type(sema, type));
        while (by_part.count <= part) PUSH(sema, by_part, NULL);
        by_part.items[part] = combine_values(sema, by_part.items[part], value);
    }
    Cursor cursor = {.pos = braces->pos, .by_part = by_part};
    if (type->kind == TYPE_ARRAY || !type->record->is_union) return fill(sema, type, &cursor);
    cursor = (Cursor){.values = &by_part.items[part], .count = 1, .pos = braces->pos};
    return fill_union(sema, type, type->record->fields.items[part], &cursor);
}

Expr *initialize_aggregate(Sema *sema, Type *type, const Expr *braces) {
    const Aggregate *list = &braces->aggregate;
    if (list->designators && (type->kind == TYPE_ARRAY || !type->record->decl.is_invalid))
        return fill_designated(sema, type, braces);
    Cursor cursor = {.values = list->elements, .count = list->count, .pos = braces->pos};
    Expr *expr = fill(sema, type, &cursor);
    if (is_error(expr) || cursor.next == cursor.count) return expr;
    return ERROR_AT(sema, list->elements[cursor.next]->pos, "too many values for '%s'",
                    show_type(sema, type));
}
