// OpenCL's vectors: literals, swizzles and operators (OpenCL C 1.2, 6.1.6, 6.1.7 and 6.3).
#include <ctype.h>

#include "sema/internal.h"

static uint64_t lane_count(const Type *type) {
    return type->kind == TYPE_VECTOR ? type->length : 1;
}

static Expr *vector_of(Sema *sema, Type *type, ExprList parts, Pos pos) {
    Expr *expr = new_aggregate(sema, type->unqualified, parts, pos);
    if (!is_error(expr)) expr->kind = EXPR_VECTOR;
    return expr;
}

Expr *splat(Sema *sema, Expr *scalar, Type *vector) {
    ExprList parts = {0};
    Expr *lane = copy_initialize(sema, vector->target, scalar);
    PUSH(sema, parts, lane);
    return vector_of(sema, vector, parts, scalar->pos);
}

// In braces, lanes that are left out are zero; in parentheses one scalar fills them all.
Expr *build_vector(Sema *sema, Type *type, Expr **values, uint32_t count, bool is_braced, Pos pos) {
    if (any_error(values, count)) return sema->error;
    if (count == 1 && (!is_braced || values[0]->type->kind == TYPE_VECTOR))
        return direct_initialize(sema, type->unqualified, values[0]);
    ExprList parts = {0};
    uint64_t lanes = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t length = lane_count(values[i]->type);
        Expr *part = copy_initialize(
            sema, length > 1 ? type_vector(sema->types, type->target, length) : type->target,
            values[i]);
        PUSH(sema, parts, part);
        lanes += length;
    }
    for (; is_braced && lanes < type->length; lanes++) {
        Expr *zero = value_initialize(sema, type->target, NULL, pos);
        PUSH(sema, parts, zero);
    }
    if (lanes == type->length) return vector_of(sema, type, parts, pos);
    return ERROR_AT(sema, pos, "'%s' has %u lanes, but %u are given", show_type(sema, type),
                    (unsigned)type->length, (unsigned)lanes);
}

static void check_parts(Sema *sema, const SynExpr *syntax, ExprList *values) {
    bool is_comma = syntax->kind == SYN_BINARY && syntax->op == TOK_COMMA;
    if (is_comma) check_parts(sema, syntax->left, values);
    Expr *value = check_expr(sema, is_comma ? syntax->right : syntax);
    PUSH(sema, *values, value);
}

static bool is_postfix(const SynExpr *syntax) {
    return syntax->kind == SYN_MEMBER || syntax->kind == SYN_INDEX;
}

// In `(float4)(a, b).x` the swizzle applies to the literal, not to the parentheses.
static SynExpr *moved_outside(Sema *sema, const SynExpr *cast, const SynExpr *postfix) {
    SynExpr *copy = arena_copy(sema->arena, is_postfix(postfix) ? postfix : cast, sizeof *copy);
    copy->left =
        is_postfix(postfix) ? moved_outside(sema, cast, postfix->left) : (SynExpr *)postfix;
    return copy;
}

Expr *try_vector_literal(Sema *sema, Type *type, const SynExpr *cast) {
    const SynExpr *root = cast->left;
    while (is_postfix(root)) root = root->left;
    if (root->kind != SYN_PARENTHESES) return NULL;
    if (root != cast->left) return check_expr(sema, moved_outside(sema, cast, cast->left));
    ExprList values = {0};
    check_parts(sema, root->left, &values);
    return build_vector(sema, type, values.items, values.count, false, pos_of(sema, cast->token));
}

typedef struct Lanes {
    uint8_t indices[MAX_LANES];
    uint8_t count;
} Lanes;

// A vector of three halves as if it had four.
static bool read_half(const char *name, uint64_t length, Lanes *lanes) {
    static const struct {
        const char *name;
        bool starts_midway;
        uint8_t first;
        uint8_t stride;
    } halves[] = {
        {"lo", false, 0, 1}, {"hi", true, 0, 1}, {"even", false, 0, 2}, {"odd", false, 1, 2}};
    for (size_t i = 0; i < COUNT_OF(halves); i++) {
        if (strcmp(name, halves[i].name) != 0) continue;
        lanes->count = (uint8_t)((length + 1) / 2);
        for (uint8_t k = 0; k < lanes->count; k++)
            lanes->indices[k] =
                (uint8_t)((halves[i].starts_midway ? lanes->count : halves[i].first) +
                          k * halves[i].stride);
        return true;
    }
    return false;
}

