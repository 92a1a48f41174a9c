// Decides which class IDs exist, stamps them into objects, and numbers them at the end.
#include "lower/class_ids.h"

#include "lower/bases.h"
#include "lower/dispatch.h"
#include "lower/globals.h"
#include "lower/types.h"
#include "sema/model/subobjects.h"

// A subobject that has an ID.
struct Part {
    Subobject *subobject;
    const Base *base; // how the part at `parent` derives from it; NULL for the root
    uint32_t parent;
    uint32_t slot;
    bool shares_slot;
};

// A number that waits for assign_class_ids.
struct IdUse {
    const ClassIds *owner;
    uint32_t slot;
    IrExpr *constant; // one of these two
    uint8_t *bytes;
};

typedef struct PartWalk {
    Arena *arena;
    Parts parts;
    uint32_t slot_count;
    Map seen; // virtual bases
} PartWalk;

static void add_parts(PartWalk *walk, Part part) {
    uint32_t index = walk->parts.count;
    if (!part.shares_slot) part.slot = walk->slot_count++;
    VEC_PUSH(walk->arena, walk->parts, part);
    const Class *record = part.subobject->record;
    VEC_EACH (i, record->bases) {
        const Base *base = &record->bases.items[i];
        Subobject *subobject = part.subobject->bases[i];
        if (!base->record->has_id) continue;
        if (base->is_virtual) {
            void **seen = map_slot(walk->arena, &walk->seen, pointer_key(subobject));
            if (*seen) continue;
            *seen = subobject;
        }
        bool is_primary = !base->is_virtual && base->record == record->primary_base;
        add_parts(walk, (Part){subobject, base, index, part.slot, is_primary});
    }
}

// The order and the slots depend only on the root's class, not on what it is a base of.
static PartWalk list_parts(Lowering *lowering, Subobject *root) {
    PartWalk walk = {.arena = lowering->arena};
    add_parts(&walk, (Part){.subobject = root});
    return walk;
}

static bool has_base_form(const Base *base) {
    return base->record->virtual_bases.count > 0;
}

// A block of IDs has the class's own phase, then the blocks of its non-virtual bases that have a
// base form, so that a constructor finds its bases' at a fixed distance from its own. A complete
// object's goes on with those of its virtual bases. With no base, this gives the end of either.
static uint32_t block_position(Lowering *lowering, Class *record, const Base *base,
                               bool is_complete) {
    uint32_t position = class_ids(lowering, record)->slot_count;
    uint32_t count = record->bases.count + (is_complete ? record->virtual_bases.count : 0);
    for (uint32_t i = 0; i < count; i++) {
        bool is_direct = i < record->bases.count;
        const Base *other = is_direct ? &record->bases.items[i]
                                      : &record->virtual_bases.items[i - record->bases.count];
        if (!has_base_form(other) || (is_direct && other->is_virtual)) continue;
        if (base && base->record == other->record && base->is_virtual == other->is_virtual) break;
        position += class_ids(lowering, other->record)->block_size;
    }
    return position;
}

ClassIds *class_ids(Lowering *lowering, Class *record) {
    ClassInfo *info = lower_class(lowering, record);
    if (info->ids) return info->ids;
    ClassIds *ids = info->ids = ARENA_NEW(lowering->arena, ClassIds);
    PartWalk walk = list_parts(lowering, class_subobjects(lowering->context, record));
    *ids = (ClassIds){.record = record, .parts = walk.parts, .slot_count = walk.slot_count};
    ids->block_size = block_position(lowering, record, NULL, false);
    return ids;
}

static void expose(Lowering *lowering, Phase *phase, Exposure exposure) {
    if (phase->exposure >= exposure) return;
    phase->exposure = exposure;
    VEC_EACH (i, phase->views) reach_overriders(lowering, phase->views.items[i]);
}

static Phase *add_phase(Lowering *lowering, ClassIds *owner, Subobject *dynamic,
                        uint32_t first_slot) {
    Phase *phase = ARENA_NEW(lowering->arena, Phase);
    *phase = (Phase){.dynamic = dynamic, .owner = owner, .first_slot = first_slot};
    ClassIds *ids = class_ids(lowering, dynamic->record);
    Parts parts = ids == owner ? ids->parts : list_parts(lowering, dynamic).parts;
    VEC_EACH (i, parts) {
        View view = {phase, parts.items[i].subobject, parts.items[i].slot};
        ClassIds *seen_as = class_ids(lowering, view.subobject->record);
        VEC_PUSH(lowering->arena, phase->views, view);
        VEC_PUSH(lowering->arena, seen_as->views, view);
    }
    VEC_PUSH(lowering->arena, ids->phases, phase);
    if (ids->is_observed) expose(lowering, phase, EXPOSURE_OBSERVED);
    return phase;
}

static Phase *add_block(Lowering *lowering, ClassIds *owner, Subobject *dynamic,
                        uint32_t first_slot) {
    Phase *phase = add_phase(lowering, owner, dynamic, first_slot);
    Class *record = dynamic->record;
    VEC_EACH (i, record->bases) {
        const Base *base = &record->bases.items[i];
        if (base->is_virtual || !has_base_form(base)) continue;
        add_block(lowering, owner, dynamic->bases[i],
                  first_slot + block_position(lowering, record, base, false));
    }
    return phase;
}

