// What a constructor does before its body: the initializers that are written, and all the others.
#include "sema/internal.h"

typedef struct Construction {
    Function *constructor;
    Class *record;
    Expr *source; // what a defaulted copy or move constructor copies, else NULL
    Map written;  // a base or field -> its Init
} Construction;

static bool has_base(const Class *record, const Class *base) {
    VEC_EACH (i, record->bases)
        if (record->bases.items[i].record == base) return true;
    VEC_EACH (i, record->virtual_bases)
        if (record->virtual_bases.items[i].record == base) return true;
    return false;
}

// The field or class that an initializer names; NULL after an error.
static const Decl *resolve_target(Sema *sema, const Class *record, const SynName *name) {
    Pos pos = pos_of(sema, name->token);
    Frame saved = enter_scope(sema, sema->frame.body->function->state->parameter_scope->parent);
    Lookup lookup = lookup_name(sema, name, LOOKUP_ANY);
    sema->frame = saved;
    const Decl *decl = lookup.first ? lookup.first->decl : NULL;
    if (decl && decl->scope == record->state->members) {
        if (decl->kind == DECL_FIELD) return decl;
        if (decl->kind == DECL_SYNONYM) return &VEC_LAST(((const Synonym *)decl)->path)->decl;
    }
    Type *type = type_found(sema, name, &lookup);
    if (type && type->kind == TYPE_CLASS &&
        (type->record == record || has_base(record, type->record)))
        return &type->record->decl;
    if (!(type && type_is_error(type)) && !record->decl.is_invalid)
        ERROR_AT(sema, pos, "'%s' is not a field or direct base of '%s'",
                 type ? show_type(sema, type) : spelling(sema, name->name),
                 show_decl(sema, &record->decl));
    return NULL;
}

static void add_written(Sema *sema, Construction *construction, const SynName *name,
                        const SynExpr *values) {
    const Decl *target = resolve_target(sema, construction->record, name);
    Init *init = NEW(sema, Init);
    *init = check_direct_init(sema, values);
    init->pos = pos_of(sema, name->token);
    if (!target) return;
    void **slot = map_slot(sema->arena, &construction->written, pointer_key(target));
    if (*slot) ERROR_AT(sema, init->pos, "'%s' is initialised twice", show_decl(sema, target));
    *slot = init;
}

// : (name (( expression-list ) | braced-init-list) ...?),+
static void parse_written(Sema *sema, Parser *parser, Construction *construction) {
    do {
        const SynName *name = parse_type_name(parser);
        const SynExpr *values = parse_direct_initializer(parser);
        if (parser->failed) return;
        if (!parser_accept(parser, TOK_ELLIPSIS)) {
            add_written(sema, construction, name, values);
            continue;
        }
        Expansion expansion;
        for (expansion_begin(sema, &expansion, pos_of(sema, name->token));
             expansion_next(sema, &expansion);)
            add_written(sema, construction, name, values);
    } while (parser_accept(parser, TOK_COMMA));
}

static Init *written_for(const Construction *construction, const Decl *target) {
    return map_get(&construction->written, pointer_key(target));
}

static void add_step(Sema *sema, const Construction *construction, Initializer step) {
    if (step.value->kind != EXPR_UNINITIALIZED && !is_error(step.value))
        PUSH(sema, construction->constructor->initializers, step);
}

static Expr *forward_to(Sema *sema, Function *constructor, Pos pos) {
    if (!use_function(sema, constructor, pos)) return sema->error;
    Expr *expr = new_expr(sema, EXPR_CONSTRUCT, constructor->parent->decl.type, PRVALUE, pos);
    expr->call.function = constructor;
    expr->flags |= EXPR_FORWARDS_PARAMETERS;
    return expr;
}

static Expr *base_value(Sema *sema, const Construction *construction, const Base *base) {
    Type *type = base->record->decl.type;
    Pos pos = construction->constructor->decl.pos;
    Function *inherited = construction->constructor->state->inherited;
    Init *init = written_for(construction, &base->record->decl);
    Init copy;
    if (inherited && inherited->parent == base->record) return forward_to(sema, inherited, pos);
    if (construction->source) {
        copy = init_of(sema, INIT_DIRECT, direct_base(sema, construction->source, base));
        init = &copy;
    }
    if (!init) return default_initialize(sema, type, construction->record, pos);
    init->derived = construction->record;
    return initialize(sema, type, init);
}

static void initialize_bases(Sema *sema, const Construction *construction) {
    const Class *record = construction->record;
    // An abstract class is never the complete object.
    for (uint32_t i = 0; !record->state->pure && i < record->virtual_bases.count; i++) {
        const Base *base = &record->virtual_bases.items[i];
        add_step(sema, construction,
                 (Initializer){INITIALIZE_VIRTUAL_BASE, base->record, NULL,
                               base_value(sema, construction, base)});
    }
    VEC_EACH (i, record->bases) {
        const Base *base = &record->bases.items[i];
        if (!base->is_virtual)
            add_step(sema, construction,
                     (Initializer){INITIALIZE_BASE, base->record, NULL,
                                   base_value(sema, construction, base)});
    }
}

static bool is_anonymous(const Field *field) {
    return !field->decl.name && field->decl.type->kind == TYPE_CLASS;
}

