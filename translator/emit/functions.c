// Prints functions and their statements, in the forms that a C programmer would choose.
#include "emit/emitter.h"

enum { INDENT = 4, DEEPEST_INDENT = 16 };

static void put_statement(Emitter *emitter, const IrStmt *stmt);

static void indent_to(Emitter *emitter, uint32_t depth) {
    static const char spaces[INDENT * DEEPEST_INDENT + 1] =
        "                                                                ";
    text_add_bytes(emitter->out, spaces,
                   INDENT * (depth < DEEPEST_INDENT ? depth : DEEPEST_INDENT));
}

static void start_line(Emitter *emitter, const char *text) {
    indent_to(emitter, emitter->depth);
    put(emitter, text);
}

static void put_statements(Emitter *emitter, const IrStmt *first) {
    emitter->depth++;
    for (const IrStmt *stmt = first; stmt; stmt = stmt->next) put_statement(emitter, stmt);
    emitter->depth--;
}

static void put_braced(Emitter *emitter, const IrStmt *first) {
    uint32_t claim_count = emitter->identifiers.claims.count;
    put(emitter, "{\n");
    put_statements(emitter, first);
    start_line(emitter, "}");
    release_local_names(&emitter->identifiers, claim_count);
}

// ---- Labels

// Labels have a name space of their own, as the members of a struct do. They are all named before
// the function is printed, so that no struct is defined in between.
static void name_label(Emitter *emitter, Name *label, Name hint, const char *otherwise) {
    if (!*label)
        *label = claim_member_name(&emitter->identifiers,
                                   hint ? hint : name_of(emitter->context, otherwise));
}

static bool is_exit_test(const IrStmt *stmt, const IrStmt *loop) {
    const IrStmt *only =
        stmt && stmt->kind == IR_IF && !stmt->other.first ? stmt->body.first : NULL;
    return only && only->kind == IR_BREAK && only->target == loop;
}

static bool is_do_loop(const IrStmt *loop) {
    return is_exit_test(loop->other.first, loop) && !loop->other.first->next;
}

// Whether the step cannot stand in a `for` or a `do`, and follows the body instead.
static bool has_inline_step(const IrStmt *loop) {
    for (const IrStmt *stmt = loop->other.first; stmt; stmt = stmt->next)
        if (stmt->kind != IR_ASSIGN) return !is_do_loop(loop);
    return false;
}

static void name_labels(Emitter *emitter, const IrBlock *block, const IrStmt *breakable,
                        const IrStmt *loop) {
    for (const IrStmt *stmt = block->first; stmt; stmt = stmt->next) {
        Labels *labels = emitter->labels.items;
        if (stmt->kind == IR_LABEL) name_label(emitter, &labels[stmt->id].at, stmt->label, "label");
        if (stmt->kind == IR_BREAK && stmt->target != breakable)
            name_label(emitter, &labels[stmt->target->id].after, 0, "done");
        if (stmt->kind == IR_CONTINUE && (stmt->target != loop || has_inline_step(loop)))
            name_label(emitter, &labels[stmt->target->id].at, 0, "next");
        if (!ir_has_blocks(stmt)) continue;
        bool is_loop = stmt->kind == IR_LOOP;
        const IrStmt *inner = is_loop || stmt->kind == IR_SWITCH ? stmt : breakable;
        name_labels(emitter, &stmt->body, inner, is_loop ? stmt : loop);
        name_labels(emitter, &stmt->other, inner, is_loop ? stmt : loop);
    }
}

// C allows neither a declaration nor a closing brace after a label.
static void end_label(Emitter *emitter, const IrStmt *next) {
    put(emitter, !next || next->kind == IR_DECLARE ? ":;\n" : ":\n");
}

static void put_label(Emitter *emitter, Name label, const IrStmt *next) {
    if (!label) return;
    indent_to(emitter, emitter->depth - 1);
    put_name(emitter, label);
    end_label(emitter, next);
}

// ---- Simple statements

