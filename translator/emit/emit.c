// Puts the output file together: macros, types, constant data, functions and the table of traps.
#include "emit/emit.h"

#include "base/diagnostics.h"
#include "emit/emitter.h"
#include "ir/print.h"

static void name_functions(Emitter *emitter) {
    const IrProgram *program = &emitter->program;
    VEC_EACH (i, program->kernels) {
        const IrFunction *kernel = program->kernels.items[i];
        emitter->function_names[kernel->id] = kernel->name;
        if (!claim_kernel_name(&emitter->identifiers, kernel->name))
            diag_error(
                emitter->context, kernel->pos,
                "a kernel keeps its name, but '%s' is taken by OpenCL C or by another kernel",
                name_text(emitter->context, kernel->name));
    }
    VEC_EACH (i, program->functions)
        if (!program->functions.items[i]->is_kernel)
            emitter->function_names[i] =
                claim_file_name(&emitter->identifiers, program->functions.items[i]->name);
}

static void put_pool(Emitter *emitter) {
    const IrGlobal *pool = emitter->program.pool;
    if (!pool) return;
    put(emitter, "constant ");
    put_type(emitter, pool->type, true);
    put(emitter, " clf_pool = ");
    emitter->depth = 1;
    put_initializer(emitter, pool->type, pool->bytes);
    emitter->depth = 0;
    put(emitter, ";\n\n");
}

// Escapes whatever could end the comment, the quotes or the line, or join the next line to it.
static void put_quoted_in_comment(Emitter *emitter, const char *bytes, size_t length) {
    put(emitter, "\"");
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = bytes[i];
        if (byte < ' ' || byte > '~' || strchr("\"\\?", byte))
            text_printf(emitter->out, "\\%03o", byte);
        else
            text_add_char(emitter->out, (char)byte);
    }
    put(emitter, "\"\n");
}

static void put_trap_table(Emitter *emitter) {
    const IrProgram *program = &emitter->program;
    VEC_EACH (i, program->trap_sites) {
        const IrTrapSite *site = &program->trap_sites.items[i];
        text_printf(emitter->out, "// clf_trap_site %u %u ", i + 1, site->line);
        put_quoted_in_comment(emitter, site->file, strlen(site->file));
    }
    VEC_EACH (i, program->trap_messages) {
        Name message = program->trap_messages.items[i];
        text_printf(emitter->out, "// clf_trap_message %u ", i + 1);
        put_quoted_in_comment(emitter, name_text(emitter->context, message),
                              name_length(emitter->context, message));
    }
}

#define ON_POCL "defined(POCL_DEVICE_ADDRESS_BITS)"
#define ON_OCLGRIND "defined(__SPIR__) && __OPENCL_VERSION__ == 120 && __clang_major__ >= 12"

static void put_driver_macro(Emitter *emitter, const char *reason, const char *test,
                             const char *name, const char *if_true, const char *if_false) {
    text_printf(emitter->out, "// %s\n#if %s\n#define %s%s\n#else\n#define %s%s\n#endif\n\n",
                reason, test, name, if_true, name, if_false);
}

static bool calls_builtin_family(const Emitter *emitter, const char *prefix) {
    VEC_EACH (i, emitter->program.builtins)
        if (strncmp(name_text(emitter->context, emitter->program.builtins.items[i]), prefix,
                    strlen(prefix)) == 0)
            return true;
    return false;
}

static void put_extension(Emitter *emitter, const char *name) {
    text_printf(emitter->out, "#ifdef %s\n#pragma OPENCL EXTENSION %s : enable\n#endif\n\n", name,
                name);
}

static void put_extensions(Emitter *emitter) {
    static const struct {
        const char *family;
        const char *name;
    } extensions[] = {{"atom_", "cl_khr_global_int32_base_atomics"},
                      {"atom_", "cl_khr_global_int32_extended_atomics"},
                      {"atom_", "cl_khr_local_int32_base_atomics"},
                      {"atom_", "cl_khr_local_int32_extended_atomics"},
                      {"atom_", "cl_khr_int64_base_atomics"},
                      {"atom_", "cl_khr_int64_extended_atomics"},
                      {"write_image", "cl_khr_3d_image_writes"},
                      {"sub_group_", "cl_khr_subgroups"},
                      {"get_sub_group_", "cl_khr_subgroups"},
                      {"get_max_sub_group_size", "cl_khr_subgroups"},
                      {"get_num_sub_groups", "cl_khr_subgroups"}};
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (calls_builtin_family(emitter, extensions[i].family))
            put_extension(emitter, extensions[i].name);
}

