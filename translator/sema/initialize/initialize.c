// The forms of initialisation, and which rule each one leads to.
#include "sema/internal.h"

Init init_of(Sema *sema, InitStyle style, Expr *value) {
    Expr **values = NEW(sema, Expr *);
    values[0] = value;
    return (Init){.style = style, .pos = value->pos, .values = values, .count = 1};
}

Init check_direct_init(Sema *sema, const SynExpr *list) {
    if (list->kind == SYN_BRACES) return init_of(sema, INIT_DIRECT_LIST, check_expr(sema, list));
    ExprList values = check_expr_list(sema, list->left);
    return (Init){.style = INIT_DIRECT,
                  .pos = pos_of(sema, list->token),
                  .values = values.items,
                  .count = values.count};
}

// (= initializer-clause | ( expression-list ) | braced-init-list)?
Init parse_init(Sema *sema, Parser *parser) {
    bool is_copy = parser_accept(parser, TOK_ASSIGN);
    if (!is_copy && parser->kind != TOK_LPAREN && parser->kind != TOK_LBRACE)
        return (Init){.style = INIT_DEFAULT, .pos = parser_token(parser)->pos};
    const SynExpr *syntax =
        is_copy ? parse_initializer_clause(parser) : parse_direct_initializer(parser);
    if (parser->failed) return init_of(sema, INIT_COPY, sema->error);
    return is_copy ? init_of(sema, INIT_COPY, check_expr(sema, syntax))
                   : check_direct_init(sema, syntax);
}

static Expr *repeat(Sema *sema, Type *array, Expr *element, Pos pos) {
    if (is_error(element)) return element;
    if (element->kind == EXPR_ZERO || element->kind == EXPR_UNINITIALIZED)
        return new_expr(sema, element->kind, array, PRVALUE, pos);
    Expr *aggregate = new_aggregate(sema, array, (ExprList){0}, pos);
    aggregate->aggregate.filler = element;
    return aggregate;
}

Expr *default_initialize(Sema *sema, Type *type, Class *derived, Pos pos) {
    if (type->kind == TYPE_ARRAY)
        return repeat(sema, type, default_initialize(sema, type->target, NULL, pos), pos);
    if (type->kind == TYPE_CLASS)
        return construct(sema, type,
                         &(Init){.style = INIT_DEFAULT, .pos = pos, .derived = derived});
    return new_expr(sema, EXPR_UNINITIALIZED, type->unqualified, PRVALUE, pos);
}

Expr *value_initialize(Sema *sema, Type *type, Class *derived, Pos pos) {
    if (type->kind == TYPE_ARRAY)
        return repeat(sema, type, value_initialize(sema, type->target, NULL, pos), pos);
    if (type->kind == TYPE_CLASS)
        return construct(sema, type, &(Init){.style = INIT_DIRECT, .pos = pos, .derived = derived});
    if (!type_is_scalar(type))
        return ERROR_AT(sema, pos, "'%s' needs a value to be initialised from",
                        show_type(sema, type));
    if (type_is_integer_or_enum(type)) return integer_expr(sema, type->unqualified, 0, pos);
    if (type_is_real(type)) return real_expr(sema, type->unqualified, 0, pos);
    return new_expr(sema, EXPR_ZERO, type->unqualified, PRVALUE, pos);
}

static Expr *initialize_array(Sema *sema, Type *type, Expr *value) {
    if (is_string_for(type, value)) return initialize_from_string(sema, type, value);
    return ERROR_AT(sema, value->pos, "the array '%s' must be initialised from braces",
                    show_type(sema, type));
}

Expr *initialize(Sema *sema, Type *type, const Init *init) {
    if (type_is_error(type) || any_error(init->values, init->count)) return sema->error;
    if (init->style == INIT_DEFAULT)
        return default_initialize(sema, type, init->derived, init->pos);
    if (!init->count) return value_initialize(sema, type, init->derived, init->pos);
    Expr *value = init->values[0];
    bool is_class = type->kind == TYPE_CLASS;
    if (is_class && init->style == INIT_DIRECT) return construct(sema, type, init);
    if (type->kind == TYPE_VECTOR && init->count > 1)
        return build_vector(sema, type, init->values, init->count, false, init->pos);
    if (init->count > 1)
        return ERROR_AT(sema, init->pos, "'%s' is initialised from one value, not %u",
                        show_type(sema, type), init->count);
    if (value->kind == EXPR_BRACES) return list_initialize(sema, type, init);
    if (type_is_reference(type))
        return bind_reference(sema, type, value, init->style == INIT_DIRECT);
    if (type->kind == TYPE_ARRAY) return initialize_array(sema, type, value);
    if (!is_class)
        return convert_scalar(sema, value, type->unqualified, init->style == INIT_DIRECT);
    return is_reference_related(sema, type, value->type) ? construct(sema, type, init)
                                                         : convert_to_class(sema, type, value);
}

