// Remembers the results of costly calls from numbers to a number, as g++ does. Programs rely on
// that: a doubly recursive fibonacci(40) would pass any limit on steps.
#include "sema/constant/machine.h"

enum { MEMO_COUNT = 1 << 12, LEAST_STEPS_TO_REMEMBER = 256 };

bool memo_describe(Machine *machine, const Function *function, Memo *call) {
    const Type *type = function->decl.type;
    if (function_has_object(function) || !type_is_arithmetic(type->target) ||
        type->parameter_count > MAX_MEMO_ARGUMENTS)
        return false;
    for (uint32_t i = 0; i < type->parameter_count; i++)
        if (!type_is_arithmetic(type->parameters[i])) return false;

    *call = (Memo){.function = function, .is_optional = machine->is_optional};
    const Local *parameters = machine->shared->locals.items;
    uint32_t first = machine->shared->locals.count - type->parameter_count;
    for (uint32_t i = 0; i < type->parameter_count; i++)
        call->arguments[i] =
            load_scalar(machine, parameters[first + i].address, type->parameters[i], NULL);
    return true;
}

// The hash leaves out addresses, so that a program takes the same steps on every run.
static Memo *slot_for(const Evaluator *shared, const Memo *call) {
    uint64_t hash = call->function->decl.pos;
    for (int i = 0; i < MAX_MEMO_ARGUMENTS; i++) hash = hash_combine(hash, call->arguments[i]);
    return &shared->memos[hash % MEMO_COUNT];
}

bool memo_recall(const Machine *machine, Memo *call) {
    if (!machine->shared->memos) return false;
    const Memo *known = slot_for(machine->shared, call);
    if (known->function != call->function || known->is_optional != call->is_optional ||
        memcmp(known->arguments, call->arguments, sizeof call->arguments) != 0)
        return false;
    call->result = known->result;
    return true;
}

void memo_store(Machine *machine, const Memo *call, uint32_t steps) {
    Evaluator *shared = machine->shared;
    if (steps < LEAST_STEPS_TO_REMEMBER || machine->has_named_target) return;
    if (!shared->memos) shared->memos = ARENA_ARRAY(machine->arena, Memo, MEMO_COUNT);
    *slot_for(shared, call) = *call;
}