static bool read_lanes(const char *name, uint64_t length, Lanes *lanes) {
    if (read_half(name, length, lanes)) return true;
    bool is_numbered = (name[0] == 's' || name[0] == 'S') && name[1];
    const char *letters = is_numbered               ? "0123456789abcdef"
                          : strchr("xyzw", name[0]) ? "xyzw"
                                                    : "rgba";
    for (name += is_numbered; *name; name++) {
        const char *letter = strchr(letters, is_numbered ? tolower((unsigned char)*name) : *name);
        if (!letter || (uint64_t)(letter - letters) >= length || lanes->count == MAX_LANES)
            return false;
        lanes->indices[lanes->count++] = (uint8_t)(letter - letters);
    }
    return lanes->count <= 4 || lanes->count == MAX_LANES / 2 || lanes->count == MAX_LANES;
}

static bool repeats_a_lane(const Lanes *lanes) {
    unsigned seen = 0;
    for (uint8_t i = 0; i < lanes->count; i++) {
        if (seen >> lanes->indices[i] & 1) return true;
        seen |= 1U << lanes->indices[i];
    }
    return false;
}

Expr *check_swizzle(Sema *sema, Expr *object, Name name, Pos pos) {
    Lanes lanes = {0};
    Type *type = object->type;
    if (!read_lanes(spelling(sema, name), type->length, &lanes))
        return ERROR_AT(sema, pos, "'%s' has no lanes '%s'", show_type(sema, type),
                        spelling(sema, name));
    if (object->kind == EXPR_SWIZZLE) {
        for (uint8_t i = 0; i < lanes.count; i++)
            lanes.indices[i] = object->swizzle.lanes[lanes.indices[i]];
        object = object->swizzle.object;
    }
    if (repeats_a_lane(&lanes) || !is_addressable(object)) object = to_prvalue(sema, object);
    type = lanes.count == 1 ? type->target : type_vector(sema->types, type->target, lanes.count);
    Expr *expr =
        new_expr(sema, EXPR_SWIZZLE, type_qualified(sema->types, type, object->type->qualifiers),
                 object->category, pos);
    expr->swizzle.object = object;
    expr->swizzle.count = lanes.count;
    memcpy(expr->swizzle.lanes, lanes.indices, sizeof lanes.indices);
    return expr;
}

// A vector can be subscripted as the array of its lanes, as with Clang.
Expr *vector_as_array(Sema *sema, Expr *vector) {
    vector = to_glvalue(sema, is_addressable(vector) ? vector : to_prvalue(sema, vector));
    Type *lane = type_qualified(sema->types, vector->type->target, vector->type->qualifiers);
    return cast_expr(sema, CAST_REINTERPRET, type_pointer(sema->types, lane), PRVALUE,
                     address_of(sema, vector));
}

static Expr *call_builtin(Sema *sema, const char *name, Type *result, Expr **values, uint32_t count,
                          Pos pos) {
    Type *parameters[3];
    for (uint32_t i = 0; i < count; i++) parameters[i] = values[i]->type;
    Function *function = blank_function(sema, name_of(sema->context, name),
                                        type_function(sema->types, result, parameters, count,
                                                      (FunctionTraits){.is_noexcept = true}),
                                        0);
    function->builtin = function->decl.name;
    return any_error(values, count)
               ? sema->error
               : build_call(sema, function, NULL, (ExprList){values, count, count}, pos);
}

Type *mask_type(Sema *sema, const Type *vector) {
    static const TypeKind by_size[] = {
        [1] = TYPE_CHAR, [2] = TYPE_SHORT, [4] = TYPE_INT, [8] = TYPE_LONG};
    return type_vector(sema->types, basic_type(sema, by_size[type_size(vector->target)]),
                       vector->length);
}

