// #define: checks a definition and compiles its body, so that expansion need not look for
// parameters, # or ## again.
#include "base/diagnostics.h"
#include "lex/preprocessor/preprocessor.h"

typedef struct Definition {
    Context *context;
    const Token *next;
    Macro *macro;
    VEC(Name) parameters;
    Token *body;
    uint32_t count;
} Definition;

static bool reject(const Definition *definition, const char *message) {
    diag_error(definition->context, definition->next->pos, "%s", message);
    return false;
}

void set_macro(Preprocessor *preprocessor, Name name, Macro *macro, bool is_by_library) {
    while (name >= preprocessor->binding_count)
        preprocessor->bindings = vec_grow(&preprocessor->context->arena, preprocessor->bindings,
                                          &preprocessor->binding_count, sizeof(MacroBinding));
    preprocessor->bindings[name].for_program = macro;
    if (is_by_library) preprocessor->bindings[name].for_library = macro;
}

bool check_macro_name(Preprocessor *preprocessor, Token name) {
    if (name.kind != TOK_NAME)
        diag_error(preprocessor->context, name.pos, "expected a macro name");
    else if (name.name == NAME_PP_DEFINED)
        diag_error(preprocessor->context, name.pos, "'defined' cannot be a macro name");
    return name.kind == TOK_NAME && name.name != NAME_PP_DEFINED;
}

// The parameter count if `token` names none.
static uint32_t parameter_index(const Definition *definition, Token token) {
    if (token.kind != TOK_NAME) return definition->parameters.count;
    VEC_EACH (i, definition->parameters)
        if (definition->parameters.items[i] == token.name) return i;
    return definition->parameters.count;
}

// parameter: name | name ... | ...
static bool parse_parameter(Definition *definition) {
    Token token = *definition->next;
    if (token.kind != TOK_NAME && token.kind != TOK_ELLIPSIS)
        return reject(definition, "expected the name of a macro parameter");
    if (parameter_index(definition, token) < definition->parameters.count)
        return reject(definition, "duplicate macro parameter");
    if (definition->parameters.count == MAX_MACRO_PARAMETERS)
        diag_fatal(definition->context, token.pos, "the macro exceeds the limit of %d parameters",
                   MAX_MACRO_PARAMETERS);
    VEC_PUSH(&definition->context->arena, definition->parameters,
             token.kind == TOK_NAME ? token.name : NAME_PP_VA_ARGS);
    definition->next += token.kind == TOK_NAME;
    definition->macro->is_variadic = definition->next->kind == TOK_ELLIPSIS;
    definition->next += definition->macro->is_variadic;
    return true;
}

// ( ) | ( parameter {, parameter} )
static bool parse_parameters(Definition *definition) {
    definition->next++;
    while (definition->next->kind != TOK_RPAREN) {
        if (definition->parameters.count) {
            if (definition->next->kind != TOK_COMMA || definition->macro->is_variadic)
                return reject(definition, "expected ')' after the macro's parameters");
            definition->next++;
        }
        if (!parse_parameter(definition)) return false;
    }
    definition->next++;
    return true;
}

static bool compile_sequence(Definition *definition, bool is_optional);

// __VA_OPT__ ( sequence )
static bool compile_optional(Definition *definition, Token *head) {
    if (definition->next->kind != TOK_LPAREN)
        return reject(definition, "expected '(' after __VA_OPT__");
    definition->next++;
    uint32_t first = definition->count;
    if (!compile_sequence(definition, true)) return false;
    if (definition->next->kind != TOK_RPAREN) return reject(definition, "unterminated __VA_OPT__");
    definition->next++;
    head->kind = TOK_VA_OPT;
    head->partner = definition->count - first;
    return true;
}

