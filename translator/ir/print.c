// The IR as text, for dumps and for the verifier's messages.
#include "ir/print.h"

#include "base/names.h"

const char *ir_op_spelling(IrOp op) {
    static const char *const spellings[] = {
        "-", "~", "!",  "+",  "-", "*",  "/", "%",  "<<", ">>", "&",
        "|", "^", "==", "!=", "<", "<=", ">", ">=", "&&", "||"};
    return spellings[op];
}

const char *ir_scalar_spelling(const IrType *type) {
    static const char *const spellings[IR_BASIC_COUNT] = {
        "void", "bool", "char",  "uchar", "short", "ushort", "int",
        "uint", "long", "ulong", "half",  "float", "double"};
    return spellings[type->id]; // the basic types are made first, in order
}

static void print_type(const Context *context, const IrType *type, Text *out) {
    static const char *const spaces[] = {"", " private", " heap", " global", " constant", " local"};
    if (type->kind == IR_TYPE_STRUCT || type->kind == IR_TYPE_OPAQUE) {
        text_add(out, name_text(context, type->name));
    } else if (type->kind == IR_TYPE_ARRAY) {
        print_type(context, type->element, out);
        text_printf(out, "[%llu]", (unsigned long long)type->length);
    } else if (type->kind == IR_TYPE_VECTOR) {
        text_printf(out, "%s%u", ir_scalar_spelling(type->element), (unsigned)type->length);
    } else if (type->kind == IR_TYPE_POINTER) {
        print_type(context, type->element, out);
        text_printf(out, "%s*", spaces[type->space]);
    } else {
        text_add(out, ir_scalar_spelling(type));
    }
}

static void print_head(const Context *context, const IrExpr *expr, Text *out) {
    static const char *const intrinsics[] = {"heap_pointer", "heap_first_free", "heap_size",
                                             "heap_base", "work_item"};
    switch ((IrExprKind)expr->kind) {
    case IR_VARIABLE:
        text_printf(out, "%s%%%u", name_text(context, expr->variable->name), expr->variable->id);
        break;
    case IR_GLOBAL: text_printf(out, "@%s", name_text(context, expr->global->name)); break;
    case IR_DEREF: text_add(out, expr->is_volatile ? "volatile" : "deref"); break;
    case IR_FIELD: text_printf(out, ".%s", name_text(context, expr->field->name)); break;
    case IR_ELEMENT: text_add(out, "element"); break;
    case IR_INTEGER: text_printf(out, "%lld", (long long)expr->integer); break;
    case IR_REAL: text_printf(out, "%#g", expr->real); break;
    case IR_STRING: text_printf(out, "string%u", name_length(context, expr->name)); break;
    case IR_VECTOR: print_type(context, expr->type, out); break;
    case IR_SWIZZLE: text_printf(out, "swizzle %llx", (unsigned long long)expr->integer); break;
    case IR_ADDRESS: text_add(out, "address"); break;
    case IR_OFFSET: text_add(out, "offset"); break;
    case IR_OBJECT_CAST:
    case IR_CAST:
        text_add(out, expr->kind == IR_CAST ? "cast " : "object_cast ");
        print_type(context, expr->type, out);
        break;
    case IR_UNARY:
    case IR_BINARY: text_add(out, ir_op_spelling(expr->op)); break;
    case IR_SELECT: text_add(out, "select"); break;
    case IR_INTRINSIC: text_add(out, intrinsics[expr->op]); break;
    case IR_BUILTIN: text_printf(out, "builtin %s", name_text(context, expr->name)); break;
    case IR_CALL:
        text_printf(out, "call %s#%u", name_text(context, expr->function->name),
                    expr->function->id);
        break;
    }
}

void ir_print_expr(const Context *context, const IrExpr *expr, Text *out) {
    if (expr->count) text_add_char(out, '(');
    print_head(context, expr, out);
    for (uint32_t i = 0; i < expr->count; i++) {
        text_add_char(out, ' ');
        ir_print_expr(context, expr->operands[i], out);
    }
    if (expr->count) text_add_char(out, ')');
}

static void print_line(const Context *context, const IrStmt *stmt, Text *out) {
    static const char *const kinds[] = {"declare", "assign", "if",    "loop",     "switch",
                                        "case",    "block",  "break", "continue", "label",
                                        "goto",    "return", "trap",  "exit"};
    text_add(out, kinds[stmt->kind]);
    if (ir_stored_place(stmt)) {
        text_add_char(out, ' ');
        if (stmt->kind == IR_DECLARE) {
            print_type(context, stmt->place->type, out);
            text_add_char(out, ' ');
        }
        ir_print_expr(context, stmt->place, out);
    } else if (stmt->kind == IR_LABEL || (ir_has_blocks(stmt) && stmt->kind != IR_IF)) {
        text_printf(out, " L%u", stmt->id);
    } else if (stmt->target) {
        text_printf(out, " L%u", stmt->target->id);
    }
    if (stmt->value) {
        text_add_char(out, ' ');
        ir_print_expr(context, stmt->value, out);
    }
    text_add_char(out, '\n');
}

static void print_block(const Context *context, const IrBlock *block, int indent, Text *out) {
    for (const IrStmt *stmt = block->first; stmt; stmt = stmt->next) {
        text_printf(out, "%*s", indent, "");
        print_line(context, stmt, out);
        if (!ir_has_blocks(stmt)) continue;
        print_block(context, &stmt->body, indent + 2, out);
        if (!stmt->other.first) continue;
        text_printf(out, "%*s%s\n", indent, "", stmt->kind == IR_IF ? "else" : "step");
        print_block(context, &stmt->other, indent + 2, out);
    }
}

void ir_print_program(const IrProgram *program, Text *out) {
    const Context *context = program->context;
    VEC_EACH (i, program->functions) {
        const IrFunction *function = program->functions.items[i];
        text_printf(out, "%s %s#%u(", function->is_kernel ? "kernel" : "function",
                    name_text(context, function->name), function->id);
        for (uint32_t j = 0; j < function->parameter_count; j++) {
            if (j) text_add(out, ", ");
            print_type(context, function->variables.items[j]->type, out);
            text_add_char(out, ' ');
            ir_print_expr(context, function->variables.items[j]->place, out);
        }
        text_add(out, ") ");
        print_type(context, function->result, out);
        text_add_char(out, '\n');
        print_block(context, &function->body, 2, out);
    }
}
