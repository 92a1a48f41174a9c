// Gives everything a legal OpenCL C identifier that is as close to the user's as it can be.
#include "emit/emitter.h"

// Keywords, types and macros of OpenCL C, of later versions and of drivers, and the output's own.
static const char *const keywords[] = {
    "auto break case const continue default do else enum extern for goto if inline register "
    "restrict return signed sizeof static struct switch typedef union unsigned void volatile while "
    "asm typeof true false global local constant private generic kernel read_only write_only "
    "read_write uniform pipe complex imaginary vec_step defined main",
    "size_t ptrdiff_t intptr_t uintptr_t event_t sampler_t queue_t ndrange_t clk_event_t "
    "reserve_id_t image1d_t image1d_array_t image1d_buffer_t image2d_t image2d_array_t "
    "image2d_depth_t image2d_array_depth_t image2d_msaa_t image2d_array_msaa_t "
    "image2d_msaa_depth_t image2d_array_msaa_depth_t image3d_t dev_image_t dev_sampler_t "
    "memory_order memory_scope kernel_exec",
    "NULL NAN INFINITY MAXFLOAT HUGE_VAL HUGE_VALF CHAR_BIT CHAR_MAX CHAR_MIN SCHAR_MAX SCHAR_MIN "
    "UCHAR_MAX SHRT_MAX SHRT_MIN USHRT_MAX INT_MAX INT_MIN UINT_MAX LONG_MAX LONG_MIN ULONG_MAX "
    "MAX_WORK_DIM CLANG_MAJOR clf_heap clf_item clf_pointer clf_pool"};

// Each is also reserved with a vector's or a matrix's size after it.
static const char *const scalar_types[] = {"bool", "char",  "uchar",  "short", "ushort",
                                           "int",  "uint",  "long",   "ulong", "ulonglong",
                                           "half", "float", "double", "quad"};

// OpenCL's functions, and those of C that a driver's compiler may call on its own.
static const char *const builtins[] = {
    "acos acosh acospi asin asinh asinpi atan atan2 atanh atanpi atan2pi cbrt ceil copysign cos "
    "cosh cospi erfc erf exp exp2 exp10 expm1 fabs fdim floor fma fmax fmin fmod fract frexp hypot "
    "ilogb ldexp lgamma lgamma_r log log2 log10 log1p logb mad maxmag minmag modf nan nextafter "
    "pow pown powr remainder remquo rint rootn round rsqrt sin sincos sinh sinpi sqrt tan tanh "
    "tanpi tgamma trunc nearbyint",
    "abs abs_diff add_sat hadd rhadd clamp clz ctz mad_hi mad_sat max min mul_hi rotate sub_sat "
    "upsample popcount mad24 mul24 degrees mix radians step smoothstep sign cross dot distance "
    "length normalize fast_distance fast_length fast_normalize isequal isnotequal isgreater "
    "isgreaterequal isless islessequal islessgreater isfinite isinf isnan isnormal isordered "
    "isunordered signbit any all bitselect select shuffle shuffle2",
    "get_work_dim get_global_size get_global_id get_local_size get_local_id get_num_groups "
    "get_group_id get_global_offset get_fence get_global_linear_id get_local_linear_id barrier "
    "mem_fence read_mem_fence write_mem_fence async_work_group_copy async_work_group_strided_copy "
    "wait_group_events prefetch printf to_global to_local to_private memcpy memmove memset memcmp "
    "bcmp strlen puts putchar malloc calloc free abort exit"};

// Whole families. A name that starts with one is safe once it ends in an underscore.
static const char *const macro_prefixes[] = {"__",    "CL_",  "CLK_",  "CLF_", "cl_", "cles_",
                                             "FLT_",  "DBL_", "HALF_", "FP_",  "M_",  "POCL_",
                                             "LLVM_", "IMG_", "_cl",   "as_"};
static const char *const builtin_prefixes[] = {
    "convert_",   "vload",      "vstore",      "atomic_",       "atom_",
    "native_",    "half_",      "memory_",     "read_image",    "write_image",
    "get_image_", "sub_group_", "work_group_", "get_sub_group", "pocl_"};

static NameUse *use_of(Identifiers *identifiers, Name name) {
    while (name >= identifiers->uses.capacity)
        identifiers->uses.items = vec_grow(&identifiers->context->arena, identifiers->uses.items,
                                           &identifiers->uses.capacity, sizeof(NameUse));
    return &identifiers->uses.items[name];
}

static void reserve_words(Identifiers *identifiers, const char *words, bool are_keywords) {
    while (*words) {
        size_t length = strcspn(words, " ");
        NameUse *use = use_of(identifiers, name_intern(identifiers->context, words, length));
        *(are_keywords ? &use->is_keyword : &use->is_builtin) = true;
        words += length + (words[length] == ' ');
    }
}

void identifiers_init(Identifiers *identifiers, const IrProgram *program) {
    Context *context = program->context;
    *identifiers = (Identifiers){.context = context, .scratch = {.arena = &context->arena}};
    identifiers->uses.capacity = 2 * name_count(context);
    identifiers->uses.items = ARENA_ARRAY(&context->arena, NameUse, identifiers->uses.capacity);
    for (size_t i = 0; i < COUNT_OF(keywords); i++) reserve_words(identifiers, keywords[i], true);
    for (size_t i = 0; i < COUNT_OF(builtins); i++) reserve_words(identifiers, builtins[i], false);
    // A local may hide a built-in only if the program never calls it.
    VEC_EACH (i, program->builtins)
        use_of(identifiers, program->builtins.items[i])->is_taken = true;
}