static void put_variable(Emitter *emitter, const IrVariable *variable, bool is_in_memory) {
    Name name = claim_local_name(&emitter->identifiers, variable->name);
    emitter->variable_names.items[variable->id] = name;
    put_declaration(emitter, variable->type, name, is_in_memory || variable->is_addressed);
}

static void put_alignment(Emitter *emitter, uint32_t alignment, const IrType *type) {
    if (alignment > type->alignment)
        text_printf(emitter->out, " __attribute__((aligned(%u)))", alignment);
}

static void put_declare(Emitter *emitter, const IrStmt *stmt) {
    const IrVariable *variable = stmt->place->variable;
    put_variable(emitter, variable, false);
    put_alignment(emitter, variable->alignment, variable->type);
    if (!stmt->value) return;
    put(emitter, " = ");
    if (ir_is_aggregate(variable->type) && stmt->value->kind == IR_INTEGER)
        put(emitter, "{0}");
    else
        put_expr(emitter, stmt->value);
}

static void put_jump(Emitter *emitter, const IrStmt *stmt) {
    const Labels *labels = &emitter->labels.items[stmt->target->id];
    if (stmt->kind == IR_BREAK && stmt->target == emitter->breakable) {
        put(emitter, "break");
    } else if (stmt->kind == IR_CONTINUE && stmt->target == emitter->loop &&
               !labels->has_inline_step) {
        put(emitter, "continue");
    } else {
        put(emitter, "goto ");
        put_name(emitter, stmt->kind == IR_BREAK ? labels->after : labels->at);
    }
}

// Without its semicolon.
static void put_simple(Emitter *emitter, const IrStmt *stmt) {
    if (stmt->kind == IR_DECLARE) {
        put_declare(emitter, stmt);
    } else if (stmt->kind == IR_RETURN) {
        put(emitter, stmt->value ? "return " : "return");
        if (stmt->value) put_expr(emitter, stmt->value);
    } else if (stmt->kind != IR_ASSIGN) {
        put_jump(emitter, stmt);
    } else if (stmt->place) {
        put_assignment(emitter, stmt->place, stmt->value);
    } else {
        if (stmt->value->kind != IR_CALL && stmt->value->kind != IR_BUILTIN)
            put(emitter, "(void)(");
        put_expr(emitter, stmt->value);
        if (stmt->value->kind != IR_CALL && stmt->value->kind != IR_BUILTIN) put(emitter, ")");
    }
}

// ---- Compound statements

static void put_if(Emitter *emitter, const IrStmt *stmt) {
    const IrStmt *only = stmt->body.first;
    bool fits_a_line =
        only && !only->next && !stmt->other.first && (only->kind == IR_ASSIGN || ir_is_jump(only));
    for (;;) {
        put(emitter, "if (");
        put_expr(emitter, stmt->value);
        put(emitter, ") ");
        if (fits_a_line) {
            put_simple(emitter, only);
            put(emitter, ";");
            return;
        }
        put_braced(emitter, stmt->body.first);
        stmt = stmt->other.first;
        if (!stmt) return;
        put(emitter, " else ");
        if (stmt->kind != IR_IF || stmt->next) break;
    }
    put_braced(emitter, stmt);
}

static void put_loop_condition(Emitter *emitter, const IrStmt *exit_test) {
    put_expr(emitter, ir_unary(&emitter->builder, IR_NOT, exit_test->value));
}

static void put_for_head(Emitter *emitter, const IrStmt *start, const IrStmt *test,
                         const IrStmt *step) {
    bool is_while = test && !start && !step;
    put(emitter, is_while ? "while (" : "for (");
    if (start) put_declare(emitter, start);
    if (!is_while) put(emitter, test ? "; " : ";");
    if (test) put_loop_condition(emitter, test);
    if (!is_while) put(emitter, step ? "; " : ";");
    for (; step; step = step->next) {
        put_simple(emitter, step);
        if (step->next) put(emitter, ", ");
    }
    put(emitter, ") ");
}

