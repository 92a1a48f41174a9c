// The sets of spaces of pointers that lie in memory, and which of them may be the same memory.
#include "passes/spaces/inference.h"

enum { CONTENT_EXPOSED = 1, DERIVED_EXPOSED = 2, FILLED_BY_HOST = 4 };

void instance_schedule(Inference *inference, Instance *instance) {
    if (instance->is_pending) return;
    instance->is_pending = true;
    InstanceList *queue =
        instance->analysis_count < RESTLESS_ANALYSES ? &inference->pending : &inference->restless;
    VEC_PUSH(inference->pipeline->arena, *queue, instance);
}

Cell *cell_root(Cell *cell) {
    while (cell->merged_into) {
        if (cell->merged_into->merged_into) cell->merged_into = cell->merged_into->merged_into;
        cell = cell->merged_into;
    }
    return cell;
}

Cell *cell_of_place(const Inference *inference, const IrExpr *place) {
    const IrExpr *whole = place;
    while (whole->kind == IR_ELEMENT) whole = whole->operands[0];
    if (whole->kind == IR_FIELD) return &inference->field_cells[whole->field->id];
    if (whole->kind == IR_GLOBAL) return &inference->global_cells[whole->global->id];
    return &inference->type_cells[ir_innermost_element(place->type)->id];
}

SpaceSet cell_read(Inference *inference, Cell *cell, Instance *reader) {
    cell = cell_root(cell);
    // Every analysis of an instance reads the same cells, so the first is enough to sign up.
    if (!reader->analysis_count && (!cell->last_reader || cell->last_reader->instance != reader)) {
        Reader *entry = ARENA_NEW(inference->pipeline->arena, Reader);
        entry->instance = reader;
        *(cell->last_reader ? &cell->last_reader->next : &cell->first_reader) = entry;
        cell->last_reader = entry;
    }
    return cell->spaces;
}

void cell_grow(Inference *inference, Cell *cell, SpaceSet spaces) {
    cell = cell_root(cell);
    if (!(spaces & ~cell->spaces)) return;
    cell->spaces |= spaces;
    for (const Reader *reader = cell->first_reader; reader; reader = reader->next)
        instance_schedule(inference, reader->instance);
}

static void merge(Inference *inference, Cell *cell, Cell *into) {
    cell = cell_root(cell);
    into = cell_root(into);
    if (cell == into) return;
    cell_grow(inference, cell, into->spaces);
    cell_grow(inference, into, cell->spaces);
    cell->merged_into = into;
    if (!cell->first_reader) return;
    *(into->last_reader ? &into->last_reader->next : &into->first_reader) = cell->first_reader;
    into->last_reader = cell->last_reader;
}

void cells_note_address(Inference *inference, const IrExpr *place) {
    const IrType *type = ir_innermost_element(place->type);
    if (type->kind != IR_TYPE_POINTER) return;
    Cell *all_of_type = &inference->type_cells[type->id];
    merge(inference, cell_of_place(inference, place), all_of_type);
    if (place->kind != IR_FIELD) return;
    // Real programs index a run of fields as an array: `(&left)[side]`.
    const IrType *owner = place->operands[0]->type;
    for (uint32_t i = 0; i < owner->field_count; i++)
        if (owner->fields[i].type == type)
            merge(inference, &inference->field_cells[owner->fields[i].id], all_of_type);
}

// ---- Objects that are seen as other types, or written by the host

// Marks a type, and returns whether the mark is new.
static bool mark(Inference *inference, const IrType *type, unsigned flag) {
    bool is_new = !(inference->type_marks[type->id] & flag);
    inference->type_marks[type->id] |= flag;
    return is_new;
}

// `cell` is where the pointers lie if `type` is a pointer or an array of them. A pointer that is
// punned may come out with another type, so what it points at is exposed too.
static void expose_content(Inference *inference, const IrType *type, Cell *cell) {
    type = ir_innermost_element(type);
    if (type->kind == IR_TYPE_POINTER) {
        merge(inference, cell, &inference->wild);
        merge(inference, &inference->type_cells[type->id], &inference->wild);
        if (mark(inference, type, CONTENT_EXPOSED)) cells_expose(inference, type->element);
    } else if (type->holds_pointer && mark(inference, type, CONTENT_EXPOSED)) {
        for (uint32_t i = 0; i < type->field_count; i++)
            expose_content(inference, type->fields[i].type,
                           &inference->field_cells[type->fields[i].id]);
    }
}

