// Range-based for, as the loop that the standard rewrites it into ([stmt.ranged]).
#include "sema/internal.h"

static Expr *declare_hidden(Sema *sema, const char *hint, Type *type, Expr *value) {
    Variable *variable = hidden_variable(sema, hint, type, value->pos);
    Init init = init_of(sema, INIT_COPY, value);
    initialize_variable(sema, variable, &init);
    append_declaration(sema, variable);
    return variable_expr(sema, variable, value->pos);
}

static Expr *range_bound(Sema *sema, Expr *range, Name name, TokenIndex token) {
    Type *type = range->type;
    if (type->kind == TYPE_ARRAY)
        return name == NAME_BEGIN
                   ? range
                   : builtin_binary(sema, TOK_PLUS, range,
                                    size_expr(sema, type->length, range->pos), range->pos);
    if (type->kind == TYPE_CLASS && lookup_member(sema, type->record, NAME_BEGIN, token).first &&
        lookup_member(sema, type->record, NAME_END, token).first)
        return call_with(sema, member_named(sema, range, &(SynName){.name = name, .token = token}),
                         (ExprList){0}, token);
    ScopeList scopes = associated_scopes(sema, &range, 1);
    VEC_EACH (i, scopes)
        if (scope_find(scopes.items[i], name))
            return call_by_name(sema, name, NULL, (ExprList){&range, 1, 1}, token, true);
    if (type->kind == TYPE_CLASS && type->record->decl.is_invalid) return fail_silently(sema);
    return ERROR_AT(sema, range->pos, "'%s' is not a range: it has no begin and end",
                    show_type(sema, type));
}

// Declares the range and its two ends, and returns the current element.
static Expr *begin_range(Sema *sema, Expr *value, Stmt **loop, TokenIndex token) {
    Type *deduced = placeholder_type(sema, PATTERN_AUTO, NULL);
    Expr *range = declare_hidden(sema, "range", type_rvalue_reference(sema->types, deduced), value);
    bool is_valid = require_complete(sema, range->type, value->pos, "the range");
    Expr *current =
        declare_hidden(sema, "current", deduced,
                       is_valid ? range_bound(sema, range, NAME_BEGIN, token) : sema->error);
    Expr *end =
        declare_hidden(sema, "end", deduced,
                       is_error(current) ? current : range_bound(sema, range, NAME_END, token));
    *loop = append_loop(sema, token);
    (*loop)->loop.condition = to_condition(sema, build_binary(sema, TOK_NE, current, end, token));
    (*loop)->loop.step = discard(sema, build_prefix(sema, TOK_INCREMENT, current, token));
    return build_prefix(sema, TOK_STAR, current, token);
}

// decl-specifier-seq (declarator | ref-qualifier? [ identifier-list ]) : expr-or-braces ) statement
void check_range_for(Sema *sema, Parser *parser, TokenIndex token) {
    BindingSyntax declaration = {.type.specifiers = parse_specifiers(parser)};
    if (starts_structured_binding(parser))
        declaration = parse_binding_names(sema, parser, &declaration.type.specifiers);
    else
        declaration.type.declarator = parse_declarator(parser, DECLARATOR_NAMED);
    parser_expect(parser, TOK_COLON);
    const SynExpr *range = parse_expression_or_braces(parser);
    if (!parser_expect(parser, TOK_RPAREN)) return;
    Stmt *loop = NULL;
    Init init = init_of(sema, INIT_COPY, begin_range(sema, check_expr(sema, range), &loop, token));
    Block block = open_block(sema, loop->pos);
    if (declaration.names) {
        declare_bindings(sema, &declaration, &init);
    } else {
        Variable *variable =
            declare_local(sema, &declaration.type, resolve_type(sema, &declaration.type));
        initialize_variable(sema, variable, &init);
        append_declaration(sema, variable);
    }
    Stmt *body = check_loop_body(sema, parser);
    *sema->frame.body->tail = body->first;
    loop->loop.body = close_block(sema, &block);
}
