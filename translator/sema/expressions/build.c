// Making expression nodes, and the conversions between value categories.
#include "sema/internal.h"

#define SIZE_UP_TO(member) (offsetof(Expr, member) + sizeof((Expr *)0)->member)

static size_t node_size(ExprKind kind) {
    switch (kind) {
    case EXPR_ZERO:
    case EXPR_UNINITIALIZED:
    case EXPR_THIS:
    case EXPR_INTEGER:
    case EXPR_REAL:
    case EXPR_VARIABLE:
    case EXPR_DEREF:
    case EXPR_ADDRESS:
    case EXPR_LOAD:
    case EXPR_UNARY: return SIZE_UP_TO(integer);
    case EXPR_FIELD:
    case EXPR_CAST:
    case EXPR_TEMPORARY:
    case EXPR_INDEX:
    case EXPR_BINARY:
    case EXPR_ASSIGN: return SIZE_UP_TO(cast);
    default: return sizeof(Expr);
    }
}

Expr *new_expr(Sema *sema, ExprKind kind, Type *type, Category category, Pos pos) {
    Expr *expr = arena_alloc(sema->arena, node_size(kind));
    expr->kind = (uint8_t)kind;
    expr->category = (uint8_t)category;
    expr->type = type;
    expr->pos = pos;
    return expr;
}

Expr *copy_expr(Sema *sema, const Expr *expr) {
    return arena_copy(sema->arena, expr, node_size(expr->kind));
}

Expr *integer_expr(Sema *sema, Type *type, uint64_t value, Pos pos) {
    Expr *expr = new_expr(sema, EXPR_INTEGER, type, PRVALUE, pos);
    expr->integer = value;
    return expr;
}

Expr *size_expr(Sema *sema, uint64_t value, Pos pos) {
    return integer_expr(sema, basic_type(sema, TYPE_ULONG), value, pos);
}

Expr *bool_expr(Sema *sema, bool value, Pos pos) {
    return integer_expr(sema, basic_type(sema, TYPE_BOOL), value, pos);
}

Expr *real_expr(Sema *sema, Type *type, double value, Pos pos) {
    Expr *expr = new_expr(sema, EXPR_REAL, type, PRVALUE, pos);
    expr->real = value;
    return expr;
}

Expr *string_expr(Sema *sema, const char *text, Pos pos) {
    size_t size = strlen(text) + 1;
    Type *unit = type_qualified(sema->types, basic_type(sema, TYPE_CHAR), QUAL_CONST);
    Expr *expr = new_expr(sema, EXPR_STRING, type_array(sema->types, unit, size), LVALUE, pos);
    expr->string.bytes = (const uint8_t *)text;
    expr->string.size = size;
    return expr;
}

Expr *variable_expr(Sema *sema, Variable *variable, Pos pos) {
    if (type_is_error(variable->decl.type)) return fail_silently(sema);
    Expr *expr = new_expr(sema, EXPR_VARIABLE, type_referent(variable->decl.type), LVALUE, pos);
    expr->variable = variable;
    return expr;
}

Expr *function_expr(Sema *sema, Function *function, Pos pos) {
    Expr *expr = new_expr(sema, EXPR_FUNCTION, function->decl.type, LVALUE, pos);
    expr->function = function;
    return expr;
}

Expr *unary_expr(Sema *sema, ExprKind kind, Type *type, Category category, Expr *operand) {
    if (is_error(operand)) return operand;
    Expr *expr = new_expr(sema, kind, type, category, operand->pos);
    expr->operand = operand;
    return expr;
}

Expr *binary_expr(Sema *sema, ExprKind kind, Type *type, Expr *left, Expr *right, Pos pos) {
    // Callers go on to set its operation, so an error gets a node of its own too.
    Expr *expr = new_expr(sema, kind, is_error(left) || is_error(right) ? error_type(sema) : type,
                          PRVALUE, pos);
    expr->binary.left = left;
    expr->binary.right = right;
    return expr;
}

Expr *cast_expr(Sema *sema, CastKind kind, Type *type, Category category, Expr *operand) {
    Expr *expr =
        new_expr(sema, EXPR_CAST, is_error(operand) ? operand->type : type, category, operand->pos);
    expr->operation = (uint8_t)kind;
    expr->cast.operand = operand;
    return expr;
}

Expr *field_expr(Sema *sema, Expr *object, Field *field, Pos pos) {
    object = convert_to_base(sema, to_glvalue(sema, object), field->parent, false);
    if (is_error(object) || type_is_error(field->decl.type)) return fail_silently(sema);
    Type *type = field->decl.type;
    unsigned qualifiers =
        object->type->qualifiers & ~(field->is_mutable ? (unsigned)QUAL_CONST : 0);
    Expr *expr = type_is_reference(type)
                     ? new_expr(sema, EXPR_FIELD, type->target, LVALUE, pos)
                     : new_expr(sema, EXPR_FIELD,
                                qualifiers ? type_qualified(sema->types, type, qualifiers) : type,
                                object->category, pos);
    expr->member.object = object;
    expr->member.field = field;
    return expr;
}

