// Labels, cases, and the statements that jump.
#include <inttypes.h>

#include "sema/internal.h"

// A label, with what is known of it while its function is checked.
typedef struct Target {
    Label label;
    const Guard *guards;
} Target;

static Target *target_named(Sema *sema, Name name) {
    void **slot = map_slot(sema->arena, &sema->frame.body->labels, name);
    if (!*slot) {
        Target *target = *slot = NEW(sema, Target);
        target->label.name = name;
    }
    return *slot;
}

// A jump may leave the scope of initialised variables, but enter none.
static void check_entry(Sema *sema, const Guard *from, const Guard *to, Pos pos) {
    while (from && from != to) from = from->outer;
    if (from == to) return;
    ERROR_AT(sema, pos, "this jump passes the initialisation of '%s'",
             spelling(sema, to->variable->decl.name));
    NOTE_AT(sema, to->variable->decl.pos, "it is declared here; put it in a block of its own");
}

// identifier :
void check_label(Sema *sema, Parser *parser) {
    Pos pos = parser_token(parser)->pos;
    Target *target = target_named(sema, parser_expect_name(parser));
    parser_advance(parser);
    if (target->label.statement)
        ERROR_AT(sema, pos, "redefinition of the label '%s'", spelling(sema, target->label.name));
    target->label.statement = append_stmt(sema, STMT_LABEL, pos);
    target->label.statement->label = &target->label;
    target->guards = sema->frame.body->guards;
}

void check_gotos(Sema *sema) {
    VEC_EACH (i, sema->frame.body->gotos) {
        const Jump *jump = &sema->frame.body->gotos.items[i];
        if (jump->label->statement)
            check_entry(sema, jump->guards, ((const Target *)jump->label)->guards, jump->pos);
        else
            ERROR_AT(sema, jump->pos, "there is no label '%s' in this function",
                     spelling(sema, jump->label->name));
    }
}

static void add_case(Sema *sema, Switch *selection, const SynExpr *syntax, Pos pos) {
    uint64_t value = 0;
    if (!require_integer(
            sema, convert_constant(sema, check_in_constant(sema, syntax), selection->case_type),
            "a case's value", &value))
        return;
    // A map has no key 0, so that case has a place of its own.
    void **slot = value ? map_slot(sema->arena, &selection->cases, value) : &selection->zero_case;
    if (*slot) {
        ERROR_AT(sema, pos, "duplicate case %" PRId64, (int64_t)value);
        NOTE_AT(sema, ((Stmt *)*slot)->pos, "the first is here");
    }
    Stmt *statement = *slot = append_stmt(sema, STMT_CASE, pos);
    statement->case_value = value;
}

// case constant-expression : | default :
void check_case(Sema *sema, Parser *parser) {
    bool is_default = parser->kind == KW_DEFAULT;
    Pos pos = pos_of(sema, parser_advance(parser));
    const SynExpr *syntax = is_default ? NULL : parse_constant_expression(parser);
    if (parser->kind == TOK_ELLIPSIS)
        parser_fail(parser, "case ranges are not supported; list the cases");
    Switch *selection = sema->frame.body->selection;
    if (!parser_expect(parser, TOK_COLON)) return;
    if (!selection) {
        ERROR_AT(sema, pos, "this case is outside any switch");
        return;
    }
    check_entry(sema, selection->guards, sema->frame.body->guards, pos);
    if (!is_default) {
        add_case(sema, selection, syntax, pos);
        return;
    }
    if (selection->statement->selection.has_default)
        ERROR_AT(sema, pos, "this switch has a default already");
    selection->statement->selection.has_default = true;
    append_stmt(sema, STMT_DEFAULT, pos);
}

// break ; | continue ; | goto identifier ;
void check_jump(Sema *sema, Parser *parser) {
    Body *body = sema->frame.body;
    TokenKind keyword = parser->kind;
    Pos pos = pos_of(sema, parser_advance(parser));
    Name name = keyword == KW_GOTO ? parser_expect_name(parser) : NAME_NONE;
    if (!parser_expect(parser, TOK_SEMICOLON)) return;
    if (keyword == KW_GOTO) {
        Label *label = append_stmt(sema, STMT_GOTO, pos)->label = &target_named(sema, name)->label;
        PUSH(sema, body->gotos, (Jump){label, pos, body->guards});
    } else if (body->loop_depth || (keyword == KW_BREAK && body->selection)) {
        append_stmt(sema, keyword == KW_BREAK ? STMT_BREAK : STMT_CONTINUE, pos);
    } else {
        ERROR_AT(sema, pos, "'%s' is outside any loop", token_kind_text(keyword));
    }
}

