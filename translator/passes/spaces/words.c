// Converts between native pointers and words, and loads and stores through words.
#include "passes/spaces/words.h"

#include "base/names.h"
#include "ir/print.h"
#include "passes/word.h"

static const char *const space_names[] = {"word", "private", "heap", "global", "constant", "local"};

IrSpace only_space(SpaceSet spaces) {
    for (IrSpace space = IR_SPACE_PRIVATE; space < IR_SPACE_COUNT; space++)
        if (spaces == space_bit(space)) return space;
    return IR_SPACE_GENERIC;
}

// The heap and the buffers share a tag and a base.
static SpaceSet one_for_each_tag(SpaceSet spaces) {
    return spaces & space_bit(IR_SPACE_GLOBAL) ? spaces & ~space_bit(IR_SPACE_HEAP) : spaces;
}

IrSpace access_space(SpaceSet spaces) {
    return spaces ? only_space(one_for_each_tag(spaces)) : IR_SPACE_PRIVATE;
}

static const IrExpr *as_ulong(IrBuilder *builder, const IrExpr *value) {
    return ir_cast(builder, builder->program->basic[IR_ULONG], value);
}

static IrType *void_pointer(IrProgram *program, IrSpace space) {
    return ir_pointer_type_in(program, program->basic[IR_VOID], space);
}

static IrBuilder new_helper(const Words *words, const char *name, IrType *result) {
    IrProgram *program = words->pipeline->program;
    return ir_builder_for(program,
                          ir_new_function(program, name_of(program->context, name), result, 0));
}

static const IrExpr *add_parameter(IrBuilder *builder, const char *name, IrType *type) {
    Name interned = name_of(builder->program->context, name);
    return ir_add_parameter(builder->program, builder->function, interned, type)->place;
}

// ---- Conversions

// The address that a space's offsets count from, as a number.
static const IrExpr *space_base(IrBuilder *builder, IrSpace space) {
    IrProgram *program = builder->program;
    if (space == IR_SPACE_GLOBAL && program->has_heap)
        return as_ulong(builder, ir_intrinsic(builder, IR_HEAP_BASE, NULL));
    if (space == IR_SPACE_CONSTANT && program->pool)
        return as_ulong(builder, ir_address(builder, ir_global(builder, program->pool)));
    return ulong_constant(builder, 0);
}

static IrFunction *new_conversion(const Words *words, IrSpace from, IrSpace to) {
    IrProgram *program = words->pipeline->program;
    IrSpace space = from ? from : to;
    const char *name =
        arena_printf(words->pipeline->arena, "clf_%s_to_%s", space_names[from], space_names[to]);
    IrType *result = void_pointer(program, to);
    IrBuilder builder = new_helper(words, name, result);
    builder.function->has_no_effect = true;
    // Intel's vectoriser loses track of a private address that becomes a number.
    builder.function->is_scalar_only = space == IR_SPACE_PRIVATE;
    const IrExpr *pointer = add_parameter(&builder, "pointer", void_pointer(program, from));
    const IrExpr *value = as_ulong(&builder, pointer);
    value = ir_binary(&builder, to ? IR_ADD : IR_SUBTRACT, value, space_base(&builder, space));
    value = ir_binary(&builder, to ? IR_SUBTRACT : IR_ADD, value,
                      ulong_constant(&builder, word_origin(space)));
    ir_return(&builder, ir_select(&builder, ir_cast(&builder, program->basic[IR_BOOL], pointer),
                                  ir_cast(&builder, result, value), ir_zero(&builder, result)));
    return builder.function;
}

static const IrExpr *call_conversion(Words *words, IrBuilder *builder, const IrExpr *pointer,
                                     IrSpace to) {
    IrSpace from = pointer->type->space;
    IrFunction **helper = to ? &words->from_word[to] : &words->to_word[from];
    if (!*helper) *helper = new_conversion(words, from, to);
    pointer = ir_cast(builder, void_pointer(builder->program, from), pointer);
    return ir_call_value(builder, *helper, &pointer);
}

static const IrExpr *heap_offset(IrBuilder *builder, const IrExpr *pointer) {
    if (pointer->kind == IR_OBJECT_CAST && pointer->operands[0]->kind == IR_INTRINSIC)
        return pointer->count > 1 ? pointer->operands[1] : ulong_constant(builder, 0);
    const IrExpr *base = ir_intrinsic(builder, IR_HEAP_BASE, NULL);
    return ir_binary(builder, IR_SUBTRACT, ir_cast(builder, base->type, pointer), base);
}

const IrExpr *convert_pointer(Words *words, IrBuilder *builder, const IrExpr *pointer,
                              IrSpace space) {
    IrSpace from = pointer->type->space;
    if (from == space) return pointer;
    IrType *type = ir_pointer_type_in(builder->program, pointer->type->element, space);
    if (from && space) pointer = convert_pointer(words, builder, pointer, IR_SPACE_GENERIC);
    if (space == IR_SPACE_HEAP)
        return ir_object_cast(builder, type, ir_intrinsic(builder, IR_HEAP_BASE, NULL),
                              as_ulong(builder, pointer));
    if (pointer->kind == IR_INTEGER) return ir_zero(builder, type);
    if (pointer->type->space == IR_SPACE_HEAP)
        return ir_cast(builder, type, heap_offset(builder, pointer));
    return ir_cast(builder, type, call_conversion(words, builder, pointer, space));
}

