// Tokens as the parser receives them: the whole program, preprocessed, in one array.
#ifndef CLF_LEX_TOKEN_H
#define CLF_LEX_TOKEN_H

#include "base/context.h"

// clang-format off
#define PUNCTUATORS(X) \
    X(LPAREN, "(") X(RPAREN, ")") X(LBRACKET, "[") X(RBRACKET, "]") X(LBRACE, "{") X(RBRACE, "}") \
    X(SEMICOLON, ";") X(COLON, ":") X(SCOPE, "::") X(COMMA, ",") X(QUESTION, "?") \
    X(DOT, ".") X(DOT_STAR, ".*") X(ARROW, "->") X(ARROW_STAR, "->*") X(ELLIPSIS, "...") \
    X(PLUS, "+") X(MINUS, "-") X(STAR, "*") X(SLASH, "/") X(PERCENT, "%") \
    X(AMP, "&") X(PIPE, "|") X(CARET, "^") X(SHL, "<<") X(SHR, ">>") \
    X(PLUS_ASSIGN, "+=") X(MINUS_ASSIGN, "-=") X(STAR_ASSIGN, "*=") X(SLASH_ASSIGN, "/=") \
    X(PERCENT_ASSIGN, "%=") X(AMP_ASSIGN, "&=") X(PIPE_ASSIGN, "|=") X(CARET_ASSIGN, "^=") \
    X(SHL_ASSIGN, "<<=") X(SHR_ASSIGN, ">>=") X(ASSIGN, "=") \
    X(EQ, "==") X(NE, "!=") X(LT, "<") X(GT, ">") X(LE, "<=") X(GE, ">=") \
    X(AND, "&&") X(OR, "||") X(NOT, "!") X(TILDE, "~") X(INCREMENT, "++") X(DECREMENT, "--") \
    X(HASH, "#") X(HASH_HASH, "##")

// The main spelling of each. Others (`__inline__`, `kernel`, `_Bool`) give the same kind.
#define KEYWORDS(X) \
    X(ALIGNAS, "alignas") X(ALIGNOF, "alignof") X(ASM, "asm") X(ATTRIBUTE, "__attribute__") \
    X(AUTO, "auto") X(BOOL, "bool") X(BREAK, "break") X(CASE, "case") X(CATCH, "catch") \
    X(CHAR, "char") X(CHAR16, "char16_t") X(CHAR32, "char32_t") X(CLASS, "class") \
    X(CONST, "const") X(CONSTEXPR, "constexpr") X(CONST_CAST, "const_cast") \
    X(CONTINUE, "continue") X(DECLTYPE, "decltype") X(DEFAULT, "default") X(DELETE, "delete") \
    X(DO, "do") X(DOUBLE, "double") X(DYNAMIC_CAST, "dynamic_cast") X(ELSE, "else") \
    X(ENUM, "enum") X(EXPLICIT, "explicit") X(EXTERN, "extern") X(FALSE, "false") \
    X(FLOAT, "float") X(FOR, "for") X(FRIEND, "friend") X(GOTO, "goto") X(IF, "if") \
    X(INLINE, "inline") X(INT, "int") X(LONG, "long") X(MUTABLE, "mutable") \
    X(NAMESPACE, "namespace") X(NEW, "new") X(NOEXCEPT, "noexcept") X(NULLPTR, "nullptr") \
    X(OPERATOR, "operator") X(PRIVATE, "private") X(PROTECTED, "protected") X(PUBLIC, "public") \
    X(REGISTER, "register") X(REINTERPRET_CAST, "reinterpret_cast") X(RESTRICT, "__restrict") \
    X(RETURN, "return") X(SHORT, "short") X(SIGNED, "signed") X(SIZEOF, "sizeof") \
    X(STATIC, "static") X(STATIC_ASSERT, "static_assert") X(STATIC_CAST, "static_cast") \
    X(STRUCT, "struct") X(SWITCH, "switch") X(TEMPLATE, "template") X(THIS, "this") \
    X(THREAD_LOCAL, "thread_local") X(THROW, "throw") X(TRUE, "true") X(TRY, "try") \
    X(TYPEDEF, "typedef") X(TYPEID, "typeid") X(TYPENAME, "typename") X(TYPEOF, "__typeof__") \
    X(UNION, "union") X(UNSIGNED, "unsigned") X(USING, "using") X(VIRTUAL, "virtual") \
    X(VOID, "void") X(VOLATILE, "volatile") X(WCHAR, "wchar_t") X(WHILE, "while") \
    X(KERNEL, "__kernel") X(GLOBAL_SPACE, "__global") X(LOCAL_SPACE, "__local") \
    X(CONSTANT_SPACE, "__constant") X(PRIVATE_SPACE, "__private") X(GENERIC_SPACE, "__generic") \
    X(READ_ONLY, "__read_only") X(WRITE_ONLY, "__write_only")

typedef enum TokenKind {
    TOK_END,
    TOK_NAME,
    TOK_NUMBER,
    TOK_CHARACTER,
    TOK_STRING,
#define X(id, spelling) TOK_##id,
    PUNCTUATORS(X)
#undef X
#define X(id, spelling) KW_##id,
    KEYWORDS(X)
#undef X
    TOKEN_KIND_COUNT
} TokenKind;
// clang-format on

static inline bool is_opening_bracket(int kind) {
    return kind == TOK_LPAREN || kind == TOK_LBRACKET || kind == TOK_LBRACE;
}

static inline bool is_closing_bracket(int kind) {
    return kind == TOK_RPAREN || kind == TOK_RBRACKET || kind == TOK_RBRACE;
}

static inline bool is_assignment(TokenKind kind) {
    return kind >= TOK_PLUS_ASSIGN && kind <= TOK_ASSIGN;
}

// The language of the input file that a token was read for.
typedef enum Dialect { DIALECT_CPP, DIALECT_CLCPP, DIALECT_CL } Dialect;

typedef struct Token {
    uint8_t kind;    // TokenKind
    uint8_t dialect; // Dialect
    uint16_t flags;  // the preprocessor's own
    Pos pos;
    union {
        Name name;        // of a name or keyword; the whole spelling of a literal
        uint32_t partner; // of ( ) [ ] { }: the index of the matching bracket
    };
} Token;

_Static_assert(sizeof(Token) == 12, "the token array is the front end's largest");

// From the token at index `first` on, `#pragma pack` limits alignment to `limit`; 0 lifts it.
typedef struct PackChange {
    uint32_t first;
    uint32_t limit;
} PackChange;

// Brackets are balanced, and the last token is TOK_END.
typedef struct TokenList {
    Token *tokens;
    uint32_t count;
    VEC(PackChange) pack_changes;
    Map unroll_counts; // 1 + the index of the token after `#pragma unroll` -> a uint32_t; 0 for
                       // fully
} TokenList;

// The text of a punctuator or keyword, or a description such as "a name".
const char *token_kind_text(TokenKind kind);

#endif
