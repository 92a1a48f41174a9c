// Expands the tables of built-ins into functions and types, one name at a time.
#include "sema/builtins/builtins.h"

#include "base/names.h"
#include "sema/builtins/table.h"

enum { MAX_SIGNATURE_LENGTH = 8 };

typedef struct Entry {
    BuiltinFamily family;
    bool is_in_cpp; // visible in ordinary C++ files too
} Entry;

// The maps are by name.
struct Builtins {
    Context *context;
    Types *types;
    Map function_rows;
    Map refusal_rows;
    Map entries; // of every name that has been looked up
    Entry absent;
};

static const char *next_word(const char *word, size_t length) {
    return word[length] ? word + length + 1 : word + length;
}

// Advances `*text` past `prefix`, if it starts so.
static bool skip(const char **text, const char *prefix) {
    const char *rest = *text;
    for (; *prefix; prefix++, rest++)
        if (*rest != *prefix) return false;
    *text = rest;
    return true;
}

static bool skip_any(const char **text, const char *const *choices) {
    for (; *choices; choices++)
        if (skip(text, *choices)) return true;
    return false;
}

static void index_names(Builtins *builtins, Map *index, const char *names, const void *row) {
    while (*names) {
        size_t length = strcspn(names, " ");
        Name name = name_intern(builtins->context, names, length);
        *map_slot(&builtins->context->arena, index, name) = (void *)row;
        names = next_word(names, length);
    }
}

Builtins *builtins_new(Program *program) {
    Builtins *builtins = ARENA_NEW(&program->context->arena, Builtins);
    builtins->context = program->context;
    builtins->types = &program->types;
    for (const FunctionRow *row = builtin_functions; row->names; row++)
        index_names(builtins, &builtins->function_rows, row->names, row);
    for (const RefusalRow *row = builtin_refusals; row->names; row++)
        index_names(builtins, &builtins->refusal_rows, row->names, row);
    return builtins;
}

static Type *integer_of_size(Types *types, uint64_t size, bool is_signed) {
    const TypeRow *row = builtin_types;
    while (type_size(types->basic[row->kind]) != size ||
           type_is_signed(types->basic[row->kind]) != is_signed)
        row++;
    return types->basic[row->kind];
}

// Reads one type of a signature (see FunctionRow).
static Type *read_type(Types *types, const char **letters, Type *generic) {
    switch (*(*letters)++) {
    case '*': return type_pointer(types, read_type(types, letters, generic));
    case 'S': return integer_of_size(types, type_size(generic), true);
    case 'U': return integer_of_size(types, type_size(generic), false);
    case 'W': return integer_of_size(types, 2 * type_size(generic), type_is_signed(generic));
    case 'i': return types->basic[TYPE_INT];
    case 'u': return types->basic[TYPE_UINT];
    case 'z': return types->basic[TYPE_ULONG];
    default: return generic;
    }
}

// `signature` holds the result, then the parameters.
static void add_overload(Builtins *builtins, Entry *entry, Name name, Name builtin,
                         Type **signature, uint32_t length) {
    Function *function = ARENA_NEW(&builtins->context->arena, Function);
    function->decl.kind = DECL_FUNCTION;
    function->decl.name = name;
    function->decl.type = type_function(builtins->types, signature[0], signature + 1, length - 1,
                                        (FunctionTraits){.is_noexcept = true});
    function->builtin = builtin;
    VEC_PUSH(&builtins->context->arena, entry->family.functions, function);
    entry->is_in_cpp = true;
}

static void add_row(Builtins *builtins, Entry *entry, Name name, Name builtin,
                    const FunctionRow *row, TypeSet over) {
    for (int kind = 0; kind < BASIC_TYPE_COUNT; kind++) {
        if (!(over & TYPE_BIT(kind))) continue;
        const char *letters = row->signatures;
        do {
            Type *signature[MAX_SIGNATURE_LENGTH];
            uint32_t length = 0;
            do {
                signature[length++] =
                    read_type(builtins->types, &letters, builtins->types->basic[kind]);
            } while (*letters && *letters != ' ');
            add_overload(builtins, entry, name, builtin, signature, length);
        } while (skip(&letters, " "));
    }
}

// `text` is what follows `__builtin_`.
static void add_gnu_function(Builtins *builtins, Entry *entry, Name name, const char *text) {
    size_t length = strlen(text);
    if (length < 2) return;
    Name builtin = name_intern(builtins->context, text, length);
    const FunctionRow *row = map_get(&builtins->function_rows, builtin);
    TypeKind kind = TYPE_DOUBLE;
    if (!row && (text[length - 1] == 'f' || text[length - 1] == 'l')) {
        kind = text[length - 1] == 'f' ? TYPE_FLOAT : TYPE_LONG_DOUBLE;
        builtin = name_intern(builtins->context, text, length - 1);
        row = map_get(&builtins->function_rows, builtin);
    }
    if (!row || row->gnu == GNU_NONE) return;
    bool is_generic = row->gnu == GNU_GENERIC && kind == TYPE_DOUBLE;
    add_row(builtins, entry, name, builtin, row, is_generic ? row->over : TYPE_BIT(kind));
}