const IrExpr *advance_word(IrBuilder *builder, IrType *type, const IrExpr *word,
                           const IrExpr *index, uint64_t stride) {
    const IrExpr *bytes =
        ir_binary(builder, IR_MULTIPLY, as_ulong(builder, index), ulong_constant(builder, stride));
    return ir_cast(builder, type, ir_binary(builder, IR_ADD, as_ulong(builder, word), bytes));
}

// ---- Loads and stores

void branch_on_space(Words *words, IrBuilder *builder, const IrExpr *word, SpaceSet spaces,
                     SpaceBranch *emit, void *state) {
    static const IrSpace order[] = {IR_SPACE_PRIVATE, IR_SPACE_CONSTANT, IR_SPACE_LOCAL,
                                    IR_SPACE_HEAP, IR_SPACE_GLOBAL};
    // Adding half a tag keeps a negative offset from borrowing from it.
    const IrExpr *half = ulong_constant(builder, (uint64_t)1 << (WORD_TAG_SHIFT - 1));
    const IrExpr *tag = ir_binary(builder, IR_SHIFT_RIGHT,
                                  ir_binary(builder, IR_ADD, as_ulong(builder, word), half),
                                  int_constant(builder, WORD_TAG_SHIFT));
    IrBuilder rest = *builder;
    spaces = one_for_each_tag(spaces);
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        if (!(spaces & space_bit(order[i]))) continue;
        spaces &= ~space_bit(order[i]);
        IrBuilder branch = rest;
        if (spaces) {
            const IrExpr *wanted = ulong_constant(builder, word_tag(order[i]));
            IrStmt *test = ir_if(&rest, ir_binary(builder, IR_EQUAL, tag, wanted));
            branch.block = &test->body;
            rest.block = &test->other;
        }
        emit(state, &branch, convert_pointer(words, &branch, word, order[i]));
    }
}

typedef struct Accessor {
    WordAccess access;
    const IrField *packed; // the one field of a struct without alignment, if unaligned
    const IrExpr *value;   // to store; NULL to load
} Accessor;

static void emit_access(void *state, IrBuilder *builder, const IrExpr *pointer) {
    const Accessor *accessor = state;
    const IrExpr *place = ir_deref(builder, pointer);
    if (accessor->packed) place = ir_field(builder, place, accessor->packed);
    if (accessor->access.is_volatile) place = ir_volatile(builder, place);
    if (accessor->value)
        ir_assign(builder, place, accessor->value);
    else
        ir_return(builder, place);
}

static IrType *new_packed_struct(const Pipeline *pipeline, IrType *type) {
    IrField *field = ARENA_NEW(pipeline->arena, IrField);
    *field = (IrField){.name = NAME_VALUE, .type = type};
    IrType *packed = ir_new_struct(pipeline->program, name_of(pipeline->context, "clf_unaligned"));
    ir_complete_struct(pipeline->program, packed, field, 1, type->size, 1);
    return packed;
}

static const char *short_type_name(const Context *context, const IrType *type) {
    if (type->name) return name_text(context, type->name);
    if (type->kind > IR_TYPE_POINTER) return "value";
    return type->kind == IR_TYPE_POINTER ? "pointer" : ir_scalar_spelling(type);
}

static IrFunction *new_accessor(Words *words, WordAccess access, bool is_store) {
    const Pipeline *pipeline = words->pipeline;
    IrProgram *program = pipeline->program;
    const char *name = arena_printf(pipeline->arena, "clf_%s_%s", is_store ? "store" : "load",
                                    short_type_name(pipeline->context, access.type));
    IrBuilder builder = new_helper(words, name, is_store ? program->basic[IR_VOID] : access.type);
    builder.function->has_no_effect = !is_store;
    const IrExpr *word = add_parameter(&builder, "word", void_pointer(program, IR_SPACE_GENERIC));
    Accessor accessor = {.access = access};
    IrType *pointee = access.is_unaligned ? new_packed_struct(pipeline, access.type) : access.type;
    if (access.is_unaligned) accessor.packed = pointee->fields;
    if (is_store) accessor.value = add_parameter(&builder, "value", access.type);
    branch_on_space(words, &builder, ir_cast(&builder, ir_pointer_type(program, pointee), word),
                    access.spaces, emit_access, &accessor);
    return builder.function;
}

// `value` is NULL for a load. All words share one accessor, whatever they point at.
static const IrExpr *call_accessor(Words *words, IrBuilder *builder, WordAccess access,
                                   const IrExpr *word, const IrExpr *value) {
    IrType *any_word = void_pointer(builder->program, IR_SPACE_GENERIC);
    if (ir_is_word(access.type)) access.type = any_word;
    uint64_t key = (uint64_t)access.type->id << 16 | (uint64_t)access.spaces << 8 |
                   (access.is_volatile << 2 | access.is_unaligned << 1 | (value != NULL));
    IrFunction *helper = map_get(&words->accessors, key);
    if (!helper) {
        helper = new_accessor(words, access, value != NULL);
        *map_slot(words->pipeline->arena, &words->accessors, key) = helper;
    }
    const IrExpr *arguments[] = {ir_cast(builder, any_word, word),
                                 value ? ir_cast(builder, access.type, value) : NULL};
    return ir_call_value(builder, helper, arguments);
}

const IrExpr *load_through_word(Words *words, IrBuilder *builder, WordAccess access,
                                const IrExpr *word) {
    return ir_cast(builder, access.type, call_accessor(words, builder, access, word, NULL));
}

void store_through_word(Words *words, IrBuilder *builder, WordAccess access, const IrExpr *word,
                        const IrExpr *value) {
    ir_assign(builder, NULL, call_accessor(words, builder, access, word, value));
}
