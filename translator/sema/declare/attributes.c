// Attributes. Those that we neither use nor refuse are hints, and are ignored.
#include "lex/literal.h"
#include "sema/internal.h"

enum { DEFAULT_ALIGNED = 16, MAX_ALIGNMENT = 1 << 16 };

// To ignore one of these would change what a program means.
static const char *const refused[] = {"vector_size",
                                      "ext_vector_type",
                                      "mode",
                                      "cleanup",
                                      "constructor",
                                      "destructor",
                                      "alias",
                                      "init_priority",
                                      "transparent_union",
                                      "scalar_storage_order",

                                      "address_space",
                                      "endian"};

static uint64_t alignment_of(Sema *sema, const SynArgument *operand, Pos pos) {
    uint64_t value = 0;
    if (operand->expr)
        return check_size_constant(sema, operand->expr, "an alignment", &value) ? value : 0;
    Type *type = type_referent(resolve_operand_type(sema, operand->type));
    return require_complete(sema, type, pos, "the operand of alignas") ? type_alignment(type) : 0;
}

static void raise_alignment(Sema *sema, Attributes *attributes, uint64_t value, Pos pos) {
    if ((value & (value - 1)) || value > MAX_ALIGNMENT)
        ERROR_AT(sema, pos, "an alignment must be a power of two, up to %d", MAX_ALIGNMENT);
    else if (value > attributes->alignment)
        attributes->alignment = (uint32_t)value;
}

static void add_alignment(Sema *sema, Attributes *attributes, const SynAttribute *syntax) {
    Pos pos = pos_of(sema, syntax->token);
    if (sema->frame.is_pattern) return;
    if (!syntax->arguments) {
        raise_alignment(sema, attributes, DEFAULT_ALIGNED, pos);
        return;
    }
    Parser parser = parser_for(sema, syntax->arguments + 1);
    const SynArgument *operand = parse_type_or_expression(&parser);
    bool is_expansion = parser_accept(&parser, TOK_ELLIPSIS);
    if (!parser_expect(&parser, TOK_RPAREN)) return;
    if (!is_expansion) {
        raise_alignment(sema, attributes, alignment_of(sema, operand, pos), pos);
        return;
    }
    Expansion expansion;
    for (expansion_begin(sema, &expansion, pos); expansion_next(sema, &expansion);)
        raise_alignment(sema, attributes, alignment_of(sema, operand, pos), pos);
}

static Name string_operand(Sema *sema, const SynAttribute *syntax) {
    const Token *token = &sema->tokens->tokens[syntax->arguments + 1];
    StringLiteral string;
    if (!syntax->arguments || token->kind != TOK_STRING ||
        !literal_string(sema->context, token, 1, &string))
        return NAME_NONE;
    return name_intern(sema->context, (const char *)string.bytes, string.size - 1);
}

// ( type-id ) | ( constant-expression , constant-expression , constant-expression )
static const char *kernel_operands(Sema *sema, const SynAttribute *syntax, bool is_type) {
    Parser parser = parser_for(sema, syntax->token + 1);
    parser_expect(&parser, TOK_LPAREN);
    if (is_type) {
        const SynType *type = parse_type(&parser);
        return parser_expect(&parser, TOK_RPAREN)
                   ? show_type(sema, resolve_operand_type(sema, type)->unqualified)
                   : "";
    }
    uint64_t sizes[3] = {0};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const SynExpr *size = parse_constant_expression(&parser);
        if (parser_expect(&parser, i + 1 < COUNT_OF(sizes) ? TOK_COMMA : TOK_RPAREN) &&
            check_size_constant(sema, size, "a work-group size", &sizes[i]) &&
            (!sizes[i] || sizes[i] > INT32_MAX))
            ERROR_AT(sema, pos_of(sema, size->token), "no work-group can have this size");
    }
    return arena_printf(sema->arena, "%u, %u, %u", (unsigned)sizes[0], (unsigned)sizes[1],
                        (unsigned)sizes[2]);
}

static void add_kernel_attribute(Sema *sema, Attributes *attributes, const SynAttribute *syntax,
                                 const char *name) {
    bool is_type = strcmp(name, "vec_type_hint") == 0;
    if (!is_type && strcmp(name, "reqd_work_group_size") != 0 &&
        strcmp(name, "work_group_size_hint") != 0)
        return;
    const char *later = attributes->of_kernel;
    attributes->of_kernel =
        arena_printf(sema->arena, "%s(%s)%s%s", name, kernel_operands(sema, syntax, is_type),
                     later ? ", " : "", later ? later : "");
}

void add_attributes(Sema *sema, Attributes *attributes, const SynAttribute *syntax) {
    for (; syntax; syntax = syntax->next) {
        const char *name = spelling(sema, syntax->name);
        if (strcmp(name, "clf_builtin") == 0) {
            attributes->builtin = string_operand(sema, syntax);
            continue;
        }
        if (!syntax->name || strcmp(name, "aligned") == 0) add_alignment(sema, attributes, syntax);
        add_kernel_attribute(sema, attributes, syntax, name);
        attributes->is_packed |= strcmp(name, "packed") == 0;
        attributes->is_noinline |= strcmp(name, "noinline") == 0;
        attributes->is_always_inline |= strcmp(name, "always_inline") == 0;
        for (size_t i = 0; i < COUNT_OF(refused); i++)
            if (strcmp(name, refused[i]) == 0)
                ERROR_AT(sema, pos_of(sema, syntax->token), "the attribute '%s' is not supported",
                         name);
    }
}

Attributes declared_attributes(Sema *sema, const SynType *syntax) {
    Attributes attributes = {0};
    add_attributes(sema, &attributes, syntax->specifiers.attributes);
    add_attributes(sema, &attributes, syntax->declarator.attributes);
    return attributes;
}