static void refuse(Builtins *builtins, Entry *entry, Name name, const RefusalRow *row) {
    entry->family.refusal =
        arena_printf(&builtins->context->arena, "'%s' cannot be translated: %s are not supported",
                     name_text(builtins->context, name), row->subject);
    entry->is_in_cpp = row->is_in_cpp;
}

// The longest type name at the start of `*text`, which is advanced past it; or NULL.
static const TypeRow *skip_type_name(const char **text) {
    const TypeRow *longest = NULL;
    const char *start = *text;
    for (const TypeRow *row = builtin_types; row->name; row++) {
        const char *rest = start;
        if (skip(&rest, row->name) && rest > *text) {
            longest = row;
            *text = rest;
        }
    }
    return longest;
}

// convert_T and as_T, for each source type that they accept.
static void add_conversions(Builtins *builtins, Entry *entry, Name name, Type *result,
                            bool keeps_bits) {
    Name builtin = name;
    if (keeps_bits) {
        // as_size_t and its like are known to drivers by the plain name of their type.
        const TypeRow *row = builtin_types;
        while (row->kind != result->kind) row++;
        builtin =
            name_of(builtins->context, arena_printf(&builtins->context->arena, "as_%s", row->name));
    }
    for (int kind = 0; kind < BASIC_TYPE_COUNT; kind++) {
        Type *signature[] = {result, builtins->types->basic[kind]};
        if (!(OVER_NUMBERS & TYPE_BIT(kind))) continue;
        if (keeps_bits && type_size(signature[1]) != type_size(result)) continue;
        add_overload(builtins, entry, name, builtin, signature, COUNT_OF(signature));
    }
}

// [as_ | convert_] type [width], and after convert_ also [_sat] [rounding]
static void add_by_type_name(Builtins *builtins, Entry *entry, Name name, const char *text) {
    static const char *const widths[] = {"2", "3", "4", "8", "16", NULL};
    static const char *const roundings[] = {"_rte", "_rtz", "_rtp", "_rtn", NULL};
    static const RefusalRow vectors = {.subject = "vector types"};

    bool keeps_bits = skip(&text, "as_");
    bool converts = !keeps_bits && skip(&text, "convert_");
    const TypeRow *row = skip_type_name(&text);
    if (!row || (converts && !row->is_arithmetic)) return;
    Type *type = builtins->types->basic[row->kind];
    bool is_vector = row->is_arithmetic && skip_any(&text, widths);
    if (converts && type_is_integer(type)) skip(&text, "_sat");
    if (converts) skip_any(&text, roundings);
    if (*text) return;

    if (is_vector)
        refuse(builtins, entry, name, &vectors);
    else if (keeps_bits || converts)
        add_conversions(builtins, entry, name, type, keeps_bits);
    else if (!row->is_keyword)
        entry->family.type = type;
}

static const RefusalRow *refusal_of(const Builtins *builtins, Name name, const char *text) {
    const RefusalRow *listed = map_get(&builtins->refusal_rows, name);
    if (listed) return listed;
    for (const RefusalRow *row = builtin_refused_prefixes; row->names; row++)
        if (skip(&text, row->names)) return row;
    return NULL;
}

static Entry *expand(Builtins *builtins, Name name) {
    const char *text = name_text(builtins->context, name);
    const FunctionRow *functions = map_get(&builtins->function_rows, name);
    const RefusalRow *refusal = refusal_of(builtins, name, text);
    Entry entry = {0};
    if (functions)
        add_row(builtins, &entry, name, name, functions, functions->over);
    else if (refusal)
        refuse(builtins, &entry, name, refusal);
    else if (skip(&text, "__builtin_"))
        add_gnu_function(builtins, &entry, name, text);
    else
        add_by_type_name(builtins, &entry, name, text);

    if (!entry.family.functions.count && !entry.family.type && !entry.family.refusal)
        return &builtins->absent;
    return arena_copy(&builtins->context->arena, &entry, sizeof entry);
}

BuiltinFamily *builtins_find(Builtins *builtins, Name name, Dialect dialect) {
    if (!name) return NULL;
    void **slot = map_slot(&builtins->context->arena, &builtins->entries, name);
    if (!*slot) *slot = expand(builtins, name);
    Entry *entry = *slot;
    if (entry == &builtins->absent || (dialect == DIALECT_CPP && !entry->is_in_cpp)) return NULL;
    return &entry->family;
}