Expr *copy_initialize(Sema *sema, Type *type, Expr *value) {
    return initialize(sema, type,
                      &(Init){.style = INIT_COPY, .pos = value->pos, .values = &value, .count = 1});
}

Expr *direct_initialize(Sema *sema, Type *type, Expr *value) {
    return initialize(
        sema, type, &(Init){.style = INIT_DIRECT, .pos = value->pos, .values = &value, .count = 1});
}

static Expr *scoped_expr(Sema *sema, ExprKind kind, Type *type, Variable *variable, Expr *body) {
    Expr *expr = new_expr(sema, kind, type, PRVALUE, body->pos);
    expr->scoped.variable = variable;
    expr->scoped.body = body;
    return expr;
}

static Expr *copy_array(Sema *sema, Type *type, Expr *source) {
    Pos pos = source->pos;
    Variable *array =
        hidden_variable(sema, "source", type_reference(sema->types, source->type), pos);
    Variable *index = hidden_variable(sema, "index", basic_type(sema, TYPE_ULONG), pos);
    array->initializer = source;
    Expr *element = element_expr(sema, variable_expr(sema, array, pos),
                                 to_prvalue(sema, variable_expr(sema, index, pos)));
    Expr *copy = copy_memberwise(sema, type->target,
                                 source->category == XVALUE ? as_xvalue(sema, element) : element);
    if (is_error(copy)) return copy;
    if (copy->kind == EXPR_LOAD)
        return unary_expr(sema, EXPR_LOAD, type->unqualified, PRVALUE, source);
    return scoped_expr(sema, EXPR_LET, type, array,
                       scoped_expr(sema, EXPR_ARRAY_LOOP, type, index, copy));
}

Expr *copy_memberwise(Sema *sema, Type *type, Expr *source) {
    if (is_error(source)) return source;
    if (type->kind == TYPE_ARRAY) return copy_array(sema, type, source);
    if (type->kind == TYPE_RVALUE_REFERENCE && source->kind == EXPR_FIELD &&
        source->member.object->category == XVALUE)
        source = as_xvalue(sema, source);
    return direct_initialize(sema, type, source);
}

// `auto x = {a, b}` is an initializer_list of the one type that the elements have.
static Type *deduce_from_list(Sema *sema, Type *declared, Expr *braces) {
    Type *plain = placeholder_type(sema, PATTERN_AUTO, NULL);
    Type *element = NULL;
    for (uint32_t i = 0; i < braces->aggregate.count; i++) {
        if (braces->aggregate.elements[i]->kind == EXPR_BRACES) continue;
        Type *each = deduce_placeholder(sema, plain, braces->aggregate.elements[i], braces->pos);
        if (type_is_error(each)) return each;
        if (element && each != element)
            return TYPE_ERROR_AT(sema, braces->pos, "the elements of this list differ in type");
        element = each;
    }
    if (!element) return TYPE_ERROR_AT(sema, braces->pos, "no type can be deduced from this list");
    Expr list = typed_operand(initializer_list_of(sema, element, braces->pos), braces->pos);
    return deduce_placeholder(sema, declared, &list, braces->pos);
}

Type *deduce_declared_type(Sema *sema, Type *declared, const Init *init) {
    const Pattern *placeholder = find_placeholder(declared);
    if (!placeholder) return declared;
    if (any_error(init->values, init->count)) return error_type(sema);
    if (placeholder->kind == PATTERN_DEDUCED_CLASS)
        return type_qualified(sema->types, deduce_class(sema, placeholder->template, init),
                              declared->qualifiers);
    Expr *value = init->count == 1 ? init->values[0] : NULL;
    if (value && init->style == INIT_DIRECT_LIST)
        value = value->aggregate.count == 1 ? value->aggregate.elements[0] : NULL;
    if (!value)
        return TYPE_ERROR_AT(sema, init->pos, "'auto' needs exactly one value to be deduced from");
    if (value->kind == EXPR_BRACES && init->style == INIT_COPY)
        return deduce_from_list(sema, declared, value);
    return deduce_placeholder(sema, declared, value, init->pos);
}