static bool has_prefix(const char *text, const char *const *prefixes, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (*text == *prefixes[i] && strncmp(text, prefixes[i], strlen(prefixes[i])) == 0)
            return true;
    return false;
}

static bool is_type_name(const char *text) {
    for (size_t i = 0; i < COUNT_OF(scalar_types); i++) {
        if (*text != *scalar_types[i]) continue;
        size_t length = strlen(scalar_types[i]);
        if (strncmp(text, scalar_types[i], length) == 0 &&
            !text[length + strspn(text + length, "0123456789x")])
            return true;
    }
    return false;
}

static bool is_identifier_byte(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
           (byte >= '0' && byte <= '9') || byte == '_';
}

static Name intern_scratch(Identifiers *identifiers) {
    return name_intern(identifiers->context, identifiers->scratch.bytes,
                       identifiers->scratch.length);
}

static Name with_underscore(Identifiers *identifiers, Name name) {
    identifiers->scratch.length = 0;
    text_add(&identifiers->scratch, name_text(identifiers->context, name));
    text_add_char(&identifiers->scratch, '_');
    return intern_scratch(identifiers);
}

static Name make_legal(Identifiers *identifiers, Name hint) {
    const char *text = hint ? name_text(identifiers->context, hint) : "tmp";
    Text *legal = &identifiers->scratch;
    size_t length = 0;
    while (is_identifier_byte(text[length])) length++;
    bool starts_with_digit = *text >= '0' && *text <= '9';
    Name name = hint;
    if (!hint || text[length] || starts_with_digit) {
        legal->length = 0;
        if (starts_with_digit) text_add_char(legal, '_');
        for (const char *byte = text; *byte; byte++) {
            if ((unsigned char)*byte > INT8_MAX)
                text_printf(legal, "x%02X", (unsigned char)*byte);
            else
                text_add_char(legal, is_identifier_byte(*byte) ? *byte : '_');
        }
        name = intern_scratch(identifiers);
        text = name_text(identifiers->context, name);
    }
    bool is_reserved = use_of(identifiers, name)->is_keyword || is_type_name(text) ||
                       (text[0] == '_' && text[1] >= 'A' && text[1] <= 'Z') ||
                       has_prefix(text, macro_prefixes, COUNT_OF(macro_prefixes));
    return is_reserved ? with_underscore(identifiers, name) : name;
}

static Name legal_name(Identifiers *identifiers, Name hint) {
    Name legal = use_of(identifiers, hint)->legal;
    if (!legal) legal = make_legal(identifiers, hint);
    return use_of(identifiers, hint)->legal = legal;
}

static Name numbered(Identifiers *identifiers, Name stem, uint32_t number) {
    Text *text = &identifiers->scratch;
    text->length = 0;
    text_add_bytes(text, name_text(identifiers->context, stem),
                   name_length(identifiers->context, stem));
    text_add_char(text, '_');
    text_add_unsigned(text, number);
    return intern_scratch(identifiers);
}

static Name claim(Identifiers *identifiers, Name stem) {
    Name name = stem;
    while (use_of(identifiers, name)->is_taken)
        name = numbered(identifiers, stem, ++use_of(identifiers, stem)->last_suffix + 1);
    use_of(identifiers, name)->is_taken = true;
    return name;
}

// Also `sinf` and its kin, which a driver's compiler may call.
static bool is_builtin(Identifiers *identifiers, Name name) {
    const char *text = name_text(identifiers->context, name);
    uint32_t length = name_length(identifiers->context, name);
    if (use_of(identifiers, name)->is_builtin) return true;
    return length > 1 && text[length - 1] == 'f' &&
           use_of(identifiers, name_intern(identifiers->context, text, length - 1))->is_builtin;
}

Name claim_file_name(Identifiers *identifiers, Name hint) {
    Name stem = legal_name(identifiers, hint);
    if (is_builtin(identifiers, stem) || has_prefix(name_text(identifiers->context, stem),
                                                    builtin_prefixes, COUNT_OF(builtin_prefixes)))
        stem = with_underscore(identifiers, stem);
    return claim(identifiers, stem);
}

Name claim_local_name(Identifiers *identifiers, Name hint) {
    Claim entry = {.stem = legal_name(identifiers, hint)};
    entry.earlier_suffix = use_of(identifiers, entry.stem)->last_suffix;
    entry.name = claim(identifiers, entry.stem);
    VEC_PUSH(&identifiers->context->arena, identifiers->claims, entry);
    return entry.name;
}

void release_local_names(Identifiers *identifiers, uint32_t claim_count) {
    while (identifiers->claims.count > claim_count) {
        const Claim *entry = &identifiers->claims.items[--identifiers->claims.count];
        use_of(identifiers, entry->name)->is_taken = false;
        use_of(identifiers, entry->stem)->last_suffix = entry->earlier_suffix;
    }
}

Name claim_member_name(Identifiers *identifiers, Name hint) {
    Name stem = legal_name(identifiers, hint);
    Name name = stem;
    if (use_of(identifiers, stem)->member_of != identifiers->struct_count)
        use_of(identifiers, stem)->last_member_suffix = 0;
    while (use_of(identifiers, name)->member_of == identifiers->struct_count)
        name = numbered(identifiers, stem, ++use_of(identifiers, stem)->last_member_suffix + 1);
    use_of(identifiers, name)->member_of = identifiers->struct_count;
    return name;
}

bool claim_kernel_name(Identifiers *identifiers, Name name) {
    NameUse *use = use_of(identifiers, name);
    bool is_free = !use->is_keyword && !use->is_builtin && !use->is_taken &&
                   !is_type_name(name_text(identifiers->context, name));
    use->is_taken = true;
    return is_free;
}
