// Reads the names of types, and the signatures in the table of built-ins.
#include "sema/builtins/signatures.h"

enum { MAX_PARAMETERS = 5 };

bool skip_prefix(const char **text, const char *prefix) {
    const char *rest = *text;
    for (; *prefix; prefix++, rest++)
        if (*rest != *prefix) return false;
    *text = rest;
    return true;
}

uint32_t read_width(const char **text) {
    static const struct {
        const char *text;
        uint32_t width;
    } widths[] = {{"2", 2}, {"3", 3}, {"4", 4}, {"8", 8}, {"16", 16}};
    for (size_t i = 0; i < COUNT_OF(widths); i++)
        if (skip_prefix(text, widths[i].text)) return widths[i].width;
    return 1;
}

const TypeRow *read_type_name(const char **text) {
    const TypeRow *longest = NULL;
    const char *start = *text;
    for (const TypeRow *row = builtin_types; row->name; row++) {
        const char *rest = start;
        if (skip_prefix(&rest, row->name) && rest > *text) {
            longest = row;
            *text = rest;
        }
    }
    return longest;
}

Type *type_of_lanes(Types *types, TypeKind lane, uint32_t width) {
    if (width == 1) return types->basic[lane];
    return CPP_ONLY_TYPES & BIT(lane) ? NULL : type_vector(types, types->basic[lane], width);
}

Type *type_of_row(Types *types, const TypeRow *row, uint32_t width) {
    if (row->kind == TYPE_OPAQUE) return type_opaque(types, (Opaque){.kind = row->opaque});
    return type_of_lanes(types, row->kind, width);
}

Type *builtin_function_type(Types *types, Type *result, Type **parameters, uint32_t count) {
    return type_function(types, result, parameters, count, (FunctionTraits){.is_noexcept = true});
}

static TypeKind integer_of_size(Types *types, uint64_t size, bool is_signed) {
    const TypeRow *row = builtin_types;
    while (type_size(types->basic[row->kind]) != size ||
           type_is_signed(types->basic[row->kind]) != is_signed)
        row++;
    return row->kind;
}

// The lanes that a letter of FunctionRow stands for.
static TypeKind lane_of_letter(Types *types, char letter, TypeKind lane, uint32_t width) {
    const Type *type = types->basic[lane];
    switch (letter) {
    case 'I': return TYPE_INT;
    case 'M': return width == 1 ? TYPE_INT : integer_of_size(types, type_size(type), true);
    case 'S': return integer_of_size(types, type_size(type), true);
    case 'U': return integer_of_size(types, type_size(type), false);
    case 'W': return integer_of_size(types, 2 * type_size(type), type_is_signed(type));
    default: return lane;
    }
}

static Type *read_plain_type(Types *types, const char **text, TypeKind lane, uint32_t width) {
    if (**text >= 'A' && **text <= 'Z') {
        lane = lane_of_letter(types, *(*text)++, lane, width);
        const char *after_letter = *text;
        uint32_t own_width = read_width(text);
        bool has_own_width = *text != after_letter || skip_prefix(text, "1");
        return type_of_lanes(types, lane, has_own_width ? own_width : width);
    }
    bool is_write_only = skip_prefix(text, "write_only ");
    const TypeRow *row = read_type_name(text);
    if (is_write_only) return type_opaque(types, (Opaque){row->opaque, .is_write_only = true});
    return type_of_row(types, row, read_width(text));
}

static Type *read_type(Types *types, const char **text, TypeKind lane, uint32_t width) {
    unsigned qualifiers = 0;
    if (skip_prefix(text, "const ")) qualifiers = QUAL_CONST;
    if (skip_prefix(text, "volatile ")) qualifiers = QUAL_VOLATILE;
    Type *type = read_plain_type(types, text, lane, width);
    if (!skip_prefix(text, "*")) return type;
    return type_pointer(types, type_qualified(types, type, qualifiers));
}

Type *read_signature(Types *types, const char **text, TypeKind lane, uint32_t width) {
    Type *result = read_type(types, text, lane, width);
    Type *parameters[MAX_PARAMETERS];
    uint32_t count = 0;
    skip_prefix(text, "(");
    while (!skip_prefix(text, ");")) {
        parameters[count++] = read_type(types, text, lane, width);
        skip_prefix(text, ",");
    }
    return builtin_function_type(types, result, parameters, count);
}
