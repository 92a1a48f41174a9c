// Syntax trees of names, types and expressions. They are immutable: a template's signature is
// checked again and again under different bindings.
//
// What may be read only later, or once for each instance of a template, stays as tokens: bodies of
// functions and classes, default arguments and member initializers.
#ifndef CLF_PARSE_SYNTAX_H
#define CLF_PARSE_SYNTAX_H

#include "lex/token.h"

// Indexes the program's one token array, so it also orders declarations and their uses.
typedef uint32_t TokenIndex;

typedef struct SynExpr SynExpr;
typedef struct SynType SynType;

typedef struct SynArgument {
    SynType *type; // also a template's name; exactly one of `type` and `expr` is set
    SynExpr *expr;
    struct SynArgument *next;
    TokenIndex first, end;
    bool is_expansion;
} SynArgument;

typedef enum SynNameKind {
    SYN_IDENTIFIER,
    SYN_OPERATOR,   // `name` is as operator_name gives it
    SYN_CONVERSION, // operator `type`
    SYN_DESTRUCTOR, // ~`name`
    SYN_DECLTYPE    // decltype(`expr`)
} SynNameKind;

typedef struct SynName {
    struct SynName *qualifier;
    union {
        SynArgument *arguments;
        SynType *type;
        SynExpr *expr;
    };
    Name name;
    TokenIndex token;
    uint8_t kind;
    uint8_t operator_token; // of SYN_OPERATOR
    bool is_global;         // directly after a leading ::
    bool has_arguments;     // followed by <>
} SynName;

typedef struct SynAttribute {
    Name name; // 0 for alignas
    TokenIndex token;
    TokenIndex arguments; // the opening parenthesis, or 0
    struct SynAttribute *next;
} SynAttribute;

// The head of a class or enum, with its body left as tokens.
typedef struct SynTag {
    TokenKind keyword;
    TokenIndex token;
    SynName *name;       // or NULL
    SynType *underlying; // of an enum
    SynAttribute *attributes;
    TokenIndex bases; // the colon, or 0
    TokenIndex body;  // the opening brace, or 0
    bool is_scoped;
    bool is_final;
    bool stands_alone; // as in `struct Name;`
} SynTag;

typedef enum SpecifierFlags {
    SPEC_CONST = 1 << 0,
    SPEC_VOLATILE = 1 << 1,
    SPEC_GLOBAL = 1 << 2,
    SPEC_LOCAL = 1 << 3,
    SPEC_CONSTANT = 1 << 4,
    SPEC_PRIVATE = 1 << 5,
    SPEC_TYPEDEF = 1 << 6,
    SPEC_STATIC = 1 << 7,
    SPEC_EXTERN = 1 << 8,
    SPEC_THREAD_LOCAL = 1 << 9,
    SPEC_MUTABLE = 1 << 10,
    SPEC_INLINE = 1 << 11,
    SPEC_CONSTEXPR = 1 << 12,
    SPEC_VIRTUAL = 1 << 13,
    SPEC_EXPLICIT = 1 << 14,
    SPEC_FRIEND = 1 << 15,
    SPEC_KERNEL = 1 << 16,
    SPEC_SIGNED = 1 << 17,
    SPEC_UNSIGNED = 1 << 18,
    SPEC_SHORT = 1 << 19,
    SPEC_LONG = 1 << 20,
    SPEC_LONG_LONG = 1 << 21,
    SPEC_WRITE_ONLY = 1 << 22,
    SPEC_IGNORED = 1 << 23, // register, restrict, generic and read_only change nothing
    SPEC_QUALIFIERS = (SPEC_TYPEDEF - 1) | SPEC_WRITE_ONLY | SPEC_IGNORED,
    SPEC_STORAGE = SPEC_TYPEDEF | SPEC_STATIC | SPEC_EXTERN | SPEC_MUTABLE,
    SPEC_MODIFIERS = SPEC_SIGNED | SPEC_UNSIGNED | SPEC_SHORT | SPEC_LONG | SPEC_LONG_LONG
} SpecifierFlags;

typedef enum SynTypeKind {
    SYN_NO_TYPE, // of a constructor, destructor, conversion function or deduction guide
    SYN_BASIC,   // `keyword`, with modifiers among the flags
    SYN_NAMED,   // `name`
    SYN_TAG,     // `tag`
    SYN_AUTO,
    SYN_DECLTYPE_AUTO,
    SYN_TYPEOF,         // `operand`
    SYN_UNDERLYING_TYPE // `operand`
} SynTypeKind;

typedef struct SynSpecifiers {
    uint32_t flags;
    TokenIndex token;
    SynTypeKind kind;
    bool says_typename;
    union {
        TokenKind keyword;
        SynName *name;
        SynTag *tag;
        SynArgument *operand;
    };
    SynAttribute *attributes;
} SynSpecifiers;

typedef struct SynParameter SynParameter;