// Says only what the rest of the file turned out to need.
static void put_preamble(Emitter *emitter) {
    const IrProgram *program = &emitter->program;
    put(emitter, "// OpenCL C 1.2, translated from C++ by clfront.\n\n");
    if (emitter->uses_double) put(emitter, "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n\n");
    if (emitter->uses_half) put_extension(emitter, "cl_khr_fp16"); // a pointer needs none
    put_extensions(emitter);
    if (emitter->context->settings.forbids_contraction)
        put(emitter, "#pragma OPENCL FP_CONTRACT OFF\n\n");
    else if (program->is_only_main)
        put(emitter, "// One work-item gains little from fused operations, and rounds as a host "
                     "does without.\n"
                     "#pragma OPENCL FP_CONTRACT OFF\n\n");
    if (emitter->types.length)
        put(emitter,
            "// An object is also reached through its bases, and its bytes may be reused.\n"
            "#define CLF_MAY_ALIAS __attribute__((may_alias))\n\n");
    if (emitter->uses_noinline)
        put_driver_macro(
            emitter, "PoCL gives each work-item of a group a copy of every frame that it inlines.",
            ON_POCL, "CLF_NOINLINE", " __attribute__((noinline))", "");
    if (emitter->returns_structs)
        put_driver_macro(emitter,
                         "Oclgrind cannot run what inlining a returned struct leaves behind.",
                         ON_OCLGRIND, "CLF_BY_VALUE", " __attribute__((noinline))", "");
    if (ir_calls_builtin(program, "CLF_MAY_JUMP_ANYWHERE"))
        put_driver_macro(emitter, "Other drivers may need every loop to be entered at its head.",
                         ON_POCL, "CLF_MAY_JUMP_ANYWHERE()", " true", " false");
    if (ir_calls_builtin(program, "CLF_WANTS_QUICK_MATH"))
        put_driver_macro(emitter, "Some of PoCL's math functions are slow.",
                         ON_POCL " && defined(__FMA__)", "CLF_WANTS_QUICK_MATH()", " true",
                         " false");
    if (emitter->uses_words)
        put(emitter,
            "// A pointer in memory: an offset into the heap, or another space's tag and address.\n"
            "typedef ulong clf_pointer;\n\n");
    if (program->has_heap)
        text_printf(
            emitter->out, "#define CLF_GLOBALS ((global %s *)clf_heap)\n\n",
            name_text(emitter->context, emitter->type_texts[program->globals_type->id].name));
}

void emit_opencl(Context *context, const IrProgram *program, Text *out) {
    if (context->settings.dump_after) {
        ir_print_program(program, out);
        return;
    }
    Arena *arena = &context->arena;
    Text code = {.arena = arena};
    Emitter emitter = {.context = context,
                       .program = *program,
                       .builder = {.program = &emitter.program},
                       .out = &code,
                       .types = {.arena = arena},
                       .type_texts = ARENA_ARRAY(arena, TypeText, program->types.count),
                       .field_names = ARENA_ARRAY(arena, Name, program->field_count),
                       .group_names = ARENA_ARRAY(arena, Name, program->globals.count),
                       .function_names = ARENA_ARRAY(arena, Name, program->functions.count)};
    identifiers_init(&emitter.identifiers, program);
    name_functions(&emitter);
    put_pool(&emitter);
    VEC_EACH (i, program->functions) put_function(&emitter, program->functions.items[i]);

    emitter.out = out;
    put_preamble(&emitter);
    text_reserve(out, emitter.types.length + code.length);
    text_add_bytes(out, text_string(&emitter.types), emitter.types.length);
    text_add_bytes(out, text_string(&code), code.length ? code.length - 1 : 0); // less a blank line
    if (program->trap_sites.count || program->trap_messages.count) put(&emitter, "\n");
    put_trap_table(&emitter);
}
