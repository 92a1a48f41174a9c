// Evaluates the expression of #if and #elif ([cpp.cond]), in 64 bits.
#include "base/diagnostics.h"
#include "lex/literal.h"
#include "lex/precedence.h"
#include "lex/preprocessor/preprocessor.h"

typedef struct Value {
    uint64_t bits;
    bool is_unsigned;
} Value;

typedef struct Evaluator {
    Preprocessor *preprocessor;
    Token token;
    uint32_t depth;
    uint32_t unevaluated; // how many enclosing operands short-circuiting passes over
    bool has_failed;
} Evaluator;

static Value parse_expression(Evaluator *evaluator, Precedence lowest);

static Value truth(bool holds) {
    return (Value){.bits = holds};
}

static bool is_negative(Value value) {
    return !value.is_unsigned && (int64_t)value.bits < 0;
}

// After a failure the expression seems to end, so that parsing unwinds with no more messages.
static Value give_up(Evaluator *evaluator) {
    evaluator->has_failed = true;
    evaluator->token.kind = TOK_END;
    return truth(false);
}

static Value fail(Evaluator *evaluator, Pos pos, const char *message) {
    if (!evaluator->has_failed)
        diag_error(evaluator->preprocessor->context, pos, "%s in #if", message);
    return give_up(evaluator);
}

// Keywords are names like any other here, but for true, false and the alternative tokens.
static void advance(Evaluator *evaluator) {
    if (evaluator->has_failed) return;
    Preprocessor *preprocessor = evaluator->preprocessor;
    Token token = read_expanded(preprocessor);
    if (token.kind == TOK_NAME) {
        uint8_t kind =
            keyword_kind(&preprocessor->keywords, token.name, token_dialect(preprocessor, &token));
        if (kind <= TOK_HASH_HASH || kind == KW_TRUE) token.kind = kind;
    }
    evaluator->token = token;
}

static void expect(Evaluator *evaluator, TokenKind kind, const char *message) {
    if (evaluator->token.kind != kind) fail(evaluator, evaluator->token.pos, message);
    advance(evaluator);
}

// defined name | defined ( name )
static Value parse_defined(Evaluator *evaluator) {
    Preprocessor *preprocessor = evaluator->preprocessor;
    Token name = read_unexpanded(preprocessor);
    bool has_parentheses = name.kind == TOK_LPAREN;
    if (has_parentheses) name = read_unexpanded(preprocessor);
    if (name.kind != TOK_NAME)
        return fail(evaluator, name.pos, "expected a macro name after 'defined'");
    advance(evaluator);
    if (has_parentheses) expect(evaluator, TOK_RPAREN, "expected ')' after 'defined'");
    return truth(find_macro(preprocessor, name.name) != NULL);
}

static Value parse_literal(Evaluator *evaluator) {
    Context *context = evaluator->preprocessor->context;
    Token token = evaluator->token;
    Value value;
    Name user_suffix;
    if (token.kind == TOK_NUMBER) {
        NumberLiteral number;
        if (!literal_number(context, &token, &number)) return give_up(evaluator);
        if (number.is_real) return fail(evaluator, token.pos, "floating-point literal");
        value = (Value){number.integer, number.is_unsigned || number.integer > INT64_MAX};
        user_suffix = number.user_suffix;
    } else {
        CharacterLiteral character;
        if (!literal_character(context, &token, &character)) return give_up(evaluator);
        bool is_unsigned =
            character.encoding == ENCODING_UTF16 || character.encoding == ENCODING_UTF32;
        value = (Value){(uint64_t)character.value, is_unsigned};
        user_suffix = character.user_suffix;
    }
    if (user_suffix) return fail(evaluator, token.pos, "user-defined literal");
    advance(evaluator);
    return value;
}

static Value parse_name(Evaluator *evaluator) {
    Context *context = evaluator->preprocessor->context;
    Token name = evaluator->token;
    if (name.name == NAME_PP_DEFINED) return parse_defined(evaluator);
    advance(evaluator);
    if (evaluator->token.kind != TOK_LPAREN) return truth(name.kind == KW_TRUE);
    return fail(evaluator, name.pos,
                arena_printf(&context->arena, "call of '%s', which is not a macro,",
                             name_text(context, name.name)));
}

// unary: literal | name | ( expression ) | [+ - ~ !] unary
static Value parse_unary(Evaluator *evaluator) {
    int kind = evaluator->token.kind;
    if (kind == TOK_NUMBER || kind == TOK_CHARACTER) return parse_literal(evaluator);
    if (kind == TOK_NAME || kind == KW_TRUE) return parse_name(evaluator);
    if (kind != TOK_LPAREN && kind != TOK_PLUS && kind != TOK_MINUS && kind != TOK_TILDE &&
        kind != TOK_NOT)
        return fail(evaluator, evaluator->token.pos, "expected an integer value");
    advance(evaluator);
    Value value = parse_expression(evaluator, kind == TOK_LPAREN ? COMMA : UNARY);
    if (kind == TOK_LPAREN) expect(evaluator, TOK_RPAREN, "expected ')'");
    if (kind == TOK_MINUS) value.bits = -value.bits;
    if (kind == TOK_TILDE) value.bits = ~value.bits;
    return kind == TOK_NOT ? truth(!value.bits) : value;
}

