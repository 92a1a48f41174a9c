// The macros that exist before the first line of input, written as directives.
#include "base/diagnostics.h"
#include "lex/preprocessor/preprocessor.h"

// Each line is what follows `#define`.
static const char in_every_dialect[] =
    "__clfront__ 1\n"
    "__VERSION__ \"clfront " CLFRONT_VERSION "\"\n"
    "__STDC__ 1\n"
    "__STDC_HOSTED__ 0\n"
    // Fixed, so that the same input always gives the same output.
    "__DATE__ \"Jan  1 1970\"\n"
    "__TIME__ \"00:00:00\"\n"
    // The data model
    "__LP64__ 1\n"
    "__CHAR_BIT__ 8\n"
    "__ORDER_LITTLE_ENDIAN__ 1234\n"
    "__ORDER_BIG_ENDIAN__ 4321\n"
    "__BYTE_ORDER__ __ORDER_LITTLE_ENDIAN__\n"
    "__SIZEOF_SHORT__ 2\n"
    "__SIZEOF_INT__ 4\n"
    "__SIZEOF_LONG__ 8\n"
    "__SIZEOF_LONG_LONG__ 8\n"
    "__SIZEOF_POINTER__ 8\n"
    "__SIZEOF_SIZE_T__ 8\n"
    "__SIZEOF_FLOAT__ 4\n"
    "__SIZEOF_DOUBLE__ 8\n"
    "__SIZEOF_LONG_DOUBLE__ 8\n"
    "__SIZEOF_WCHAR_T__ 4\n"
    "__SIZE_TYPE__ unsigned long\n"
    "__PTRDIFF_TYPE__ long\n"
    "__INTPTR_TYPE__ long\n"
    "__UINTPTR_TYPE__ unsigned long\n"
    "__SCHAR_MAX__ 127\n"
    "__SHRT_MAX__ 32767\n"
    "__INT_MAX__ 2147483647\n"
    "__LONG_MAX__ 9223372036854775807L\n"
    "__LONG_LONG_MAX__ 9223372036854775807LL\n"
    "__SIZE_MAX__ 18446744073709551615UL\n"
    // Other compilers' decorations that mean nothing here
    "__extension__\n"
    "__host__\n"
    "__device__\n"
    "__forceinline__\n";

static const char in_cpp[] = "__cplusplus 201703L\n"
                             "__STDCPP_DEFAULT_NEW_ALIGNMENT__ 16UL\n"
                             "__cpp_aggregate_bases 201603L\n"
                             "__cpp_aggregate_nsdmi 201304L\n"
                             "__cpp_alias_templates 200704L\n"
                             "__cpp_aligned_new 201606L\n"
                             "__cpp_attributes 200809L\n"
                             "__cpp_binary_literals 201304L\n"
                             "__cpp_capture_star_this 201603L\n"
                             "__cpp_constexpr 201603L\n"
                             "__cpp_decltype 200707L\n"
                             "__cpp_decltype_auto 201304L\n"
                             "__cpp_deduction_guides 201703L\n"
                             "__cpp_delegating_constructors 200604L\n"
                             "__cpp_enumerator_attributes 201411L\n"
                             "__cpp_fold_expressions 201603L\n"
                             "__cpp_generic_lambdas 201304L\n"
                             "__cpp_guaranteed_copy_elision 201606L\n"
                             "__cpp_hex_float 201603L\n"
                             "__cpp_if_constexpr 201606L\n"
                             "__cpp_inheriting_constructors 201511L\n"
                             "__cpp_init_captures 201304L\n"
                             "__cpp_initializer_lists 200806L\n"
                             "__cpp_inline_variables 201606L\n"
                             "__cpp_lambdas 200907L\n"
                             "__cpp_namespace_attributes 201411L\n"
                             "__cpp_nested_namespace_definitions 201411L\n"
                             "__cpp_nontype_template_args 201411L\n"
                             "__cpp_nontype_template_parameter_auto 201606L\n"
                             "__cpp_nsdmi 200809L\n"
                             "__cpp_range_based_for 201603L\n"
                             "__cpp_raw_strings 200710L\n"
                             "__cpp_ref_qualifiers 200710L\n"
                             "__cpp_return_type_deduction 201304L\n"
                             "__cpp_rtti 199711L\n"
                             "__cpp_rvalue_references 200610L\n"
                             "__cpp_static_assert 201411L\n"
                             "__cpp_structured_bindings 201606L\n"
                             "__cpp_unicode_characters 200704L\n"
                             "__cpp_unicode_literals 200710L\n"
                             "__cpp_user_defined_literals 200809L\n"
                             "__cpp_variable_templates 201304L\n"
                             "__cpp_variadic_templates 200704L\n"
                             "__cpp_variadic_using 201611L\n";