void deduce_return_type(Sema *sema, Expr *value, Pos pos) {
    Function *function = sema->frame.body->function;
    Type *type = function->decl.type;
    Type *result = deduce_placeholder(sema, function->state->declared_result, value, pos);
    if (result->kind == TYPE_ARRAY || result->kind == TYPE_FUNCTION)
        result = TYPE_ERROR_AT(sema, pos, "a function cannot return '%s'", show_type(sema, result));
    if (type_is_error(result))
        function->decl.is_invalid = true;
    else if (type->is_dependent)
        function->decl.type = type_function(sema->types, result, type->parameters,
                                            type->parameter_count, type->traits);
    else if (result != type->target)
        ERROR_AT(sema, pos, "this returns '%s', but an earlier return made the result '%s'",
                 show_type(sema, result), show_type(sema, type->target));
}

// The function's own variable that `value` names, if it may be moved from.
static Variable *movable_local(const Body *body, const Expr *value) {
    if (value->kind != EXPR_VARIABLE || (value->flags & EXPR_IS_BINDING)) return NULL;
    Variable *variable = value->variable;
    const Type *type = variable->decl.type;
    bool is_own = variable->storage == STORAGE_AUTOMATIC && variable->function == body->function;
    return is_own && type->kind == TYPE_CLASS && !(type->qualifiers & QUAL_VOLATILE) ? variable
                                                                                     : NULL;
}

// [class.copy.elision]/3
static Expr *initialize_result(Sema *sema, Type *result, Expr *value) {
    Body *body = sema->frame.body;
    Variable *local = result->kind == TYPE_CLASS ? movable_local(body, value) : NULL;
    bool is_same_class = local && local->decl.type->record == result->record;
    if (is_same_class && local->decl.scope == body->outermost && !local->alignment &&
        (!body->returned || body->returned == local))
        body->returned = local;
    else
        body->returns_other = true;
    bool slices = local && is_derived(sema, local->decl.type->record, result->record);
    if (local && !slices && !(is_same_class && result->record->state->is_plain)) {
        Expr *moved = as_xvalue(sema, value);
        Trial trial = {0};
        Frame saved = enter_trial(sema, &trial);
        copy_initialize(sema, result, moved);
        if (leave_trial(sema, saved)) value = moved;
    }
    return copy_initialize(sema, result, value);
}

// return expr-or-braces? ;
void check_return(Sema *sema, Parser *parser) {
    Function *function = sema->frame.body->function;
    Pos pos = pos_of(sema, parser_advance(parser));
    const SynExpr *syntax =
        parser->kind == TOK_SEMICOLON ? NULL : parse_expression_or_braces(parser);
    if (!parser_expect(parser, TOK_SEMICOLON)) return;
    Expr nothing = typed_operand(basic_type(sema, TYPE_VOID), pos);
    Expr *value = syntax ? check_expr(sema, syntax) : &nothing;
    if (function->state->declared_result) deduce_return_type(sema, value, pos);
    Type *result = function->decl.type->target;
    if (is_error(value) || result->is_dependent) {
        function->decl.is_invalid = true;
    } else if (result->kind == TYPE_VOID && value->type->kind != TYPE_VOID) {
        ERROR_AT(sema, pos, "'%s' returns void, not a value", show_decl(sema, &function->decl));
    } else if (result->kind != TYPE_VOID && !syntax) {
        ERROR_AT(sema, pos, "'%s' must return a value of type '%s'",
                 show_decl(sema, &function->decl), show_type(sema, result));
    } else {
        if (result->kind != TYPE_VOID) value = initialize_result(sema, result, value);
        append_stmt(sema, STMT_RETURN, pos)->value = syntax ? value : NULL;
    }
}