// A negative count shifts the other way, as in GCC.
static Value shift(Value value, Value count, bool is_left) {
    enum { WIDTH = 64 };
    uint64_t distance = is_negative(count) ? -count.bits : count.bits;
    uint64_t sign = is_negative(value) ? UINT64_MAX : 0;
    if (is_left != is_negative(count))
        value.bits = distance < WIDTH ? value.bits << distance : 0;
    else
        value.bits = distance < WIDTH ? ((value.bits ^ sign) >> distance) ^ sign : sign;
    return value;
}

// Works on magnitudes, which cannot overflow.
static Value divide(Evaluator *evaluator, Token operation, Value left, Value right) {
    if (!right.bits)
        return evaluator->unevaluated ? left : fail(evaluator, operation.pos, "division by zero");
    uint64_t dividend = is_negative(left) ? -left.bits : left.bits;
    uint64_t divisor = is_negative(right) ? -right.bits : right.bits;
    bool is_quotient = operation.kind == TOK_SLASH;
    uint64_t magnitude = is_quotient ? dividend / divisor : dividend % divisor;
    bool negates = is_negative(left) != (is_quotient && is_negative(right));
    return (Value){negates ? -magnitude : magnitude, left.is_unsigned};
}

static bool is_less(Value first, Value second) {
    return first.is_unsigned ? first.bits < second.bits
                             : (int64_t)first.bits < (int64_t)second.bits;
}

static Value apply(Evaluator *evaluator, Token operation, Value left, Value right) {
    if (operation.kind == TOK_COMMA) return right;
    if (precedences[operation.kind] == SHIFT) return shift(left, right, operation.kind == TOK_SHL);
    bool is_unsigned = left.is_unsigned || right.is_unsigned;
    left.is_unsigned = right.is_unsigned = is_unsigned;
    switch (operation.kind) {
    case TOK_OR: return truth(left.bits || right.bits);
    case TOK_AND: return truth(left.bits && right.bits);
    case TOK_EQ: return truth(left.bits == right.bits);
    case TOK_NE: return truth(left.bits != right.bits);
    case TOK_LT: return truth(is_less(left, right));
    case TOK_GT: return truth(is_less(right, left));
    case TOK_LE: return truth(!is_less(right, left));
    case TOK_GE: return truth(!is_less(left, right));
    case TOK_PIPE: return (Value){left.bits | right.bits, is_unsigned};
    case TOK_CARET: return (Value){left.bits ^ right.bits, is_unsigned};
    case TOK_AMP: return (Value){left.bits & right.bits, is_unsigned};
    case TOK_PLUS: return (Value){left.bits + right.bits, is_unsigned};
    case TOK_MINUS: return (Value){left.bits - right.bits, is_unsigned};
    case TOK_STAR: return (Value){left.bits * right.bits, is_unsigned};
    default: return divide(evaluator, operation, left, right);
    }
}

static Value parse_operand(Evaluator *evaluator, Precedence lowest, bool is_passed_over) {
    evaluator->unevaluated += is_passed_over;
    Value value = parse_expression(evaluator, lowest);
    evaluator->unevaluated -= is_passed_over;
    return value;
}

// ? expression : conditional
static Value parse_choice(Evaluator *evaluator, bool condition) {
    Value first = parse_operand(evaluator, COMMA, !condition);
    expect(evaluator, TOK_COLON, "expected ':'");
    Value second = parse_operand(evaluator, CONDITIONAL, condition);
    return (Value){condition ? first.bits : second.bits, first.is_unsigned || second.is_unsigned};
}

static Value parse_expression(Evaluator *evaluator, Precedence lowest) {
    if (++evaluator->depth > MAX_NESTING)
        diag_fatal(evaluator->preprocessor->context, evaluator->token.pos,
                   "the expression of #if is nested deeper than the limit of %d", MAX_NESTING);
    Value left = parse_unary(evaluator);
    while (precedences[evaluator->token.kind] >= lowest &&
           precedences[evaluator->token.kind] != POINTER_TO_MEMBER) {
        Token operation = evaluator->token;
        advance(evaluator);
        if (operation.kind == TOK_QUESTION) {
            left = parse_choice(evaluator, left.bits != 0);
            continue;
        }
        bool is_decided = operation.kind == (left.bits ? TOK_OR : TOK_AND);
        Value right = parse_operand(evaluator, precedences[operation.kind] + 1, is_decided);
        left = apply(evaluator, operation, left, right);
    }
    evaluator->depth--;
    return left;
}

bool evaluate_if_directive(Preprocessor *preprocessor) {
    Evaluator evaluator = {.preprocessor = preprocessor};
    advance(&evaluator);
    Value value = parse_expression(&evaluator, COMMA);
    expect(&evaluator, TOK_END, "expected an operator");
    return value.bits && !evaluator.has_failed;
}