static bool is_written(const Construction *construction, const Field *field) {
    if (!is_anonymous(field)) return written_for(construction, &field->decl);
    VEC_EACH (i, field->decl.type->record->fields)
        if (is_written(construction, field->decl.type->record->fields.items[i])) return true;
    return false;
}

static bool has_default(const Field *field) {
    return field->deferred ||
           (is_anonymous(field) && field->decl.type->record->state->has_default_initializer);
}

static Expr *default_value(Sema *sema, const Construction *construction, Field *field) {
    Pos pos = construction->constructor->decl.pos;
    Type *type = field->decl.type;
    // Finding out whether a constructor is deleted must not need these, which may come later.
    if (field->deferred && sema->frame.trial)
        return new_expr(sema, EXPR_UNINITIALIZED, type, PRVALUE, pos);
    if (field->deferred) return default_member_initializer(sema, field, pos);
    Expr *value = type_is_reference(type) ? NULL : default_initialize(sema, type, NULL, pos);
    if (value && !(value->kind == EXPR_UNINITIALIZED && type_is_const(type) &&
                   !(element_class(type) && element_class(type)->is_empty)))
        return value;
    return ERROR_AT(sema, pos, "'%s' is %s, and nothing initialises it",
                    show_decl(sema, &field->decl), value ? "const" : "a reference");
}

static void initialize_fields(Sema *sema, const Construction *construction, Expr *object);

static void initialize_field(Sema *sema, const Construction *construction, Expr *object,
                             Field *field) {
    Pos pos = construction->constructor->decl.pos;
    Expr *target = field_expr(sema, object, field, pos);
    const Init *init = written_for(construction, &field->decl);
    Expr *value;
    if (construction->source) {
        value = copy_memberwise(sema, field->decl.type,
                                field_expr(sema, construction->source, field, pos));
    } else if (is_anonymous(field)) {
        initialize_fields(sema, construction, target);
        return;
    } else {
        value = init ? initialize(sema, field->decl.type, init)
                     : default_value(sema, construction, field);
    }
    add_step(sema, construction, (Initializer){INITIALIZE_FIELD, NULL, target, value});
}

// A defaulted constructor of a union exists only if no member would need one.
static void check_unchosen_members(Sema *sema, const Construction *construction,
                                   const Class *record) {
    Pos pos = construction->constructor->decl.pos;
    if (!construction->constructor->state->is_defaulted) return;
    VEC_EACH (i, record->fields) {
        const Field *field = record->fields.items[i];
        if (default_initialize(sema, field->decl.type, NULL, pos)->kind != EXPR_UNINITIALIZED)
            ERROR_AT(sema, pos, "the union member '%s' has a constructor",
                     show_decl(sema, &field->decl));
    }
}

static void initialize_union(Sema *sema, const Construction *construction, Expr *object) {
    const Class *record = object->type->record;
    Field *chosen = NULL;
    VEC_EACH (i, record->fields) {
        if (!is_written(construction, record->fields.items[i])) continue;
        if (chosen)
            ERROR_AT(sema, construction->constructor->decl.pos,
                     "two members of one union are initialised");
        chosen = record->fields.items[i];
    }
    for (uint32_t i = 0; !chosen && i < record->fields.count; i++)
        if (has_default(record->fields.items[i])) chosen = record->fields.items[i];
    if (chosen)
        initialize_field(sema, construction, object, chosen);
    else
        check_unchosen_members(sema, construction, record);
}

static void initialize_fields(Sema *sema, const Construction *construction, Expr *object) {
    const Class *record = object->type->record;
    if (record->is_union && !construction->source) {
        initialize_union(sema, construction, object);
        return;
    }
    VEC_EACH (i, record->fields) {
        Field *field = record->fields.items[i];
        if (field->decl.name || !field->is_bit_field)
            initialize_field(sema, construction, object, field);
    }
}

// An object of the class can now exist, so a virtual call can reach any of these.
static void mark_virtuals_used(Sema *sema, const Class *record, Pos pos) {
    VEC_EACH (i, record->virtuals)
        if (!record->virtuals.items[i]->is_pure) mark_used(sema, record->virtuals.items[i], pos);
}

void check_constructor_initializers(Sema *sema, Parser *parser) {
    Function *constructor = sema->frame.body->function;
    const FunctionState *state = constructor->state;
    Class *record = constructor->parent;
    Pos pos = constructor->decl.pos;
    Construction construction = {.constructor = constructor, .record = record};
    if (state->is_defaulted && classify_special(constructor) != SPECIAL_DEFAULT_CONSTRUCTOR)
        construction.source = copy_source(sema, constructor);
    if (parser && parser_accept(parser, TOK_COLON)) parse_written(sema, parser, &construction);
    if ((parser && parser->failed) || record->decl.is_invalid) return;
    Init *delegation = written_for(&construction, &record->decl);
    if (delegation) {
        delegation->derived = record; // it may be building only a base
        if (construction.written.count > 1)
            ERROR_AT(sema, pos, "a delegating constructor can have no other initializers");
        add_step(sema, &construction,
                 (Initializer){INITIALIZE_BY_DELEGATION, record, NULL,
                               initialize(sema, record->decl.type, delegation)});
        return;
    }
    initialize_bases(sema, &construction);
    initialize_fields(sema, &construction, own_object(sema, constructor, pos));
    require_subobject_destructors(sema, record, pos);
    mark_virtuals_used(sema, record, pos);
}