// operand: [#] parameter | [#] __VA_OPT__ ( sequence ) | any other token
static bool compile_operand(Definition *definition, bool is_optional) {
    Token *operand = &definition->body[definition->count++];
    *operand = *definition->next;
    bool is_stringized = operand->kind == TOK_HASH && definition->macro->is_function;
    if (is_stringized) {
        operand->flags = (operand->flags & ~TOKEN_IS_DIGRAPH) | TOKEN_STRINGIZED;
        definition->next++;
    }
    if (definition->macro->is_variadic && is_name(*definition->next, NAME_PP_VA_OPT)) {
        if (is_optional) return reject(definition, "__VA_OPT__ cannot be nested");
        definition->next++;
        return compile_optional(definition, operand);
    }
    uint32_t index = parameter_index(definition, *definition->next);
    if (index < definition->parameters.count) {
        operand->kind = TOK_PARAMETER;
        operand->partner = index;
    } else if (is_stringized) {
        return reject(definition, "'#' must be followed by a macro parameter");
    }
    definition->next++;
    return true;
}

// sequence: {operand {## operand}}, up to the end of the line or of __VA_OPT__
static bool compile_sequence(Definition *definition, bool is_optional) {
    Token *previous = NULL;
    int depth = 0;
    for (;;) {
        int kind = definition->next->kind;
        depth += (kind == TOK_LPAREN) - (kind == TOK_RPAREN);
        if (kind == TOK_END || (is_optional && depth < 0)) break;
        if (kind != TOK_HASH_HASH) {
            previous = &definition->body[definition->count];
            if (!compile_operand(definition, is_optional)) return false;
            continue;
        }
        if (!previous) return reject(definition, "'##' needs a token before it");
        previous->flags |= TOKEN_BEFORE_PASTE;
        definition->next++;
    }
    return !previous || !(previous->flags & TOKEN_BEFORE_PASTE) ||
           reject(definition, "'##' needs a token after it");
}

// [cpp.replace]: the same parameters, tokens and spacing.
static bool is_same_definition(const Macro *old, const Macro *new) {
    if (old->is_function != new->is_function || old->is_variadic != new->is_variadic ||
        old->parameter_count != new->parameter_count || old->body_count != new->body_count)
        return false;
    for (uint32_t i = 0; i < old->parameter_count; i++)
        if (old->parameters[i] != new->parameters[i]) return false;
    for (uint32_t i = 0; i < old->body_count; i++)
        if (old->body[i].kind != new->body[i].kind || old->body[i].name != new->body[i].name ||
            old->body[i].flags != new->body[i].flags)
            return false;
    return true;
}

// Programs define M_PI and the like for themselves, as not every platform does; that is no fault.
static void warn_of_redefinition(Context *context, const Macro *old, const Macro *new) {
    if (!old || old->is_library || new->is_library ||
        (!old->builtin && is_same_definition(old, new)))
        return;
    diag_warning(context, new->pos, "macro '%s' is redefined", name_text(context, new->name));
    if (old->pos) diag_note(context, old->pos, "the previous definition is here");
}

void define_macro(Preprocessor *preprocessor, const Token *line) {
    Context *context = preprocessor->context;
    if (!check_macro_name(preprocessor, line[0])) return;
    Macro *macro = ARENA_NEW(&context->arena, Macro);
    macro->name = line[0].name;
    macro->pos = line[0].pos;
    macro->is_library = line[0].flags & TOKEN_FROM_LIBRARY;
    macro->is_function = line[1].kind == TOK_LPAREN && !(line[1].flags & TOKEN_AFTER_SPACE);

    Definition definition = {.context = context, .next = line + 1, .macro = macro};
    if (macro->is_function && !parse_parameters(&definition)) return;
    uint32_t token_count = 0;
    while (definition.next[token_count].kind != TOK_END) token_count++;
    definition.body = ARENA_ARRAY(&context->arena, Token, token_count);
    if (!compile_sequence(&definition, false)) return;
    if (definition.count) definition.body[0].flags &= ~TOKEN_SPACING;

    macro->parameters = definition.parameters.items;
    macro->parameter_count = definition.parameters.count;
    macro->body = definition.body;
    macro->body_count = definition.count;
    warn_of_redefinition(context, find_macro(preprocessor, macro->name), macro);
    set_macro(preprocessor, macro->name, macro, macro->is_library);
}
