// Sema's own state: where it is in the program, and how it fails.
#ifndef CLF_SEMA_STATE_H
#define CLF_SEMA_STATE_H

#include "base/diagnostics.h"
#include "base/names.h"
#include "parse/parser.h"
#include "sema/builtins/builtins.h"
#include "sema/constant/constant.h"

enum { MAX_INSTANTIATION_DEPTH = 900, MAX_INSTANTIATIONS = 500000 };

typedef struct Body Body;
typedef struct Candidate Candidate;
typedef struct Conversion Conversion;
typedef struct Expansion Expansion;
typedef struct Lambda Lambda;
typedef struct Template Template;

typedef VEC(Expr *) ExprList;
typedef VEC(Decl *) DeclList;

// Tokens that are checked when first needed.
struct Deferred {
    TokenIndex token;
    bool is_being_checked;
    Scope *scope;
    Expr *checked;
};

// An attempt whose errors are not the user's business, as in SFINAE.
typedef struct Trial {
    bool failed;
    bool wants_reason;
    bool allows_narrowing; // as when an implicit conversion is only being ranked
    const char *reason;    // the first error's text
} Trial;

// Why something is being instantiated.
typedef struct Origin {
    const Decl *decl;
    Pos pos;
    uint32_t depth;
    const struct Origin *outer;
} Origin;

// The place being checked. Sema is re-entrant: it saves this, works elsewhere, and restores it.
typedef struct Frame {
    Scope *scope;
    Scope *access_scope; // whose rights apply, where those of `scope` do not
    Body *body;          // of the enclosing function, or NULL
    Type *this_type;     // NULL where there is no `this`
    Trial *trial;
    Expansion *expansion;
    const Origin *origin;
    DeclList *postponed;   // members to check once the outermost class is complete
    bool *names_parameter; // if set, learns of any use of a template parameter
    bool ignores_access;
    bool is_unevaluated;
    bool is_constant; // in a constant expression
    bool is_pattern;  // template parameters may be unbound
} Frame;

struct Sema {
    Frame frame;
    Program *program;
    Context *context;
    Arena *arena;
    Types *types;
    const TokenList *tokens;
    Oracle oracle;
    Builtins *builtins;
    Scope *global;
    Expr *error;
    bool is_c;     // what is being checked is OpenCL C, not C++
    DeclList used; // functions and variables that may await a definition or an instantiation
    Map instances;
    Map patterns;
    uint32_t instantiations;
    uint32_t syntax_keepers; // counts what holds on to syntax: templates, and classes that wait
    uint32_t search_stamp;   // marks the scopes that one search has visited
    Name operator_names[TOKEN_KIND_COUNT];
    // Stacks that nested overload resolutions share.
    VEC(Candidate) candidates;
    VEC(Conversion) conversions;
};

#define NEW(sema, T) ARENA_NEW((sema)->arena, T)
#define PUSH(sema, vec, ...) VEC_PUSH((sema)->arena, vec, __VA_ARGS__)

static inline Pos pos_of(const Sema *sema, TokenIndex token) {
    return sema->tokens->tokens[token].pos;
}

static inline Type *basic_type(const Sema *sema, TypeKind kind) {
    return sema->types->basic[kind];
}

static inline Type *error_type(const Sema *sema) {
    return basic_type(sema, TYPE_ERROR);
}

static inline bool is_error(const Expr *expr) {
    return expr->type->kind == TYPE_ERROR;
}

static inline Dialect dialect_at(const Sema *sema, TokenIndex token) {
    return sema->tokens->tokens[token].dialect;
}

static inline Parser parser_for(Sema *sema, TokenIndex token) {
    return parser_at(sema->context, sema->tokens, &sema->oracle, token);
}

// Errors. Whatever has been reported has the error type, and causes no further message.

bool wants_message(const Sema *sema);
Expr *fail_silently(Sema *sema);
Expr *report_error(Sema *sema, Pos pos, const char *format, ...) PRINTF_LIKE(3, 4);
void report_note(Sema *sema, Pos pos, const char *format, ...) PRINTF_LIKE(3, 4);

// These give the error expression or type. In a trial their arguments are not even evaluated.
#define ERROR_AT(sema, ...) \
    (wants_message(sema) ? report_error(sema, __VA_ARGS__) : fail_silently(sema))
#define TYPE_ERROR_AT(sema, ...) (ERROR_AT(sema, __VA_ARGS__)->type)
#define NOTE_AT(sema, ...) (wants_message(sema) ? report_note(sema, __VA_ARGS__) : (void)0)

// Frames. Each `enter_` returns the frame that the caller puts back.

Frame enter_trial(Sema *sema, Trial *trial); // which is also unevaluated
bool leave_trial(Sema *sema, Frame saved);   // whether it succeeded
Frame enter_scope(Sema *sema, Scope *scope);

// Starts afresh in `scope`, to check `decl` because of a use at `pos`.
Frame enter_definition(Sema *sema, Scope *scope, const Decl *decl, Pos pos);
const Origin *new_origin(Sema *sema, const Decl *decl, Pos pos);
Deferred *defer(Sema *sema, TokenIndex token);

// The syntax of a statement or declaration is given back once it has been checked.
typedef struct SyntaxMark {
    const ArenaChunk *chunks;
    char *next;
    uint32_t keepers;
} SyntaxMark;

static inline SyntaxMark mark_syntax(const Sema *sema) {
    return (SyntaxMark){sema->context->syntax.chunks, sema->context->syntax.next,
                        sema->syntax_keepers};
}

static inline void release_syntax(Sema *sema, Parser *parser, SyntaxMark mark) {
    parser->memo.name = NULL;
    if (sema->syntax_keepers == mark.keepers)
        arena_rewind(&sema->context->syntax, mark.chunks, mark.next);
}

// Text for messages.

static inline const char *spelling(const Sema *sema, Name name) {
    return name_text(sema->context, name);
}

static inline const char *show_type(const Sema *sema, const Type *type) {
    return type_text(sema->program, type);
}

static inline const char *show_decl(const Sema *sema, const Decl *decl) {
    return decl_text(sema->program, decl);
}

const char *basic_type_word(const Type *type); // as in OpenCL: "uint"
const char *show_signature(Sema *sema, const Function *function);
const char *show_operand(Sema *sema, const Expr *expr); // its type, or what it is
const char *show_operands(Sema *sema, Expr *const *operands, uint32_t count);

#endif
