// Readable C identifiers for C++ entities.
#include "sema/internal.h"

// An instance's arguments are left out past this length; the emitter keeps names distinct.
enum { LONGEST_ARGUMENTS = 64 };

static const struct {
    const char *symbol;
    const char *word;
} operator_words[] = {{"+", "add"},
                      {"-", "subtract"},
                      {"*", "multiply"},
                      {"/", "divide"},
                      {"%", "remainder"},
                      {"&", "bit_and"},
                      {"|", "bit_or"},
                      {"^", "bit_xor"},
                      {"<<", "shift_left"},
                      {">>", "shift_right"},
                      {"+=", "add_assign"},
                      {"-=", "subtract_assign"},
                      {"*=", "multiply_assign"},
                      {"/=", "divide_assign"},
                      {"%=", "remainder_assign"},
                      {"&=", "and_assign"},
                      {"|=", "or_assign"},
                      {"^=", "xor_assign"},
                      {"<<=", "shift_left_assign"},
                      {">>=", "shift_right_assign"},
                      {"=", "assign"},
                      {"==", "equal"},
                      {"!=", "not_equal"},
                      {"<", "less"},
                      {">", "greater"},
                      {"<=", "less_equal"},
                      {">=", "greater_equal"},
                      {"&&", "and"},
                      {"||", "or"},
                      {"!", "not"},
                      {"~", "complement"},
                      {"++", "increment"},
                      {"--", "decrement"},
                      {",", "comma"},
                      {"->", "arrow"},
                      {"->*", "arrow_star"},
                      {"()", "call"},
                      {"[]", "index"},
                      {" new", "operator_new"},
                      {" new[]", "operator_new_array"},
                      {" delete", "operator_delete"},
                      {" delete[]", "operator_delete_array"}};

static const char *const basic_words[BASIC_TYPE_COUNT] = {
    "error",  "void",   "nullptr", "bool",   "char",   "schar",  "uchar", "short",
    "ushort", "char16", "wchar",   "char32", "int",    "uint",   "long",  "ulong",
    "llong",  "ullong", "half",    "float",  "double", "ldouble"};

const char *basic_type_word(const Type *type) {
    return basic_words[type->kind];
}

static void add_decl(Program *program, Text *text, const Decl *decl, bool is_qualified);

static void add_word(Text *text, const char *word) {
    if (text->length) text_add_char(text, '_');
    text_add(text, word);
}

static void add_type(Program *program, Text *text, const Type *type) {
    if (type->kind == TYPE_CLASS) {
        add_decl(program, text, &type->record->decl, false);
    } else if (type->kind == TYPE_ENUM) {
        add_decl(program, text, &type->enumeration->decl, false);
    } else if (type->kind <= TYPE_LONG_DOUBLE) {
        add_word(text, basic_words[type->kind]);
    } else if (type->kind == TYPE_VECTOR || type->kind == TYPE_OPAQUE) {
        const char *name = type_text(program, type->unqualified);
        add_word(text, strchr(name, ' ') ? strchr(name, ' ') + 1 : name);
    } else if (type->target) {
        add_type(program, text, type->target);
        add_word(text, type->kind == TYPE_ARRAY      ? "array"
                       : type->kind == TYPE_FUNCTION ? "function"
                       : type_is_reference(type)     ? "ref"
                                                     : "ptr");
    }
}

static void add_value(Text *text, const Argument *value) {
    bool is_negative = type_is_integer_or_enum(value->type) && type_is_signed(value->type) &&
                       (int64_t)value->integer < 0;
    if (value->type->kind == TYPE_BOOL) {
        add_word(text, value->integer ? "true" : "false");
    } else {
        add_word(text, is_negative ? "minus" : "");
        text_add_unsigned(text, is_negative ? -value->integer : value->integer);
    }
}