Expr *element_expr(Sema *sema, Expr *array, Expr *index) {
    if (is_error(array)) return array;
    Expr *expr = binary_expr(sema, EXPR_INDEX, array->type->target, to_prvalue(sema, array), index,
                             array->pos);
    expr->category = array->category == LVALUE ? LVALUE : XVALUE;
    return expr;
}

Expr *assignment_expr(Sema *sema, Expr *target, Expr *source, Pos pos) {
    Expr *assignment = binary_expr(sema, EXPR_ASSIGN, target->type, target, source, pos);
    assignment->category = LVALUE;
    return assignment;
}

Expr *refused_expr(Sema *sema, Type *type, const char *message, Pos pos) {
    Expr *expr = new_expr(sema, EXPR_REFUSED, type, PRVALUE, pos);
    expr->refusal = message;
    return expr;
}

Expr *address_of(Sema *sema, Expr *glvalue) {
    return unary_expr(sema, EXPR_ADDRESS, type_pointer(sema->types, glvalue->type), PRVALUE,
                      glvalue);
}

Expr *dereference(Sema *sema, Expr *pointer) {
    return unary_expr(sema, EXPR_DEREF, pointer->type->target, LVALUE, pointer);
}

Expr *retype(Sema *sema, Expr *expr, Type *type) {
    return expr->type == type || is_error(expr)
               ? expr
               : cast_expr(sema, CAST_SAME, type, expr->category, expr);
}

Expr *as_xvalue(Sema *sema, Expr *glvalue) {
    if (glvalue->category == XVALUE || glvalue->type->kind == TYPE_FUNCTION) return glvalue;
    if (is_addressable(glvalue)) return cast_expr(sema, CAST_SAME, glvalue->type, XVALUE, glvalue);
    return to_glvalue(sema, to_prvalue(sema, glvalue));
}

Expr *to_glvalue(Sema *sema, Expr *expr) {
    if (expr_is_glvalue(expr) || is_error(expr)) return expr;
    if (!require_complete(sema, expr->type, expr->pos, "a temporary") ||
        !require_destructor(sema, expr->type, NULL, expr->pos))
        return sema->error;
    Expr *temporary = new_expr(sema, EXPR_TEMPORARY, expr->type, XVALUE, expr->pos);
    temporary->scoped.body = expr;
    return temporary;
}

Expr *to_prvalue(Sema *sema, Expr *expr) {
    Type *type = expr->type;
    if (type->kind == TYPE_ARRAY)
        return cast_expr(sema, CAST_DECAY, type_pointer(sema->types, type->target), PRVALUE,
                         to_glvalue(sema, expr));
    if (!expr_is_glvalue(expr) || type->kind == TYPE_CLASS) return expr;
    if (type->kind != TYPE_FUNCTION)
        return unary_expr(sema, EXPR_LOAD, type->unqualified, PRVALUE, expr);
    if (expr->kind == EXPR_MEMBER_AT)
        return ERROR_AT(sema, expr->pos,
                        "a member function that is bound to an object can only be called");
    return address_of(sema, expr);
}

Expr *discard(Sema *sema, Expr *expr) {
    expr = resolve_value(sema, expr);
    if (expr->type->kind == TYPE_VOID || is_error(expr)) return expr;
    if (expr->type->kind == TYPE_FUNCTION) expr = to_prvalue(sema, expr);
    if (expr->type->kind == TYPE_CLASS || expr->type->kind == TYPE_ARRAY)
        expr = to_glvalue(sema, expr);
    return cast_expr(sema, CAST_DISCARD, basic_type(sema, TYPE_VOID), PRVALUE, expr);
}

static Category category_of(Type *type) {
    if (type->kind == TYPE_LVALUE_REFERENCE || type_referent(type)->kind == TYPE_FUNCTION)
        return LVALUE;
    return type->kind == TYPE_RVALUE_REFERENCE ? XVALUE : PRVALUE;
}

Expr typed_operand(Type *type, Pos pos) {
    bool keeps_qualifiers =
        type_is_reference(type) || type->kind == TYPE_CLASS || type->kind == TYPE_ARRAY;
    return (Expr){.kind = EXPR_REFUSED,
                  .category = (uint8_t)category_of(type),
                  .pos = pos,
                  .type = keeps_qualifiers ? type_referent(type) : type->unqualified,
                  .refusal = "this has no value"};
}

Type *type_with_category(Sema *sema, const Expr *expr) {
    if (expr->category == LVALUE) return type_reference(sema->types, expr->type);
    return expr->category == XVALUE ? type_rvalue_reference(sema->types, expr->type) : expr->type;
}

bool is_null_constant(const Expr *expr) {
    return (expr->flags & EXPR_IS_NULL_CONSTANT) || expr->type->kind == TYPE_NULLPTR;
}
