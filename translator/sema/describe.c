// Types and entities as messages show them.
#include <inttypes.h>

#include "sema/internal.h"

// Instances can nest far past what anyone would read.
enum { LONGEST_DESCRIPTION = 400 };

static const char *const basic_names[BASIC_TYPE_COUNT] = {
    "<error>",       "void",         "std::nullptr_t",
    "bool",          "char",         "signed char",
    "unsigned char", "short",        "unsigned short",
    "char16_t",      "wchar_t",      "char32_t",
    "int",           "unsigned int", "long",
    "unsigned long", "long long",    "unsigned long long",
    "half",          "float",        "double",
    "long double"};

typedef struct Writer {
    Program *program;
    Text text;
} Writer;

static void write_type(Writer *writer, const Type *type);
static void write_decl(Writer *writer, const Decl *decl);
static void write_arguments(Writer *writer, const Arguments *arguments);

static void add(Writer *writer, const char *string) {
    text_add(&writer->text, string);
}

static void write_pattern(Writer *writer, const Pattern *pattern) {
    switch (pattern->kind) {
    case PATTERN_PARAMETER: add(writer, name_text(writer->program->context, pattern->name)); break;
    case PATTERN_AUTO: add(writer, "auto"); break;
    case PATTERN_DECLTYPE_AUTO: add(writer, "decltype(auto)"); break;
    case PATTERN_OPAQUE: add(writer, "<dependent>"); break;
    case PATTERN_DEDUCED_CLASS: write_decl(writer, &pattern->template->decl); break;
    case PATTERN_EXPANSION:
        write_type(writer, pattern->element);
        add(writer, "...");
        break;
    case PATTERN_INSTANCE:
        if (pattern->head)
            write_pattern(writer, pattern->head);
        else
            write_decl(writer, &pattern->template->decl);
        add(writer, "<");
        write_arguments(writer, &pattern->arguments);
        add(writer, ">");
    }
}

static void write_value(Writer *writer, const Argument *value) {
    if (value->entity)
        write_decl(writer, value->entity);
    else if (value->type->kind == TYPE_BOOL)
        add(writer, value->integer ? "true" : "false");
    else if (type_is_integer_or_enum(value->type) && type_is_signed(value->type))
        text_printf(&writer->text, "%" PRId64, (int64_t)value->integer);
    else
        text_add_unsigned(&writer->text, value->integer);
}

static void write_arguments(Writer *writer, const Arguments *arguments) {
    size_t start = writer->text.length;
    VEC_EACH (i, *arguments) {
        const Argument *argument = &arguments->items[i];
        if (argument->kind == ARGUMENT_PACK && !argument->elements.count) continue;
        if (writer->text.length > start) add(writer, ", ");
        if (writer->text.length > LONGEST_DESCRIPTION) {
            add(writer, "...");
            return;
        }
        switch (argument->kind) {
        case ARGUMENT_TYPE: write_type(writer, argument->type); break;
        case ARGUMENT_VALUE: write_value(writer, argument); break;
        case ARGUMENT_TEMPLATE: write_decl(writer, &argument->template->decl); break;
        case ARGUMENT_PACK: write_arguments(writer, &argument->elements); break;
        case ARGUMENT_PATTERN: write_pattern(writer, argument->pattern); break;
        default: add(writer, "<value>");
        }
        if (argument->is_expansion) add(writer, "...");
    }
}

static void write_own_name(Writer *writer, const Decl *decl) {
    Context *context = writer->program->context;
    if (decl->name == NAME_CONSTRUCTOR || decl->name == NAME_DESTRUCTOR) {
        if (decl->name == NAME_DESTRUCTOR) add(writer, "~");
        if (decl->scope && decl->scope->owner) write_own_name(writer, decl->scope->owner);
    } else if (decl->name == NAME_CONVERSION && decl->kind == DECL_FUNCTION && decl->type->target) {
        add(writer, "operator ");
        write_type(writer, decl->type->target);
    } else if (decl->name) {
        add(writer, name_text(context, decl->name));
    } else {
        bool is_closure = decl->kind == DECL_CLASS && ((const Class *)decl)->is_closure;
        add(writer, is_closure ? "(lambda)" : "(unnamed)");
    }
}

static void write_decl(Writer *writer, const Decl *decl) {
    const Scope *scope = decl->scope;
    if (scope && scope->owner && scope->kind != SCOPE_FUNCTION &&
        (scope->owner->name || scope->kind == SCOPE_CLASS)) {
        write_decl(writer, scope->owner);
        add(writer, "::");
    }
    write_own_name(writer, decl);
    if (!decl->instance) return;
    add(writer, "<");
    write_arguments(writer, &decl->instance->arguments);
    add(writer, ">");
}