static void add_arguments(Program *program, Text *text, const Arguments *arguments) {
    for (uint32_t i = 0; i < arguments->count && text->length < LONGEST_ARGUMENTS; i++) {
        const Argument *argument = &arguments->items[i];
        if (argument->kind == ARGUMENT_TYPE)
            add_type(program, text, argument->type);
        else if (argument->kind == ARGUMENT_PACK)
            add_arguments(program, text, &argument->elements);
        else if (argument->kind == ARGUMENT_TEMPLATE)
            add_decl(program, text, &argument->template->decl, false);
        else if (argument->entity)
            add_decl(program, text, argument->entity, false);
        else
            add_value(text, argument);
    }
}

static bool is_unary(const Function *function) {
    return function->decl.type->parameter_count + function_has_object(function) == 1;
}

// A free operator is named after its first class operand, as a member would be.
static void add_operand_class(Program *program, Text *text, const Function *function) {
    const Type *type = function->decl.type;
    for (uint32_t i = 0; !function->parent && i < type->parameter_count; i++) {
        const Type *operand = type_referent(type->parameters[i]);
        if (operand->kind != TYPE_CLASS && operand->kind != TYPE_ENUM) continue;
        add_type(program, text, operand);
        return;
    }
}

static bool add_operator(Program *program, Text *text, const Function *function,
                         const char *symbol) {
    if (symbol[0] == '"') {
        add_word(text, "literal");
        text_add(text, symbol + 2);
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(operator_words); i++) {
        if (strcmp(symbol, operator_words[i].symbol) != 0) continue;
        const char *word = operator_words[i].word;
        if (is_unary(function) && symbol[0] == '-' && !symbol[1]) word = "negate";
        if (is_unary(function) && symbol[0] == '*' && !symbol[1]) word = "dereference";
        add_operand_class(program, text, function);
        add_word(text, word);
        return true;
    }
    return false;
}

static void add_function_name(Program *program, Text *text, const Function *function) {
    static const char prefix[] = "operator";
    const char *name = name_text(program->context, function->decl.name);
    Special special = function->state ? function->state->special : SPECIAL_NONE;
    if (function->role == ROLE_CONSTRUCTOR) {
        add_word(text, special == SPECIAL_COPY_CONSTRUCTOR   ? "copy"
                       : special == SPECIAL_MOVE_CONSTRUCTOR ? "move"
                                                             : "construct");
    } else if (function->role == ROLE_DESTRUCTOR) {
        add_word(text, "destroy");
    } else if (function->role == ROLE_CONVERSION) {
        add_word(text, "to");
        add_type(program, text, function->decl.type->target);
    } else if (strncmp(name, prefix, strlen(prefix)) != 0 ||
               !add_operator(program, text, function, name + strlen(prefix))) {
        add_word(text, name);
    }
}

static const Decl *qualifying_decl(const Decl *decl) {
    const Scope *scope = decl->scope;
    if (decl->kind == DECL_FIELD) return NULL;
    if (decl->kind == DECL_CLASS && ((const Class *)decl)->is_closure)
        while (scope && scope->kind == SCOPE_BLOCK) scope = scope->parent;
    else if (scope && scope->kind == SCOPE_FUNCTION)
        return NULL;
    if (!scope || !scope->owner) return NULL;
    return scope->kind != SCOPE_NAMESPACE || scope->owner->name ? scope->owner : NULL;
}

static void add_decl(Program *program, Text *text, const Decl *decl, bool is_qualified) {
    const Decl *owner = is_qualified ? qualifying_decl(decl) : NULL;
    if (owner) add_decl(program, text, owner, true);
    if (decl->kind == DECL_FUNCTION)
        add_function_name(program, text, (const Function *)decl);
    else if (decl->name)
        add_word(text, name_text(program->context, decl->name));
    else if (decl->kind == DECL_CLASS && ((const Class *)decl)->is_closure)
        add_word(text, "lambda");
    else
        add_word(text, "unnamed");
    if (decl->instance) add_arguments(program, text, &decl->instance->arguments);
}

const char *decl_identifier(Program *program, const Decl *decl) {
    bool is_plain = decl->kind != DECL_FUNCTION && decl->name && !decl->instance;
    if (is_plain && !qualifying_decl(decl)) return name_text(program->context, decl->name);
    Text text = {.arena = &program->context->arena};
    add_decl(program, &text, decl, true);
    return text_string(&text);
}