static bool fits_lanes(const Type *vector, const Type *operand) {
    return operand == vector || (type_is_real(vector->target) ? is_arithmetic_operand(operand)
                                                              : is_integer_operand(operand));
}

Type *computed_vector_type(Operation operation, Type *left, Type *right) {
    Type *vector = (left->kind == TYPE_VECTOR ? left : right)->unqualified;
    bool needs_integers = operation >= OP_REMAINDER && operation < OP_EQUAL;
    if (needs_integers && !type_is_integer(vector->target)) return NULL;
    if (operation != OP_SHIFT_LEFT && operation != OP_SHIFT_RIGHT)
        return fits_lanes(vector, left->unqualified) && fits_lanes(vector, right->unqualified)
                   ? vector
                   : NULL;
    bool is_count = right->kind == TYPE_VECTOR
                        ? right->length == vector->length && type_is_integer(right->target)
                        : is_integer_operand(right);
    return left->kind == TYPE_VECTOR && is_count ? vector : NULL;
}

// Only a shift's count can be a vector of another type, and only its low bits matter.
Expr *to_vector(Sema *sema, Expr *prvalue, Type *vector) {
    if (prvalue->type == vector) return prvalue;
    if (prvalue->type->kind != TYPE_VECTOR) return splat(sema, prvalue, vector);
    return call_builtin(sema, arena_printf(sema->arena, "convert_%s", show_type(sema, vector)),
                        vector, &prvalue, 1, prvalue->pos);
}

Expr *compare_with_zero(Sema *sema, TokenKind op, Expr *operand, Pos pos) {
    return builtin_binary(sema, op, operand, integer_expr(sema, basic_type(sema, TYPE_INT), 0, pos),
                          pos);
}

// Both operands are always evaluated.
Expr *vector_logic(Sema *sema, TokenKind op, Expr *left, Expr *right, Pos pos) {
    Type *vector = computed_vector_type(OP_EQUAL, left->type, right->type);
    if (!vector)
        return ERROR_AT(sema, pos, "'%s' does not apply to '%s' and '%s'", token_kind_text(op),
                        show_operand(sema, left), show_operand(sema, right));
    left = compare_with_zero(sema, TOK_NE, to_vector(sema, to_prvalue(sema, left), vector), pos);
    right = compare_with_zero(sema, TOK_NE, to_vector(sema, to_prvalue(sema, right), vector), pos);
    return builtin_binary(sema, op == TOK_AND ? TOK_AMP : TOK_PIPE, left, right, pos);
}

// Each lane is chosen by the top bit of the condition's.
Expr *vector_conditional(Sema *sema, Expr *condition, Expr *left, Expr *right, Pos pos) {
    const Type *mask = condition->type;
    Type *type = NULL;
    if (left->type->kind == TYPE_VECTOR || right->type->kind == TYPE_VECTOR)
        type = computed_vector_type(OP_EQUAL, left->type, right->type);
    else if (type_is_arithmetic(left->type) && type_is_arithmetic(right->type))
        type = type_vector(
            sema->types,
            common_arithmetic_type(sema, left->type->unqualified, right->type->unqualified),
            mask->length);
    if (!type || !type_is_integer(mask->target) || mask_type(sema, type) != mask_type(sema, mask))
        return ERROR_AT(sema, pos, "'%s' cannot choose between the lanes of '%s' and '%s'",
                        show_type(sema, mask), show_type(sema, left->type),
                        show_type(sema, right->type));
    Expr *values[] = {to_vector(sema, to_prvalue(sema, right), type),
                      to_vector(sema, to_prvalue(sema, left), type), to_prvalue(sema, condition)};
    return call_builtin(sema, "select", type, values, COUNT_OF(values), pos);
}

Expr *check_vec_step(Sema *sema, const SynArgument *operand, Pos pos) {
    Type *type = operand->type ? resolve_operand_type(sema, operand->type)
                               : check_unevaluated(sema, operand->expr)->type;
    if (type_is_error(type)) return sema->error;
    uint64_t step = type->kind == TYPE_VECTOR ? type_size(type) / type_size(type->target) : 1;
    return integer_expr(sema, basic_type(sema, TYPE_INT), step, pos);
}
