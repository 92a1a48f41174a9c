// Expands the tables of built-ins into functions and types, one name at a time.
#include "sema/builtins/builtins.h"

#include "base/names.h"
#include "sema/builtins/signatures.h"

// A name's meaning in the OpenCL dialects, and the part of it that ordinary C++ files see.
typedef struct Entry {
    BuiltinFamily opencl;
    BuiltinFamily cpp;
} Entry;

// The maps are by name.
struct Builtins {
    Context *context;
    Types *types;
    Map function_rows;
    Map entries; // of every name that has been looked up
    Entry absent;
};

// One name, while it is expanded.
typedef struct Expansion {
    Builtins *builtins;
    Name name;
    Name builtin; // as drivers spell it
    Entry entry;
} Expansion;

static void index_names(Builtins *builtins, const FunctionRow *row) {
    const char *names = row->names;
    do {
        size_t length = strcspn(names, " ");
        Name name = name_intern(builtins->context, names, length);
        *map_slot(&builtins->context->arena, &builtins->function_rows, name) = (void *)row;
        names += length;
    } while (skip_prefix(&names, " "));
}

Builtins *builtins_new(Program *program) {
    Builtins *builtins = ARENA_NEW(&program->context->arena, Builtins);
    builtins->context = program->context;
    builtins->types = &program->types;
    for (const FunctionRow *row = builtin_functions; row->names; row++) index_names(builtins, row);
    return builtins;
}

static bool is_cpp_type(const Type *type) {
    if (type->kind == TYPE_POINTER) type = type->target;
    return type->kind != TYPE_VECTOR && type->kind != TYPE_OPAQUE && type->kind != TYPE_HALF;
}

static bool is_cpp_signature(const Type *signature) {
    for (uint32_t i = 0; i < signature->parameter_count; i++)
        if (!is_cpp_type(signature->parameters[i])) return false;
    return is_cpp_type(signature->target);
}

static void add_overload(Expansion *expansion, Type *signature) {
    Arena *arena = &expansion->builtins->context->arena;
    Entry *entry = &expansion->entry;
    // The forms that mix vectors and scalars coincide for a scalar.
    if (entry->opencl.functions.count && VEC_LAST(entry->opencl.functions)->decl.type == signature)
        return;
    Function *function = ARENA_NEW(arena, Function);
    function->decl = (Decl){.kind = DECL_FUNCTION, .name = expansion->name, .type = signature};
    function->builtin = expansion->builtin;
    VEC_PUSH(arena, entry->opencl.functions, function);
    if (is_cpp_signature(signature)) VEC_PUSH(arena, entry->cpp.functions, function);
}

static void add_signatures(Expansion *expansion, const char *signatures, uint32_t over,
                           uint32_t widths) {
    Types *types = expansion->builtins->types;
    for (uint32_t width = 1; width <= MAX_LANES; width++) {
        for (int lane = 0; lane < BASIC_TYPE_COUNT && (widths & BIT(width)); lane++) {
            if (!(over & BIT(lane)) || !type_of_lanes(types, lane, width)) continue;
            for (const char *text = signatures; *text;)
                add_overload(expansion, read_signature(types, &text, lane, width));
        }
    }
}

static const FunctionRow *row_named(Builtins *builtins, const char *text, size_t length) {
    return map_get(&builtins->function_rows, name_intern(builtins->context, text, length));
}

// `text` is what follows `__builtin_`.
static void add_gnu_function(Expansion *expansion, const char *text) {
    Builtins *builtins = expansion->builtins;
    size_t length = strlen(text);
    if (length < 2) return;
    const FunctionRow *row = row_named(builtins, text, length);
    uint32_t over = row && row->gnu == GNU_GENERIC ? row->over : BIT(TYPE_DOUBLE);
    char suffix = text[length - 1];
    if (!row && (suffix == 'f' || suffix == 'l')) {
        over = BIT(suffix == 'f' ? TYPE_FLOAT : TYPE_LONG_DOUBLE);
        row = row_named(builtins, text, --length);
    }
    expansion->builtin = name_intern(builtins->context, text, length);
    if (row && row->gnu != GNU_NONE) add_signatures(expansion, row->signatures, over, SCALAR);
}