// `start` is a declaration that belongs to the loop alone, or NULL.
static void put_loop(Emitter *emitter, const IrStmt *loop, const IrStmt *start) {
    uint32_t claim_count = emitter->identifiers.claims.count;
    Labels *labels = &emitter->labels.items[loop->id];
    labels->has_inline_step = has_inline_step(loop);
    const IrStmt *step = loop->other.first;
    const IrStmt *body = loop->body.first;
    const IrStmt *outer_breakable = emitter->breakable;
    const IrStmt *outer_loop = emitter->loop;
    emitter->breakable = emitter->loop = loop;
    if (loop->unroll) {
        put(emitter, "#pragma unroll");
        if (loop->unroll != IR_UNROLL_FULLY) text_printf(emitter->out, " %u", loop->unroll);
        put(emitter, "\n");
        indent_to(emitter, emitter->depth);
    }
    if (is_do_loop(loop)) {
        put(emitter, "do ");
    } else {
        const IrStmt *test = is_exit_test(body, loop) ? body : NULL;
        if (test) body = body->next;
        put_for_head(emitter, start, test, labels->has_inline_step ? NULL : step);
    }
    put(emitter, "{\n");
    put_statements(emitter, body);
    emitter->depth++;
    put_label(emitter, labels->at, labels->has_inline_step ? step : NULL);
    emitter->depth--;
    if (labels->has_inline_step) put_statements(emitter, step);
    start_line(emitter, "}");
    if (is_do_loop(loop)) {
        put(emitter, " while (");
        put_loop_condition(emitter, step);
        put(emitter, ");");
    }
    emitter->breakable = outer_breakable;
    emitter->loop = outer_loop;
    release_local_names(&emitter->identifiers, claim_count);
}

static void put_switch(Emitter *emitter, const IrStmt *stmt) {
    const IrStmt *outer = emitter->breakable;
    emitter->breakable = stmt;
    put(emitter, "switch (");
    put_expr(emitter, stmt->value);
    put(emitter, ") ");
    put_braced(emitter, stmt->body.first);
    emitter->breakable = outer;
}

// A block of one declaration and a loop is a `for`.
static void put_block(Emitter *emitter, const IrStmt *stmt) {
    const IrStmt *first = stmt->body.first;
    const IrStmt *loop = first && first->kind == IR_DECLARE ? first->next : NULL;
    if (loop && loop->kind == IR_LOOP && !loop->next && !is_do_loop(loop)) {
        put_loop(emitter, loop, first);
        if (emitter->labels.items[loop->id].after) put(emitter, "\n");
        put_label(emitter, emitter->labels.items[loop->id].after, NULL);
    } else {
        put_braced(emitter, first);
    }
}

static void put_statement(Emitter *emitter, const IrStmt *stmt) {
    if (stmt->kind == IR_LABEL) {
        put_label(emitter, emitter->labels.items[stmt->id].at, stmt->next);
        return;
    }
    if (stmt->kind == IR_CASE) {
        indent_to(emitter, emitter->depth - 1);
        put(emitter, stmt->value ? "case " : "default");
        if (stmt->value) put_expr(emitter, stmt->value);
        end_label(emitter, stmt->next);
        return;
    }
    indent_to(emitter, emitter->depth);
    switch (stmt->kind) {
    case IR_IF: put_if(emitter, stmt); break;
    case IR_LOOP: put_loop(emitter, stmt, NULL); break;
    case IR_SWITCH: put_switch(emitter, stmt); break;
    case IR_BLOCK: put_block(emitter, stmt); break;
    default: put_simple(emitter, stmt); text_add_char(emitter->out, ';');
    }
    text_add_char(emitter->out, '\n');
    if (ir_has_blocks(stmt) && stmt->kind != IR_IF)
        put_label(emitter, emitter->labels.items[stmt->id].after, stmt->next);
}

// ---- Functions

static void put_parameter(Emitter *emitter, const IrFunction *function,
                          const IrVariable *parameter) {
    const IrType *type = parameter->type;
    if (function->is_kernel && ir_is_word(type)) {
        // Hosts look at the name of a parameter's type.
        IrVariable as_number = *parameter;
        as_number.type = emitter->program.basic[IR_ULONG];
        put_variable(emitter, &as_number, true);
        return;
    }
    if (parameter->is_read_only_buffer && type->space == IR_SPACE_GLOBAL) put(emitter, "const ");
    put_variable(emitter, parameter, function->is_kernel);
}