static void write_qualifiers(Writer *writer, unsigned qualifiers, const char *before,
                             const char *after) {
    static const char *const spaces[] = {NULL, "global", "local", "constant", "private"};
    const char *words[] = {spaces[(qualifiers & QUAL_SPACE) / QUAL_GLOBAL],
                           qualifiers & QUAL_CONST ? "const" : NULL,
                           qualifiers & QUAL_VOLATILE ? "volatile" : NULL};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (words[i]) text_printf(&writer->text, "%s%s%s", before, words[i], after);
}

static bool is_indirection(const Type *type) {
    return type->kind == TYPE_POINTER || type->kind == TYPE_MEMBER_POINTER ||
           type_is_reference(type);
}

static bool has_suffix(const Type *type) {
    return type->kind == TYPE_ARRAY || type->kind == TYPE_FUNCTION;
}

// What comes before the name in a declaration.
static void write_prefix(Writer *writer, const Type *type) {
    if (has_suffix(type)) {
        write_prefix(writer, type->target);
    } else if (is_indirection(type)) {
        write_prefix(writer, type->target);
        if (!is_indirection(type->target) || type->target->qualifiers) add(writer, " ");
        if (has_suffix(type->target)) add(writer, "(");
        if (type->kind == TYPE_MEMBER_POINTER) {
            write_type(writer, type->owner);
            add(writer, "::");
        }
        add(writer, !type_is_reference(type)              ? "*"
                    : type->kind == TYPE_LVALUE_REFERENCE ? "&"
                                                          : "&&");
        write_qualifiers(writer, type->qualifiers, "", "");
    } else {
        write_qualifiers(writer, type->qualifiers, "", " ");
        if (type->kind == TYPE_CLASS)
            write_decl(writer, &type->record->decl);
        else if (type->kind == TYPE_ENUM)
            write_decl(writer, &type->enumeration->decl);
        else if (type->kind == TYPE_VECTOR)
            text_printf(&writer->text, "%s%u", basic_type_word(type->target),
                        (unsigned)type->length);
        else if (type->kind == TYPE_OPAQUE)
            add(writer, opaque_text(type));
        else if (type->kind == TYPE_PATTERN)
            write_pattern(writer, type->pattern);
        else
            add(writer, type->kind == TYPE_UNRESOLVED ? "<unresolved>" : basic_names[type->kind]);
    }
}

static void write_parameters(Writer *writer, const Type *function) {
    add(writer, "(");
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        if (i) add(writer, ", ");
        write_type(writer, function->parameters[i]);
    }
    if (function->traits.is_variadic) add(writer, function->parameter_count ? ", ..." : "...");
    add(writer, ")");
    write_qualifiers(writer, function->traits.object_qualifiers, " ", "");
    if (function->traits.ref_qualifier)
        add(writer, function->traits.ref_qualifier == REF_LVALUE ? " &" : " &&");
}

static void write_type(Writer *writer, const Type *type) {
    write_prefix(writer, type);
    for (; has_suffix(type) || is_indirection(type); type = type->target) {
        if (type->kind == TYPE_FUNCTION)
            write_parameters(writer, type);
        else if (type->kind != TYPE_ARRAY)
            add(writer, has_suffix(type->target) ? ")" : "");
        else if (type->length == UNKNOWN_LENGTH || type->length_pattern)
            add(writer, "[]");
        else
            text_printf(&writer->text, "[%" PRIu64 "]", type->length);
    }
}

static Writer new_writer(Program *program) {
    return (Writer){program, {.arena = &program->context->arena}};
}

const char *type_text(Program *program, const Type *type) {
    Writer writer = new_writer(program);
    write_type(&writer, type);
    return text_string(&writer.text);
}

const char *decl_text(Program *program, const Decl *decl) {
    Writer writer = new_writer(program);
    write_decl(&writer, decl);
    return text_string(&writer.text);
}

const char *show_signature(Sema *sema, const Function *function) {
    Writer writer = new_writer(sema->program);
    write_decl(&writer, &function->decl);
    if (function->decl.type->kind == TYPE_FUNCTION) write_parameters(&writer, function->decl.type);
    return text_string(&writer.text);
}

const char *show_operand(Sema *sema, const Expr *expr) {
    if (expr->kind == EXPR_BRACES) return "{...}";
    if (expr->kind == EXPR_OVERLOADS)
        return arena_printf(sema->arena, "function %s", spelling(sema, expr->overloads->name));
    return show_type(sema, expr->type);
}

const char *show_operands(Sema *sema, Expr *const *operands, uint32_t count) {
    Text text = {.arena = sema->arena};
    for (uint32_t i = 0; i < count; i++)
        text_printf(&text, "%s%s", i ? ", " : "", show_operand(sema, operands[i]));
    return text_string(&text);
}
