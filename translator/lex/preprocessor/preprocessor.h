// The preprocessor's state, and what its files offer each other.
//
// Tokens flow through three layers: read_unexpanded (the scanner or an expansion, with directives
// carried out), read_expanded (macros replaced) and preprocessor_read (files joined, pragmas done).
#ifndef CLF_LEX_PREPROCESSOR_PREPROCESSOR_H
#define CLF_LEX_PREPROCESSOR_PREPROCESSOR_H

#include "base/names.h"
#include "lex/files.h"
#include "lex/keywords.h"
#include "lex/scanner.h"

// docs/command.md states these.
enum {
    MAX_INCLUDE_DEPTH = 200,
    MAX_MACRO_PARAMETERS = 1024,
    MAX_NESTING = 1024,          // of macro calls in arguments, and of operators in #if
    MAX_WORK_PER_CALL = 1 << 23, // tokens handled for one macro call in a file
    MAX_WORK_IN_ALL = 1 << 27,
    MAX_PROGRAM_TOKENS = 1 << 24
};

typedef struct Preprocessor Preprocessor;

// Computes the one token that a macro such as __LINE__ stands for.
typedef Token BuiltinMacro(Preprocessor *preprocessor, Token name);

typedef struct Macro {
    Name name;
    Pos pos;
    const Token *body;
    const Name *parameters;
    BuiltinMacro *builtin;
    uint32_t body_count;
    uint32_t parameter_count;
    bool is_function;
    bool is_variadic;
    bool is_library;
    bool is_active; // its expansion is being read
} Macro;

// The device library's text expands only the library's own macros, so that a program's
// `#define size 4` cannot break a header. #ifdef sees the program's macros everywhere.
typedef struct MacroBinding {
    Macro *for_program;
    Macro *for_library;
} MacroBinding;

// Buffers are recycled, so that memory follows the depth of expansion and not its amount.
typedef struct TokenBuffer {
    Token *items;
    uint32_t count;
    uint32_t capacity;
    struct TokenBuffer *next_free;
} TokenBuffer;

// Tokens that are read before the file's. A macro's frame is left when it runs out; a list's
// gives TOK_END until end_token_list.
typedef struct Frame {
    const Token *next;
    const Token *end;
    Macro *macro;
    TokenBuffer *buffer;
    Pos end_pos;
    uint16_t spacing_after; // for the token that follows the frame
} Frame;

// An argument of a macro call, as ranges in the call's two buffers.
typedef struct Argument {
    uint32_t first;
    uint32_t count;
    uint32_t expanded_first;
    uint32_t expanded_count;
    bool is_expanded;
} Argument;

typedef struct MacroCall {
    Macro *macro;
    Token name;
    TokenBuffer *written;
    TokenBuffer *expanded;
    uint32_t first_argument; // in the preprocessor's stack of them
    uint32_t shift;          // from a position in the definition to one in this expansion
    bool omits_variadic;
} MacroCall;

typedef struct Conditional {
    Token directive;
    Name guard; // set while this may be the file's include guard
    bool was_taken;
    bool has_else;
} Conditional;

typedef struct OpenFile {
    Scanner scanner;
    File *file;
    struct OpenFile *includer;
    uint32_t depth;
    uint32_t outer_conditionals;
    Pos first_token;
} OpenFile;

// One of the texts that are read one after another.
typedef struct Unit {
    File *file;
    Dialect dialect;
    bool is_prelude;
} Unit;

typedef struct SavedPack {
    Name label;
    uint32_t limit;
} SavedPack;

struct Preprocessor {
    Context *context;
    Keywords keywords;

    Files files;
    VEC(Unit) units;
    uint32_t next_unit;
    OpenFile *open;
    size_t source_bytes; // of all files entered so far
    Dialect dialect;
    bool is_in_prelude;
    Name first_program_name; // those before it are the translator's and the prelude's
    VEC(Conditional) conditionals;

    MacroBinding *bindings; // by Name
    uint32_t binding_count;
    VEC(Frame) frames;
    VEC(Argument) arguments;
    TokenBuffer *free_buffers;
    Text scratch;             // for a spelling in the making
    uint16_t pending_spacing; // left by something that expanded to nothing
    uint32_t nesting;
    size_t work;
    size_t work_before_call;
    uint32_t counter; // __COUNTER__

    uint32_t *unroll_count; // of the pragma just read, or NULL
    uint32_t pack_limit;
    VEC(SavedPack) saved_packs;
    Map saved_macros; // by Name, for push_macro
};

// preprocessor.c
Preprocessor *preprocessor_create(Context *context, const LexOptions *options,
                                  PathList *dependencies);
void enter_file(Preprocessor *preprocessor, File *file, Pos included_at);
bool leave_file(Preprocessor *preprocessor); // false after the last
void check_token_count(Context *context, uint32_t count, Pos pos);

