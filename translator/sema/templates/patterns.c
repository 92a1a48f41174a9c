// Patterns: what types and values look like while template parameters are unbound.
#include "sema/internal.h"

// Returns the one pattern with this identity, made from `model` if it is new.
static Pattern *intern(Sema *sema, uint64_t identity, const Pattern *model) {
    identity = hash_combine(identity, model->kind);
    Pattern *pattern = map_get(&sema->patterns, identity);
    if (pattern) return pattern;
    pattern = arena_copy(sema->arena, model, sizeof *model);
    pattern->identity = identity;
    pattern->type = type_new(sema->types, TYPE_PATTERN);
    pattern->type->pattern = pattern;
    *map_slot(sema->arena, &sema->patterns, identity) = pattern;
    return pattern;
}

// Parameters are known by position alone, so that a redeclaration may rename them.
Pattern *parameter_pattern(Sema *sema, uint32_t index, bool is_pack, Name name) {
    Pattern model = {.kind = PATTERN_PARAMETER, .index = index, .is_pack = is_pack};
    Pattern *pattern = intern(sema, hash_combine(hash_combine(0, index), is_pack), &model);
    if (name) pattern->name = name;
    return pattern;
}

Pattern *opaque_pattern(Sema *sema, uint64_t identity) {
    return intern(sema, identity, &(Pattern){.kind = PATTERN_OPAQUE});
}

static uint64_t hash_name(const Sema *sema, uint64_t hash, Name name) {
    for (const Scope *scope = sema->frame.scope; scope; scope = scope->parent) {
        if (scope->kind != SCOPE_TEMPLATE && scope->kind != SCOPE_FUNCTION) continue;
        const Binding *found = scope_find(scope, name);
        if (!found) continue;
        if (found->decl->kind != DECL_ARGUMENT)
            return hash_combine(hash, pointer_key(found->decl->type));
        return hash_arguments(hash, &((Bound *)found->decl)->value, 1);
    }
    return hash_combine(hash, name);
}

// A dependent expression is known by its tokens, with parameters standing for what they are.
Pattern *pattern_of_tokens(Sema *sema, TokenIndex first, TokenIndex end) {
    uint64_t hash = 0;
    for (TokenIndex at = first; at < end; at++) {
        const Token *token = &sema->tokens->tokens[at];
        hash = hash_combine(hash, token->kind);
        if (token->kind == TOK_NAME)
            hash = hash_name(sema, hash, token->name);
        else if (token->kind <= TOK_STRING)
            hash = hash_combine(hash, token->name);
    }
    return opaque_pattern(sema, hash);
}

Type *instance_pattern(Sema *sema, Template *template, Pattern *head, Arguments arguments) {
    VEC_EACH (i, arguments) {
        Argument *argument = &arguments.items[i];
        if (argument->kind == ARGUMENT_EXPRESSION &&
            !convert_value_argument(sema, placeholder_type(sema, PATTERN_AUTO, NULL), argument,
                                    argument->expr->pos))
            return error_type(sema);
    }
    Pattern model = {
        .kind = PATTERN_INSTANCE, .template = template, .head = head, .arguments = arguments};
    uint64_t hash = hash_combine(0, template ? pointer_key(template) : pointer_key(head));
    return intern(sema, hash_arguments(hash, arguments.items, arguments.count), &model)->type;
}

Type *expansion_pattern(Sema *sema, Type *element) {
    Pattern model = {.kind = PATTERN_EXPANSION, .element = element};
    return intern(sema, hash_combine(0, pointer_key(element)), &model)->type;
}

Type *placeholder_type(Sema *sema, PatternKind kind, Template *template) {
    Pattern model = {.kind = kind, .template = template};
    return intern(sema, hash_combine(0, pointer_key(template)), &model)->type;
}

bool is_pattern_of(const Type *type, PatternKind kind) {
    return type->kind == TYPE_PATTERN && type->pattern->kind == kind;
}

const Pattern *find_placeholder(const Type *type) {
    if (!type->is_dependent) return NULL;
    while (type->target) type = type->target;
    return type->kind == TYPE_PATTERN && type->pattern->kind >= PATTERN_AUTO ? type->pattern : NULL;
}