void cells_expose(Inference *inference, const IrType *pointee) {
    pointee = ir_innermost_element(pointee);
    if (!mark(inference, pointee, DERIVED_EXPOSED)) return;
    expose_content(inference, pointee, &inference->type_cells[pointee->id]);
    const TypeList *derived = &inference->derived_types[pointee->id];
    VEC_EACH (i, *derived) cells_expose(inference, derived->items[i]);
}

static void fill_from_host(Inference *inference, const IrType *type, Cell *cell) {
    type = ir_innermost_element(type);
    if (type->kind == IR_TYPE_POINTER) cell_grow(inference, cell, space_bit(IR_SPACE_HEAP));
    if (!mark(inference, type, FILLED_BY_HOST)) return;
    if (type->kind == IR_TYPE_POINTER) cells_note_host_data(inference, type->element);
    for (uint32_t i = 0; i < type->field_count; i++)
        fill_from_host(inference, type->fields[i].type,
                       &inference->field_cells[type->fields[i].id]);
    const TypeList *derived = &inference->derived_types[type->id];
    VEC_EACH (i, *derived) cells_note_host_data(inference, derived->items[i]);
}

void cells_note_host_data(Inference *inference, const IrType *type) {
    if (inference->pipeline->program->has_heap)
        fill_from_host(inference, type, &inference->type_cells[ir_innermost_element(type)->id]);
}

// ---- The start

static bool has_overlapping_members(const IrType *type) {
    uint64_t end = 0;
    for (uint32_t i = 0; i < type->field_count; i++) {
        const IrField *field = &type->fields[i];
        if (field->is_base || (field->type->kind == IR_TYPE_STRUCT && !field->type->field_count))
            continue;
        if (field->offset < end) return true;
        end = field->offset + field->type->size;
    }
    return false;
}

// Adds `spaces` to the pointer at `offset` of an object. Returns whether there is one.
static bool seed_pointer(Inference *inference, const IrType *type, Cell *cell, uint64_t offset,
                         SpaceSet spaces) {
    if (!type->holds_pointer || offset >= type->size) return false;
    type = ir_innermost_element(type);
    offset %= type->size;
    if (type->kind == IR_TYPE_POINTER) {
        cell_grow(inference, cell, spaces);
        return offset == 0;
    }
    bool is_found = false;
    for (uint32_t i = 0; i < type->field_count; i++) {
        const IrField *field = &type->fields[i];
        if (offset >= field->offset)
            is_found |= seed_pointer(inference, field->type, &inference->field_cells[field->id],
                                     offset - field->offset, spaces);
    }
    return is_found;
}

static void seed_relocations(Inference *inference, const IrGlobal *global) {
    VEC_EACH (i, global->relocations) {
        const IrRelocation *relocation = &global->relocations.items[i];
        const IrGlobal *target = relocation->target;
        SpaceSet spaces = space_bit(target->space);
        if (!seed_pointer(inference, global->type, &inference->global_cells[global->id],
                          relocation->offset, spaces))
            cell_grow(inference, &inference->wild, spaces);
        // Nothing says which part of the target the address is of, nor as which type.
        if (!target->type->holds_pointer) continue;
        expose_content(inference, target->type, &inference->global_cells[target->id]);
        cells_expose(inference, target->type);
    }
}

void cells_create(Inference *inference) {
    const Pipeline *pipeline = inference->pipeline;
    const IrProgram *program = pipeline->program;
    Arena *arena = pipeline->arena;
    inference->type_cells = ARENA_ARRAY(arena, Cell, program->types.count);
    inference->field_cells = ARENA_ARRAY(arena, Cell, program->field_count);
    inference->global_cells = ARENA_ARRAY(arena, Cell, program->globals.count);
    inference->type_marks = ARENA_ARRAY(arena, uint8_t, program->types.count);
    inference->derived_types = ARENA_ARRAY(arena, TypeList, program->types.count);
    // Any small integer may become a pointer, and its tag is that of global memory.
    inference->wild.spaces = space_bit(program->has_heap ? IR_SPACE_HEAP : IR_SPACE_GLOBAL);
    VEC_EACH (i, program->types) {
        const IrType *type = program->types.items[i];
        for (uint32_t j = 0; j < type->field_count; j++)
            if (type->fields[j].is_base)
                VEC_PUSH(arena, inference->derived_types[type->fields[j].type->id], type);
    }
    VEC_EACH (i, program->types) {
        const IrType *type = program->types.items[i];
        if (type->holds_pointer && has_overlapping_members(type)) cells_expose(inference, type);
    }
    VEC_EACH (i, pipeline->globals) seed_relocations(inference, pipeline->globals.items[i]);
}
