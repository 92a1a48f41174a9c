// Which member of each union is active.
#include "sema/constant/machine.h"
#include "sema/model/layout.h"

enum { CHOICES_PER_STEP = 8 };

// The index of the first choice at or after `offset`.
static uint32_t position_of(const Choices *choices, uint64_t offset) {
    uint32_t low = 0;
    uint32_t high = choices->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (choices->items[middle].offset < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static Choice *find_choice(const Choices *choices, uint64_t offset, const Class *record) {
    for (uint32_t i = position_of(choices, offset);
         i < choices->count && choices->items[i].offset == offset; i++)
        if (choices->items[i].member->parent == record) return &choices->items[i];
    return NULL;
}

// Puts the `count` choices of `added` in the place of those from `first` to before `end`.
static void splice(Machine *machine, Choices *choices, uint32_t first, uint32_t end,
                   const Choice *added, uint32_t count) {
    uint32_t after = choices->count - end;
    uint32_t total = first + count + after;
    if (!total && !choices->count) return;
    while (choices->count < total) VEC_PUSH(machine->arena, *choices, (Choice){0});
    choices->count = total;
    if (first + count != end) {
        memmove(choices->items + first + count, choices->items + end, after * sizeof(Choice));
        machine->steps += after / CHOICES_PER_STEP;
    }
    for (uint32_t i = 0; i < count; i++) choices->items[first + i] = added[i];
    machine->steps += count;
}

void activate_member(Machine *machine, Word address, const Field *member) {
    Choices *choices = &object_at(machine, address)->choices;
    Choice choice = {offset_in_object(address), member};
    if (find_choice(choices, choice.offset, member->parent)) return;
    uint32_t position = position_of(choices, choice.offset + 1);
    splice(machine, choices, position, position, &choice, 1);
}

bool is_inactive_member(Machine *machine, Word address, const Field *member) {
    const Choice *choice = find_choice(&object_at(machine, address)->choices,
                                       offset_in_object(address), member->parent);
    return choice && choice->member != member;
}

// A union that starts where a value does may be part of the value, or hold it.
static bool lies_within(const Choice *choice, uint64_t start, const Type *type) {
    return choice->offset > start || layout_has_subobject(type, choice->member->parent, 0);
}

void copy_choices(Machine *machine, Word target, Word source, const Type *type, uint64_t size) {
    Choices *to = &object_at(machine, target)->choices;
    const Choices *from = &object_at(machine, source)->choices;
    if (!to->count && !from->count) return;
    uint64_t to_start = offset_in_object(target);
    uint64_t from_start = offset_in_object(source);
    uint32_t first = position_of(to, to_start);
    uint32_t end = position_of(to, to_start + size);

    Choices *result = &machine->shared->copied_choices;
    result->count = 0;
    for (uint32_t i = first; i < end; i++)
        if (!lies_within(&to->items[i], to_start, type))
            VEC_PUSH(machine->arena, *result, to->items[i]);
    for (uint32_t i = position_of(from, from_start);
         i < from->count && from->items[i].offset < from_start + size; i++) {
        Choice choice = from->items[i];
        if (!lies_within(&choice, from_start, type)) continue;
        choice.offset += to_start - from_start;
        VEC_PUSH(machine->arena, *result, choice);
    }
    splice(machine, to, first, end, result->items, result->count);
}

void keep_choices(Machine *machine, Word address) {
    const Object *object = object_at(machine, address);
    if (!object->choices.count || !object->has_home) return;
    Choices choices = object->choices;
    Choices *kept = &object_at(machine, address_outside(machine, object->home))->choices;
    splice(machine, kept, 0, kept->count, choices.items, choices.count);
}