static void put_group_variable(Emitter *emitter, const IrGlobal *global) {
    Name name = claim_local_name(&emitter->identifiers, global->name);
    emitter->group_names[global->id] = name;
    put(emitter, "local ");
    if (emitter->function->is_kernel || global->type->kind == IR_TYPE_ARRAY) {
        put_declaration(emitter, global->type, name, true);
    } else {
        put_type(emitter, global->type, true);
        put(emitter, " *");
        put_name(emitter, name);
    }
}

static void put_parameters(Emitter *emitter, const IrFunction *function) {
    const char *separator = "";
    if (function->heap_parameter == IR_HEAP_FIRST) {
        put(emitter, "global uchar *clf_heap");
        separator = ", ";
    }
    if (function->uses_work_item && !function->owns_work_item) {
        put(emitter, separator);
        put(emitter, "private ");
        put_type(emitter, emitter->program.work_item_type, true);
        put(emitter, " *clf_item");
        separator = ", ";
    }
    for (uint32_t i = 0; !function->is_kernel && i < function->group_variables.count;
         i++, separator = ", ") {
        put(emitter, separator);
        put_group_variable(emitter, function->group_variables.items[i]);
    }
    for (uint32_t i = 0; i < function->parameter_count; i++, separator = ", ") {
        put(emitter, separator);
        put_parameter(emitter, function, function->variables.items[i]);
    }
    if (function->heap_parameter == IR_HEAP_LAST) {
        put(emitter, separator);
        put(emitter, "global uchar *clf_heap");
    } else if (!*separator) {
        put(emitter, "void");
    }
}

void put_function(Emitter *emitter, const IrFunction *function) {
    Arena *arena = &emitter->context->arena;
    VEC_RESET(arena, emitter->variable_names, function->variables.count);
    VEC_RESET(arena, emitter->labels, function->target_count);
    emitter->function = function;
    emitter->identifiers.struct_count++;
    if (function->target_count) name_labels(emitter, &function->body, NULL, NULL);

    // The hint says that the kernel is vectorised already. It precedes any of the user's, to win.
    if (function->is_kernel && function->is_scalar_only)
        put(emitter, "__attribute__((vec_type_hint(float8)))\n");
    if (function->is_kernel && function->attributes)
        text_printf(emitter->out, "__attribute__((%s))\n", function->attributes);

    put(emitter, function->is_kernel ? "kernel " : function->is_external ? "" : "static ");
    if (!function->is_kernel && (function->owns_large_frame || function->never_inline)) {
        put(emitter, "CLF_NOINLINE ");
        emitter->uses_noinline = true;
    } else if (function->result->kind == IR_TYPE_STRUCT && emitter->context->settings.optimize) {
        put(emitter, "CLF_BY_VALUE ");
        emitter->returns_structs = true;
    }
    put_declaration(emitter, function->result, emitter->function_names[function->id], false);
    put(emitter, "(");
    put_parameters(emitter, function);
    put(emitter, ") {\n");
    // Without a heap, the words of buffers count from address 0.
    if (function->uses_heap_base && !function->heap_parameter)
        put(emitter, "    global uchar *clf_heap = 0;\n");
    if (function->uses_work_item && function->owns_work_item) {
        put(emitter, "    ");
        put_type(emitter, emitter->program.work_item_type, true);
        put(emitter, " clf_item[1];\n");
    }
    for (uint32_t i = 0; function->is_kernel && i < function->group_variables.count; i++) {
        const IrGlobal *global = function->group_variables.items[i];
        put(emitter, "    ");
        put_group_variable(emitter, global);
        put_alignment(emitter, global->alignment, global->type);
        put(emitter, ";\n");
    }
    put_statements(emitter, function->body.first);
    put(emitter, "}\n\n");
    release_local_names(&emitter->identifiers, 0);
}