typedef enum SynDerivationKind {
    SYN_POINTER,
    SYN_LVALUE_REFERENCE,
    SYN_RVALUE_REFERENCE,
    SYN_MEMBER_POINTER,
    SYN_ARRAY,
    SYN_FUNCTION
} SynDerivationKind;

// One step from a type to a pointer to it, an array of it, or a function that returns it.
typedef struct SynDerivation {
    uint8_t kind;
    uint8_t ref_qualifier; // TOK_AMP, TOK_AND or 0
    bool is_variadic;
    bool is_noexcept; // with no condition
    uint32_t flags;   // qualifiers; of a lambda, also mutable and constexpr
    TokenIndex token;
    TokenIndex noexcept_condition; // the opening parenthesis, or 0
    union {
        SynName *owner;
        SynExpr *length; // or NULL
        SynParameter *parameters;
    };
    SynType *trailing_result;
    struct SynDerivation *next; // applied after this one
} SynDerivation;

typedef struct SynDeclarator {
    SynName *name; // or NULL
    SynDerivation *derivations;
    SynAttribute *attributes;
    TokenIndex token;
    bool is_pack;
} SynDeclarator;

struct SynType {
    SynSpecifiers specifiers;
    SynDeclarator declarator;
};

struct SynParameter {
    SynType type;
    TokenIndex default_argument; // its first token, or 0
    SynParameter *next;
};

typedef enum TemplateParameterKind {
    PARAMETER_TYPE,
    PARAMETER_VALUE,
    PARAMETER_TEMPLATE
} TemplateParameterKind;

typedef struct SynTemplateParameter {
    TemplateParameterKind kind;
    bool is_pack;
    Name name;
    TokenIndex token;
    SynType *type; // of a value
    SynArgument *default_argument;
} SynTemplateParameter;

typedef struct SynCapture {
    Name name; // 0 for this
    TokenIndex token;
    bool by_reference; // also plain `this`
    bool is_expansion;
    SynExpr *initializer;
    struct SynCapture *next;
} SynCapture;

typedef struct SynLambda {
    TokenKind default_capture; // TOK_AMP, TOK_ASSIGN or 0
    SynCapture *captures;
    SynDerivation *function;
    TokenIndex body;
} SynLambda;

typedef struct SynNew {
    SynExpr *placement; // a list
    SynType *type;      // without the outermost array bound
    SynExpr *count;
    SynExpr *initializer; // SYN_LIST, SYN_BRACES or NULL
} SynNew;

typedef enum SynExprKind {
    SYN_LITERAL,     // the token, which may be a keyword such as `this`; `count` strings
    SYN_NAME,        // `name`
    SYN_PARENTHESES, // (`left`)
    SYN_PREFIX,      // op `left`
    SYN_POSTFIX,     // `left` op
    SYN_BINARY,      // `left` op `right`
    SYN_CONDITIONAL, // `left` ? `right` : `right->next`
    SYN_CALL,        // `left`(list `right`); also T(arguments), which only sema can tell
    SYN_INDEX,       // `left`[`right`]
    SYN_MEMBER,      // `left` op `name`
    SYN_CAST,        // (`type`)`left`, or with the keyword in op
    SYN_CONSTRUCT,   // `type` with the SYN_LIST or SYN_BRACES `left`
    SYN_LIST,        // (list `left`)
    SYN_BRACES,      // {list `left`}
    SYN_DESIGNATED,  // .`name` = `left`, or with `[` in op, [`right`] = `left`
    SYN_EXPANSION,   // `left`...
    SYN_FOLD,        // (`left` op ... op `right`); either may be NULL
    SYN_QUERY,       // sizeof, alignof, typeid or noexcept in op, of `left` or else of `type`
    SYN_PACK_SIZE,   // sizeof...(`name`)
    SYN_TRAIT,       // the token's name(`arguments`)
    SYN_OFFSETOF,    // of `type`; `left` is members and subscripts that start from a SYN_NAME
    SYN_NEW,         // `allocation`
    SYN_DELETE,      // `left`
    SYN_THROW,       // `left`, or NULL
    SYN_LAMBDA       // `lambda`
} SynExprKind;

struct SynExpr {
    uint8_t kind;
    uint8_t op;     // a TokenKind
    bool is_global; // ::new, ::delete
    bool is_array;  // new[], delete[]
    TokenIndex token;
    SynExpr *next; // in a list
    SynExpr *left;
    union {
        SynExpr *right;
        SynName *name;
        SynType *type;
        SynArgument *arguments;
        SynNew *allocation;
        SynLambda *lambda;
        uint32_t count;
    };
};

_Static_assert(sizeof(SynExpr) <= 32, "expressions are the commonest syntax");

// The name of the function that overloads this punctuator: "operator+".
Name operator_name(Context *context, TokenKind op);

// The derivation that is applied last, and so says what a declarator declares. May be NULL.
const SynDerivation *outermost_derivation(const SynDeclarator *declarator);

#endif