static ClassIds *stamped_class(Lowering *lowering, Class *record) {
    ClassIds *ids = class_ids(lowering, record);
    if (ids->id_count) return ids;
    ids->id_count = block_position(lowering, record, NULL, true);
    ids->own_phase = add_block(lowering, ids, ids->parts.items[0].subobject, 0);
    VEC_EACH (i, ids->parts) {
        const Part *part = &ids->parts.items[i];
        if (part->base && part->base->is_virtual && has_base_form(part->base))
            add_block(lowering, ids, part->subobject,
                      block_position(lowering, record, part->base, true));
    }
    return ids;
}

void note_instantiated(Lowering *lowering, Class *record) {
    if (record->has_id)
        expose(lowering, stamped_class(lowering, record)->own_phase, EXPOSURE_COMPLETE);
}

void note_observed(Lowering *lowering, Class *record) {
    if (!record->has_id) return;
    ClassIds *ids = class_ids(lowering, record);
    if (ids->is_observed) return;
    ids->is_observed = true;
    VEC_EACH (i, ids->phases) expose(lowering, ids->phases.items[i], EXPOSURE_OBSERVED);
}

void note_observers(const Body *body) {
    Class *record = body->routine->source->parent;
    if (!record->has_id || !body->makes_calls) return;
    note_observed(body->lowering, record);
    class_ids(body->lowering, record)->calls_own_methods |= body->calls_own_methods;
}

static void add_use(Lowering *lowering, IdUse use) {
    IdUse *kept = arena_copy(lowering->arena, &use, sizeof use);
    VEC_PUSH(lowering->arena, lowering->id_uses, kept);
}

// The constant is not final, so it must not be an operand that the builder could fold.
static const IrExpr *own_id(Body *body, uint32_t slot) {
    if (body->first_id)
        return ir_binary(&body->ir, IR_ADD, body->first_id, basic_constant(body, IR_UINT, slot));
    Lowering *lowering = body->lowering;
    IrExpr *constant =
        arena_copy(lowering->arena, basic_constant(body, IR_UINT, 0), sizeof(IrExpr));
    const ClassIds *owner = stamped_class(lowering, body->routine->source->parent);
    add_use(lowering, (IdUse){owner, slot, .constant = constant});
    return constant;
}

const IrExpr *first_id_of_base(Body *body, const Base *base) {
    if (!has_base_form(base)) return NULL;
    return own_id(body, block_position(body->lowering, body->routine->source->parent, base, true));
}

void stamp_own_id(Body *body) {
    const IrExpr *object = ir_deref(&body->ir, body->self);
    ir_assign(&body->ir, id_place(body, object, body->routine->source->parent), own_id(body, 0));
}

static const IrExpr *part_place(Body *body, const ClassIds *ids, const Part *part) {
    const IrExpr *object = ir_deref(&body->ir, body->self);
    if (!part->base) return object;
    if (part->base->is_virtual)
        return body->first_id ? base_place(body, object, ids->record, part->base)
                              : own_base_place(body, part->base);
    const Part *parent = &ids->parts.items[part->parent];
    return base_place(body, part_place(body, ids, parent), parent->subobject->record, part->base);
}

void stamp_ids(Body *body) {
    Class *record = body->routine->source->parent;
    if (!record->has_id) return;
    const ClassIds *ids = class_ids(body->lowering, record);
    VEC_EACH (i, ids->parts) {
        const Part *part = &ids->parts.items[i];
        if (part->shares_slot) continue;
        const IrExpr *place = id_place(body, part_place(body, ids, part), part->subobject->record);
        ir_assign(&body->ir, place, own_id(body, part->slot));
    }
}

void stamp_constant(Lowering *lowering, uint8_t *bytes, Class *record, uint64_t offset) {
    note_instantiated(lowering, record);
    const ClassIds *ids = class_ids(lowering, record);
    const Part *part = ids->parts.items;
    while (part->subobject->offset != offset) part++;
    add_use(lowering, (IdUse){ids, part->slot, .bytes = bytes});
}

static ClassIds *known_ids(const Class *record) {
    const ClassInfo *info = record ? record->lowered : NULL;
    return info ? info->ids : NULL;
}

// Each class is followed by those whose primary base it is. No class has the ID 0.
void assign_class_ids(Lowering *lowering) {
    Class *const *classes = lowering->program->classes.items;
    uint32_t count = lowering->program->classes.count;
    for (uint32_t i = count; i-- > 0;) { // `next_id` first counts the IDs of a whole subtree
        ClassIds *ids = known_ids(classes[i]);
        if (!ids) continue;
        ids->next_id += ids->id_count;
        ClassIds *parent = known_ids(classes[i]->primary_base);
        if (parent) parent->next_id += ids->next_id;
    }
    uint32_t next_root = 1;
    for (uint32_t i = 0; i < count; i++) {
        ClassIds *ids = known_ids(classes[i]);
        if (!ids) continue;
        ClassIds *parent = known_ids(classes[i]->primary_base);
        uint32_t *next = parent ? &parent->next_id : &next_root;
        ids->first_id = *next;
        *next += ids->next_id;
        ids->next_id = ids->first_id + ids->id_count;
    }
    VEC_EACH (i, lowering->id_uses) {
        const IdUse *use = lowering->id_uses.items[i];
        uint32_t id = use->owner->first_id + use->slot;
        if (use->constant)
            use->constant->integer = id;
        else
            integer_to_bytes(use->bytes, id, sizeof id);
    }
}

uint32_t view_id(View view) {
    return view.phase->owner->first_id + view.phase->first_slot + view.slot;
}
