// Declaring and defining classes, and asking whether a type is complete.
#include "sema/internal.h"
#include "sema/model/layout.h"

Class *new_class(Sema *sema, Name name, TokenIndex token, bool is_union) {
    Class *record = NEW(sema, Class);
    init_decl(sema, &record->decl, DECL_CLASS, name, token);
    record->decl.type = type_new(sema->types, TYPE_CLASS);
    record->decl.type->record = record;
    record->is_union = is_union;
    record->state = NEW(sema, ClassState);
    return record;
}

void begin_class(Sema *sema, Class *record, Scope *outer) {
    ClassState *state = record->state;
    state->is_being_defined = true;
    state->members = new_scope(sema, SCOPE_CLASS, outer, &record->decl);
    bind_decl(sema, state->members, &record->decl, 0)->access = ACCESS_PUBLIC;
}

static uint32_t pack_limit_at(const TokenList *tokens, TokenIndex token) {
    uint32_t low = 0;
    for (uint32_t high = tokens->pack_changes.count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (tokens->pack_changes.items[middle].first <= token)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? tokens->pack_changes.items[low - 1].limit : 0;
}

static void check_head(Sema *sema, Class *record, const SynTag *tag) {
    Attributes attributes = {0};
    add_attributes(sema, &attributes, tag->attributes);
    record->requested_alignment = attributes.alignment;
    record->is_packed = attributes.is_packed;
    record->pack_limit = pack_limit_at(sema->tokens, tag->body);
    record->is_final = tag->is_final;
    record->state->body = tag->body;
    record->state->access = tag->keyword == KW_CLASS ? ACCESS_PRIVATE : ACCESS_PUBLIC;
    if (tag->bases) check_bases(sema, record, tag);
}

static uint32_t class_depth(const Scope *scope) {
    uint32_t depth = 0;
    for (; scope; scope = scope->parent) depth += scope->kind == SCOPE_CLASS;
    return depth;
}

void define_class(Sema *sema, Class *record, const SynTag *tag, Scope *outer) {
    Frame saved = sema->frame;
    DeclList postponed = {0};
    sema->frame = (Frame){.scope = outer,
                          .origin = saved.origin,
                          .postponed = saved.postponed ? saved.postponed : &postponed};
    record->decl.pos = pos_of(sema, tag->name ? tag->name->token : tag->token);
    begin_class(sema, record, outer);
    sema->frame.access_scope = record->state->members;
    check_head(sema, record, tag);
    sema->frame.access_scope = NULL;
    sema->frame.scope = record->state->members;
    Parser parser = parser_for(sema, tag->body + 1);
    parser.class_name = record->decl.name;
    parser.depth = class_depth(outer);
    parser_descend(&parser);
    check_declarations(sema, &parser);
    complete_class(sema, record);
    sema->frame.postponed = NULL;
    VEC_EACH (i, postponed) check_postponed(sema, postponed.items[i]);
    sema->frame = saved;
}

Class *class_in_scope(const Scope *scope, Name name) {
    for (const Binding *each = scope ? scope_find(scope, name) : NULL; each; each = each->next)
        if (each->decl->kind == DECL_CLASS && !each->is_using && !each->decl->instance &&
            each->decl != scope->owner)
            return (Class *)each->decl;
    return NULL;
}

static Class *declare_class(Sema *sema, const SynTag *tag, Scope *home, Access access) {
    const SynName *name = tag->name;
    Class *record = class_in_scope(home, name->name);
    if (record) return record;
    record = class_in_scope(home->hidden, name->name);
    if (!record) record = new_class(sema, name->name, name->token, tag->keyword == KW_UNION);
    record->decl.scope = home;
    record->decl.access = (uint8_t)access;
    bind_unique(sema, home, &record->decl, name->token);
    return record;
}

static Type *require_class(Sema *sema, const SynTag *tag, Type *type) {
    if (type->kind == TYPE_CLASS || type->is_dependent || type_is_error(type)) return type;
    return TYPE_ERROR_AT(sema, pos_of(sema, tag->token), "'%s' is not a class",
                         show_type(sema, type));
}

// `struct Name` inside another declaration declares the class if nothing else has.
static Type *resolve_elaborated(Sema *sema, const SynTag *tag) {
    const SynName *name = tag->name;
    if (is_qualified(name) || name->has_arguments || lookup_name(sema, name, LOOKUP_TYPE).first)
        return require_class(sema, tag, resolve_type_name(sema, name, LOOKUP_TYPE));
    Scope *home = sema->frame.scope;
    while (home->kind != SCOPE_NAMESPACE && home->kind != SCOPE_BLOCK) home = home->parent;
    return declare_class(sema, tag, home, ACCESS_PUBLIC)->decl.type;
}

// `Base<struct Tag>` declares Tag for the code around the class, even while the class waits.
static void declare_tags_among_bases(Sema *sema, const SynTag *tag) {
    const Token *tokens = sema->tokens->tokens;
    for (TokenIndex at = tag->bases; at && at < tag->body; at++) {
        if (tokens[at].kind != KW_STRUCT && tokens[at].kind != KW_CLASS) continue;
        Parser parser = parser_for(sema, at);
        const SynType *type = parse_type(&parser);
        if (!parser.failed && !type->specifiers.tag->name->has_arguments)
            resolve_elaborated(sema, type->specifiers.tag);
    }
}

// The class that a definition, or a declaration on its own, is about. NULL after an error.
static Class *class_of_head(Sema *sema, const SynTag *tag, Access access) {
    const SynName *name = tag->name;
    if (!name) return new_class(sema, NAME_NONE, tag->token, tag->keyword == KW_UNION);
    if (!is_qualified(name) && !name->has_arguments)
        return declare_class(sema, tag, tag_scope(sema), access);
    Frame saved = sema->frame;
    sema->frame.ignores_access = true;
    Type *type = require_class(sema, tag, resolve_type_name(sema, name, LOOKUP_TYPE));
    sema->frame = saved;
    if (without_pattern(sema, type, pos_of(sema, name->token))->kind != TYPE_CLASS) return NULL;
    Instance *instance = type->record->decl.instance;
    if (instance && !instance->is_specialized && type->record->state->members) {
        ERROR_AT(sema, pos_of(sema, name->token), "'%s' is specialised after it was instantiated",
                 show_type(sema, type));
        return NULL;
    }
    if (instance) instance->is_specialized = true;
    return type->record;
}

Type *resolve_tag(Sema *sema, const SynTag *tag, Access access) {
    if (tag->keyword == KW_ENUM) return resolve_enum(sema, tag, access);
    if (!tag->body && !tag->stands_alone) return resolve_elaborated(sema, tag);
    Class *record = class_of_head(sema, tag, access);
    if (!record) return error_type(sema);
    if (!tag->body) return record->decl.type;
    ClassState *state = record->state;
    Scope *home = record->decl.scope;
    bool is_inside = home == declaring_scope(sema) || sema->is_c;
    if (state->members || (state->deferred_tag && is_inside)) {
        if (is_inside || !sema->frame.scope->is_templated) // else a specialisation came first
            report_redefinition(sema, pos_of(sema, tag->token), &record->decl);
    } else if (is_inside && scope_class(home) && home->is_templated && tag->name &&
               !record->decl.instance) {
        state->deferred_tag = tag;
        state->deferred_scope = home;
        sema->syntax_keepers++;
        declare_tags_among_bases(sema, tag);
    } else {
        define_class(sema, record, tag, is_inside ? sema->frame.scope : scope_within(sema, home));
    }
    return record->decl.type;
}

bool try_complete(Sema *sema, Type *type, Pos pos) {
    for (; type->kind == TYPE_ARRAY; type = type->target)
        if (type->length == UNKNOWN_LENGTH) return false;
    if (type->kind != TYPE_CLASS) return type_is_scalar(type) || type_is_reference(type);
    if (!type->record->state->members) instantiate_class(sema, type->record, pos);
    return type->record->is_complete;
}

static bool is_too_large(const Type *type) {
    if (type->kind != TYPE_ARRAY) return false;
    if (is_too_large(type->target)) return true;
    uint64_t element = type_size(type->target);
    return element && type->length > MAX_OBJECT_SIZE / element;
}

bool require_complete(Sema *sema, Type *type, Pos pos, const char *what) {
    if (type_is_error(without_pattern(sema, type, pos))) {
        fail_silently(sema);
    } else if (!try_complete(sema, type, pos)) {
        const Class *record = element_class(type);
        ERROR_AT(sema, pos, "%s has the incomplete type '%s'", what, show_type(sema, type));
        if (record && !record->is_complete) NOTE_AT(sema, record->decl.pos, "it is declared here");
    } else if (is_too_large(type)) {
        ERROR_AT(sema, pos, "'%s' is too large", show_type(sema, type));
    } else {
        return true;
    }
    return false;
}

bool require_concrete(Sema *sema, Type *type, Pos pos, const char *what) {
    if (!require_complete(sema, type, pos, what)) return false;
    const Class *record = element_class(type);
    if (!record || !record->state->pure || record->decl.is_invalid) return true;
    ERROR_AT(sema, pos, "%s has the abstract type '%s'", what, show_decl(sema, &record->decl));
    NOTE_AT(sema, record->state->pure->decl.pos, "'%s' is pure, and nothing overrides it",
            show_signature(sema, record->state->pure));
    return false;
}