static const char in_opencl[] =
    "__OPENCL_VERSION__ 120\n"
    "__OPENCL_C_VERSION__ 120\n"
    "CL_VERSION_1_0 100\n"
    "CL_VERSION_1_1 110\n"
    "CL_VERSION_1_2 120\n"
    "__ENDIAN_LITTLE__ 1\n"
    "cl_khr_byte_addressable_store 1\n"
    "cl_khr_global_int32_base_atomics 1\n"
    "cl_khr_global_int32_extended_atomics 1\n"
    "cl_khr_local_int32_base_atomics 1\n"
    "cl_khr_local_int32_extended_atomics 1\n"
    "cl_khr_int64_base_atomics 1\n"
    "cl_khr_int64_extended_atomics 1\n"
    "cl_khr_fp64 1\n"
    "__IMAGE_SUPPORT__ 1\n"
    "vec_step __builtin_vec_step\n"
    "__kernel_exec(size,type) __kernel __attribute__((work_group_size_hint(size, 1, 1), "
    "vec_type_hint(type)))\n"
    "kernel_exec __kernel_exec\n";

static const char in_clcpp[] = "__OPENCL_CPP_VERSION__ 202100\n"
                               "__CL_CPP_VERSION_1_0__ 100\n"
                               "__CL_CPP_VERSION_2021__ 202100\n";

static const char in_cl[] = "__STDC_VERSION__ 199901L\n";

typedef struct MacroGroup {
    const char *lines;
    DialectSet dialects;
} MacroGroup;

static const MacroGroup groups[] = {{in_every_dialect, IN_ALL},
                                    {in_cpp, IN_CPP},
                                    {in_opencl, IN_OPENCL},
                                    {in_clcpp, IN_CLCPP},
                                    {in_cl, IN_CL}};

const char *predefined_macros(Arena *arena, DialectSet before, DialectSet after) {
    Text text = {.arena = arena};
    for (const MacroGroup *group = groups; group < groups + COUNT_OF(groups); group++) {
        bool defines = group->dialects & after;
        if (defines == ((group->dialects & before) != 0)) continue;
        for (const char *line = group->lines; *line; line = strchr(line, '\n') + 1) {
            text_add(&text, defines ? "#define " : "#undef ");
            text_add_bytes(&text, line, strcspn(line, defines ? "\n" : " \n"));
            text_add_char(&text, '\n');
        }
    }
    return text_string(&text);
}

const char *command_line_macros(Context *context, const LexOptions *options) {
    Text text = {.arena = &context->arena};
    VEC_EACH (i, options->macros) {
        MacroOption option = options->macros.items[i];
        if (strpbrk(option.text, "\r\n"))
            diag_bad_request(context, 0, "the macro '%s' holds a line break", option.text);
        int name_end = (int)strcspn(option.text, "=");
        if (option.undefines)
            text_printf(&text, "#undef %s", option.text);
        else
            text_printf(&text, "#define %.*s %s", name_end, option.text,
                        option.text[name_end] ? option.text + name_end + 1 : "1");
        // The blank line keeps a final backslash from joining the next option to this one.
        text_add(&text, "\n\n");
    }
    return text_string(&text);
}