// A name such as vstore_half4_rte, which the table lists with `#` for its number.
static void add_function_of_width(Expansion *expansion, const char *text) {
    Builtins *builtins = expansion->builtins;
    int stem = (int)strcspn(text, "0123456789");
    const char *rest = text + stem;
    uint32_t width = read_width(&rest);
    const char *listed = arena_printf(&builtins->context->arena, "%.*s#%s", stem, text, rest);
    const FunctionRow *row = row_named(builtins, listed, strlen(listed));
    if (row) add_signatures(expansion, row->signatures, row->over, row->widths & BIT(width));
}

// From each type with the result's width or, where the bits are kept, with its size.
static void add_conversions(Expansion *expansion, Type *result, uint32_t widths, bool keeps_bits) {
    Types *types = expansion->builtins->types;
    for (uint32_t width = 1; width <= MAX_LANES; width++) {
        for (int lane = 0; lane < BASIC_TYPE_COUNT && (widths & BIT(width)); lane++) {
            Type *source = OVER_NUMBERS & BIT(lane) ? type_of_lanes(types, lane, width) : NULL;
            if (source && (!keeps_bits || type_size(source) == type_size(result)))
                add_overload(expansion, builtin_function_type(types, result, &source, 1));
        }
    }
}

// as_size_t and its like go by the plain name of their type.
static Name plain_reinterpretation(Context *context, TypeKind kind) {
    const TypeRow *row = builtin_types;
    while (row->kind != kind) row++;
    return name_of(context, arena_printf(&context->arena, "as_%s", row->name));
}

// [as_ | convert_] type [width], and after convert_ also [_sat] [rounding]
static void add_by_type_name(Expansion *expansion, const char *text) {
    static const char *const roundings[] = {"_rte", "_rtz", "_rtp", "_rtn"};
    bool keeps_bits = skip_prefix(&text, "as_");
    bool converts = !keeps_bits && skip_prefix(&text, "convert_");
    const TypeRow *row = read_type_name(&text);
    if (!row || (converts && !row->has_vectors)) return;
    uint32_t width = row->has_vectors ? read_width(&text) : 1;
    if (converts && (OVER_INTEGERS & BIT(row->kind))) skip_prefix(&text, "_sat");
    for (size_t i = 0; converts && i < COUNT_OF(roundings); i++)
        if (strcmp(text, roundings[i]) == 0) text = "";
    if (*text) return;

    Type *type = type_of_row(expansion->builtins->types, row, width);
    if (converts) {
        add_conversions(expansion, type, BIT(width), false);
    } else if (!keeps_bits) {
        expansion->entry.opencl.type = type;
    } else if (OVER_NUMBERS & BIT(row->kind)) {
        if (!row->has_vectors)
            expansion->builtin = plain_reinterpretation(expansion->builtins->context, row->kind);
        add_conversions(expansion, type, ALL_WIDTHS, true);
    }
}

static bool is_empty(const BuiltinFamily *family) {
    return !family->functions.count && !family->type;
}

static Entry *expand(Builtins *builtins, Name name) {
    Arena *arena = &builtins->context->arena;
    const char *text = name_text(builtins->context, name);
    const char *rest = text;
    const FunctionRow *row = map_get(&builtins->function_rows, name);
    Expansion expansion = {.builtins = builtins, .name = name, .builtin = name};
    if (row)
        add_signatures(&expansion, row->signatures, row->over, row->widths);
    else if (skip_prefix(&rest, "__builtin_"))
        add_gnu_function(&expansion, rest);
    else if (skip_prefix(&rest, "vload") || skip_prefix(&rest, "vstore"))
        add_function_of_width(&expansion, text);
    else
        add_by_type_name(&expansion, text);
    if (is_empty(&expansion.entry.opencl)) return &builtins->absent;
    return arena_copy(arena, &expansion.entry, sizeof expansion.entry);
}

BuiltinFamily *builtins_find(Builtins *builtins, Name name, Dialect dialect) {
    if (!name) return NULL;
    void **slot = map_slot(&builtins->context->arena, &builtins->entries, name);
    if (!*slot) *slot = expand(builtins, name);
    Entry *entry = *slot;
    BuiltinFamily *family = dialect == DIALECT_CPP ? &entry->cpp : &entry->opencl;
    return is_empty(family) ? NULL : family;
}