// directives.c
// Called after a `#` that starts a line. False if the directive leaves no token in its place.
bool run_directive(Preprocessor *preprocessor, Token *hash);
// A line keeps its TOK_END, so that whoever walks it needs no count.
void read_line(Preprocessor *preprocessor, Scanner *scanner, Name directive, TokenBuffer *line);
void begin_line(Preprocessor *preprocessor, const TokenBuffer *line); // as a token list
void warn_of_extra_tokens(Preprocessor *preprocessor, Token directive, Token next);
bool read_header_name(Preprocessor *preprocessor, HeaderName *header);

// conditionals.c
bool is_conditional_directive(Name name);
void run_conditional(Preprocessor *preprocessor, Token hash, Token directive,
                     const TokenBuffer *line);
void close_conditionals(Preprocessor *preprocessor);

// condition.c
bool evaluate_if_directive(Preprocessor *preprocessor); // of the token list that has been begun

// define.c
void define_macro(Preprocessor *preprocessor, const Token *line);
bool check_macro_name(Preprocessor *preprocessor, Token name);
void set_macro(Preprocessor *preprocessor, Name name, Macro *macro, bool is_by_library);

// expand.c
TokenBuffer *buffer_take(Preprocessor *preprocessor);
void buffer_give_back(Preprocessor *preprocessor, TokenBuffer *buffer);
void begin_token_list(Preprocessor *preprocessor, const Token *tokens, uint32_t count, Pos end_pos);
void end_token_list(Preprocessor *preprocessor);
Token read_unexpanded(Preprocessor *preprocessor);
Token read_expanded(Preprocessor *preprocessor);
bool read_from_frames(Preprocessor *preprocessor, Token *token);
bool expand_macro(Preprocessor *preprocessor, Macro *macro,
                  Token *name); // false: `name` is the result
const Argument *expanded_argument(Preprocessor *preprocessor, const MacroCall *call,
                                  uint32_t index);
void charge_macro_work(Preprocessor *preprocessor, size_t amount, Pos pos);
void enter_macro_nesting(Preprocessor *preprocessor, Pos pos); // undone by decrementing `nesting`

// substitute.c
// Appends the macro's body with its arguments put in. Returns the spacing for the token after it.
uint16_t build_expansion(Preprocessor *preprocessor, const MacroCall *call, TokenBuffer *out);

// builtin_macros.c
void define_builtin_macros(Preprocessor *preprocessor);

// predefined.c: directives that set up the macros, as text
const char *predefined_macros(Arena *arena, DialectSet before, DialectSet after);
const char *command_line_macros(Context *context, const LexOptions *options);

// pragmas.c: both tell whether they have turned the pragma's first token into a TOK_PRAGMA
bool run_pragma(Preprocessor *preprocessor, Scanner *scanner, Token *pragma);
bool run_pragma_operator(Preprocessor *preprocessor, Token *pragma);

static inline Macro *find_macro(const Preprocessor *preprocessor, Name name) {
    return name < preprocessor->binding_count ? preprocessor->bindings[name].for_program : NULL;
}

static inline Macro *macro_to_expand(const Preprocessor *preprocessor, const Token *token) {
    if (token->kind != TOK_NAME || token->name >= preprocessor->binding_count) return NULL;
    const MacroBinding *binding = &preprocessor->bindings[token->name];
    return token->flags & TOKEN_FROM_LIBRARY ? binding->for_library : binding->for_program;
}

static inline uint8_t token_dialect(const Preprocessor *preprocessor, const Token *token) {
    return token->flags & TOKEN_FROM_LIBRARY ? DIALECT_CPP : (uint8_t)preprocessor->dialect;
}

static inline bool is_name(Token token, Name name) {
    return token.kind == TOK_NAME && token.name == name;
}

// Gives TOK_END at the end of each file and token list.
static inline void read_unexpanded_into(Preprocessor *preprocessor, Token *token) {
    while (!preprocessor->frames.count || !read_from_frames(preprocessor, token)) {
        scanner_read(&preprocessor->open->scanner, token);
        if (token->kind != TOK_HASH || !(token->flags & TOKEN_STARTS_LINE) ||
            run_directive(preprocessor, token))
            break;
    }
    if (!preprocessor->pending_spacing) return;
    token->flags |= preprocessor->pending_spacing;
    preprocessor->pending_spacing = 0;
}

static inline void read_expanded_into(Preprocessor *preprocessor, Token *token) {
    Macro *macro;
    do {
        read_unexpanded_into(preprocessor, token);
        macro = macro_to_expand(preprocessor, token);
    } while (macro && !(token->flags & TOKEN_NEVER_EXPANDS) &&
             expand_macro(preprocessor, macro, token));
}

// Gives TOK_END once, after the last input.
static inline void preprocessor_read(Preprocessor *preprocessor, Token *token) {
    for (;;) {
        read_expanded_into(preprocessor, token);
        if (token->name == NAME_PP_PRAGMA_OPERATOR) {
            if (run_pragma_operator(preprocessor, token)) return;
        } else if (token->kind != TOK_END || !leave_file(preprocessor)) {
            return;
        }
    }
}

#endif
