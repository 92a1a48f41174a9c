// Literals, the user-defined ones included.
#include "base/real.h"
#include "lex/literal.h"
#include "sema/internal.h"

static Name literal_operator(Sema *sema, Name suffix) {
    return name_of(sema->context,
                   arena_printf(sema->arena, "operator\"\"%s", spelling(sema, suffix)));
}

static Expr *call_literal_operator(Sema *sema, Name suffix, Expr **values, uint32_t count,
                                   TokenIndex token) {
    return call_by_name(sema, literal_operator(sema, suffix), NULL,
                        (ExprList){values, count, count}, token, false);
}

// [lex.ext]: the operator for the value if there is one, else that for the spelling.
static Expr *check_user_number(Sema *sema, const NumberLiteral *number, TokenIndex token) {
    Pos pos = pos_of(sema, token);
    Name name = literal_operator(sema, number->user_suffix);
    Expr *cooked =
        number->is_real
            ? real_expr(sema, basic_type(sema, TYPE_LONG_DOUBLE), number->real, pos)
            : integer_expr(sema, basic_type(sema, TYPE_ULONG_LONG), number->integer, pos);
    bool has_template = false;
    for (const Binding *each = lookup_unqualified(sema, name, token, LOOKUP_ANY).first; each;
         each = each->next) {
        const Type *type = each->decl->type;
        has_template |= each->decl->kind == DECL_TEMPLATE;
        if (each->decl->kind == DECL_FUNCTION && type->parameter_count == 1 &&
            type->parameters[0] == cooked->type)
            return call_literal_operator(sema, number->user_suffix, &cooked, 1, token);
    }
    const char *digits = spelling(sema, number->digits);
    Expr *raw = string_expr(sema, digits, pos);
    if (!has_template) return call_literal_operator(sema, number->user_suffix, &raw, 1, token);
    Arguments *characters = NEW(sema, Arguments);
    for (; *digits; digits++)
        PUSH(sema, *characters,
             (Argument){.kind = ARGUMENT_VALUE,
                        .type = basic_type(sema, TYPE_CHAR),
                        .integer = (uint8_t)*digits});
    return call_by_name(sema, name, characters, (ExprList){0}, token, false);
}

// [lex.icon]: the first type that holds the value. Only a decimal one stays signed.
static Type *integer_type(Sema *sema, const NumberLiteral *number) {
    TypeKind first = number->long_count == 2 ? TYPE_LONG_LONG
                     : number->long_count    ? TYPE_LONG
                                             : TYPE_INT;
    for (TypeKind kind = first; kind < TYPE_ULONG_LONG; kind++) {
        Type *type = basic_type(sema, kind);
        bool is_allowed = type_is_signed(type)
                              ? !number->is_unsigned && (int64_t)number->integer >= 0
                              : number->is_unsigned || !number->is_decimal;
        if (is_allowed && type_wrap_integer(type, number->integer) == number->integer) return type;
    }
    return basic_type(sema, TYPE_ULONG_LONG);
}

static Expr *check_number(Sema *sema, TokenIndex at) {
    const Token *token = &sema->tokens->tokens[at];
    NumberLiteral number;
    if (!literal_number(sema->context, token, &number)) return fail_silently(sema);
    if (number.user_suffix && number.is_real && token->dialect != DIALECT_CPP &&
        strcmp(spelling(sema, number.user_suffix), "h") == 0)
        return real_expr(sema, basic_type(sema, TYPE_HALF), real_round_to_half(number.real),
                         token->pos);
    if (number.user_suffix) return check_user_number(sema, &number, at);
    if (number.is_real) {
        TypeKind kind = number.is_float     ? TYPE_FLOAT
                        : number.long_count ? TYPE_LONG_DOUBLE
                                            : TYPE_DOUBLE;
        return real_expr(sema, basic_type(sema, kind), number.real, token->pos);
    }
    Expr *expr = integer_expr(sema, integer_type(sema, &number), number.integer, token->pos);
    if (!number.integer) expr->flags |= EXPR_IS_NULL_CONSTANT;
    return expr;
}

static Type *unit_type(const Sema *sema, Encoding encoding) {
    static const TypeKind kinds[] = {[ENCODING_PLAIN] = TYPE_CHAR,
                                     [ENCODING_UTF16] = TYPE_CHAR16,
                                     [ENCODING_UTF32] = TYPE_CHAR32,
                                     [ENCODING_WIDE] = TYPE_WCHAR};
    return basic_type(sema, kinds[encoding]);
}

static Expr *check_character(Sema *sema, TokenIndex at) {
    const Token *token = &sema->tokens->tokens[at];
    CharacterLiteral character;
    if (!literal_character(sema->context, token, &character)) return fail_silently(sema);
    bool is_int = character.is_multicharacter || token->dialect == DIALECT_CL;
    Type *type = is_int ? basic_type(sema, TYPE_INT) : unit_type(sema, character.encoding);
    Expr *expr =
        integer_expr(sema, type, type_wrap_integer(type, (uint64_t)character.value), token->pos);
    return character.user_suffix ? call_literal_operator(sema, character.user_suffix, &expr, 1, at)
                                 : expr;
}

static Expr *check_string(Sema *sema, const SynExpr *syntax) {
    const Token *token = &sema->tokens->tokens[syntax->token];
    StringLiteral string;
    if (!literal_string(sema->context, token, syntax->count, &string)) return fail_silently(sema);
    Type *unit = type_qualified(sema->types, unit_type(sema, string.encoding), QUAL_CONST);
    uint64_t length = string.size / type_size(unit);
    Expr *expr =
        new_expr(sema, EXPR_STRING, type_array(sema->types, unit, length), LVALUE, token->pos);
    expr->string.bytes = string.bytes;
    expr->string.size = string.size;
    if (!string.user_suffix) return expr;
    Expr *values[] = {expr, size_expr(sema, length - 1, token->pos)};
    return call_literal_operator(sema, string.user_suffix, values, COUNT_OF(values), syntax->token);
}

Expr *check_literal(Sema *sema, const SynExpr *syntax) {
    Pos pos = pos_of(sema, syntax->token);
    switch (syntax->op) {
    case TOK_NUMBER: return check_number(sema, syntax->token);
    case TOK_CHARACTER: return check_character(sema, syntax->token);
    case TOK_STRING: return check_string(sema, syntax);
    case KW_THIS: return use_this(sema, pos);
    case KW_NULLPTR: return new_expr(sema, EXPR_ZERO, basic_type(sema, TYPE_NULLPTR), PRVALUE, pos);
    default: return bool_expr(sema, syntax->op == KW_TRUE, pos);
    }
}
