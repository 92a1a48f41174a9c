// A pull parser. Each declaration can change how the next one reads, so sema walks the block
// structure of a program itself and asks for one piece at a time.
//
// After a syntax error the parser is `failed` and sees only TOK_END, so every loop ends and the
// caller tests once. What it returns then is unusable but never NULL where a tree is expected.
#ifndef CLF_PARSE_PARSER_H
#define CLF_PARSE_PARSER_H

#include "parse/syntax.h"

enum { MAX_NESTING = 1000, MAX_OPERATOR_CHAIN = 10000 };

typedef enum NameClass {
    MEANS_NOTHING,
    MEANS_VALUE, // also what depends on a template parameter
    MEANS_VALUE_TEMPLATE,
    MEANS_TYPE,
    MEANS_TYPE_TEMPLATE
} NameClass;

// All that the parser needs to know of meanings.
typedef struct Oracle {
    void *self;
    // Ignores the name's own template arguments. `within` is the qualifier of the declarator being
    // parsed, or NULL.
    NameClass (*classify)(void *self, const SynName *name, const SynName *within);
    bool (*is_member_template)(void *self, const SynExpr *object, TokenKind op, Name member);
} Oracle;

typedef struct ParserMark {
    TokenIndex at;
    TokenKind kind; // of the token at `at`; TOK_GT after the first half of a `>>`
    bool failed;
} ParserMark;

typedef struct Parser {
    Context *context;
    const TokenList *list;
    const Oracle *oracle;
    TokenIndex at;
    TokenKind kind;
    bool failed;
    bool angle_closes; // `>` ends a template argument here
    uint32_t tentative;
    uint32_t depth;
    Name class_name; // of the class whose members are being read
    const SynName *within;
    // The name last read in an expression. Without it, nested templates take exponential time.
    struct {
        SynName *name;
        TokenIndex first;
        ParserMark end;
    } memo;
} Parser;

// The cursor.

Parser parser_at(Context *context, const TokenList *list, const Oracle *oracle, TokenIndex at);
void parser_fail(Parser *parser, const char *format, ...) PRINTF_LIKE(2, 3);
void parser_fail_expecting(Parser *parser, const char *expected);
bool parser_expect(Parser *parser, TokenKind kind);
Name parser_expect_name(Parser *parser);

// Bracket a nested construct. Too deep a nest ends the translation.
void parser_descend(Parser *parser);
void parser_ascend(Parser *parser);

static inline const Token *parser_token(const Parser *parser) {
    return &parser->list->tokens[parser->at];
}

static inline void parser_seek(Parser *parser, TokenIndex at) {
    if (parser->failed) return;
    parser->at = at;
    parser->kind = parser->list->tokens[at].kind;
}

// Returns the index of the token that it passes.
static inline TokenIndex parser_advance(Parser *parser) {
    TokenIndex passed = parser->at;
    if (parser->kind != TOK_END) parser_seek(parser, passed + 1);
    return passed;
}

static inline bool parser_accept(Parser *parser, TokenKind kind) {
    if (parser->kind != kind) return false;
    parser_advance(parser);
    return true;
}

static inline TokenKind parser_peek(const Parser *parser, uint32_t ahead) {
    uint32_t at = parser->at + ahead;
    return at < parser->list->count ? parser->list->tokens[at].kind : TOK_END;
}

// Skipping, by brackets and punctuation alone.

TokenIndex skip_brackets(Parser *parser, TokenKind opening); // returns the opening one's index
TokenIndex skip_initializer(Parser *parser); // to a `,`, `;` or `)`; returns where it began
void skip_function_body(Parser *parser);     // with constructor initializers and handlers
void skip_declaration(Parser *parser);
void skip_statement(Parser *parser);
bool colon_precedes_semicolon(const Parser *parser); // in the head of a `for`
bool semicolon_follows(const Parser *parser);        // in the head of an `if` or `switch`

// Clears the failure, and moves past the declaration or statement that began at `first`.
void parser_recover(Parser *parser, TokenIndex first, void (*skip)(Parser *));

// Names.

SynName *parse_type_name(Parser *parser); // where `<` can only open template arguments

// Declarations.

typedef enum DeclaratorForm {
    DECLARATOR_NAMED,    // a parenthesis after it may open an initializer
    DECLARATOR_MEMBER,   // named, and a parenthesis opens parameters
    DECLARATOR_OPTIONAL, // of a parameter
    DECLARATOR_ABSTRACT,
    DECLARATOR_UP_TO_NAME // stops after the name
} DeclaratorForm;

bool starts_declaration(Parser *parser); // at a statement
bool starts_condition_declaration(Parser *parser);
bool starts_structured_binding(const Parser *parser); // after the specifiers
SynAttribute *parse_attributes(Parser *parser, SynAttribute *earlier);
SynSpecifiers parse_specifiers(Parser *parser);
SynDeclarator parse_declarator(Parser *parser, DeclaratorForm form);
SynType *parse_type(Parser *parser);
SynType *parse_defining_type(Parser *parser);
SynArgument *parse_type_or_expression(Parser *parser);
SynTemplateParameter *parse_template_parameter(Parser *parser);
bool parse_closing_angle(Parser *parser);

// Expressions.

SynExpr *parse_expression(Parser *parser);
SynExpr *parse_constant_expression(Parser *parser);
SynExpr *parse_initializer_clause(Parser *parser); // an assignment expression, or braces
SynExpr *parse_expression_or_braces(Parser *parser);
SynExpr *parse_direct_initializer(Parser *parser); // SYN_LIST or SYN_BRACES

#endif
