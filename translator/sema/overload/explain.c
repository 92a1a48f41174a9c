// Saying why an overload resolution failed.
#include "sema/internal.h"

enum { CANDIDATES_SHOWN = 10 };

static const char *count_reason(Sema *sema, const OverloadSet *set, const Function *function) {
    uint32_t given = set->count - first_argument(set, function);
    uint32_t most = function->decl.type->parameter_count;
    uint32_t least = function->state ? function->state->required : most;
    uint32_t wanted = given < least ? least : most;
    return arena_printf(sema->arena, "it takes %s%u argument%s, not %u",
                        least == most   ? ""
                        : given < least ? "at least "
                                        : "at most ",
                        wanted, wanted == 1 ? "" : "s", given);
}

static const char *category_word(const Expr *value, const Type *parameter) {
    if (!type_is_reference(parameter) || value->type->kind == TYPE_UNRESOLVED) return "";
    return value->category == LVALUE ? "an lvalue " : "an rvalue ";
}

static const char *operand_reason(Sema *sema, const OverloadSet *set, const Candidate *candidate) {
    const Expr *value = set->operands[candidate->rejected_operand];
    uint32_t first = first_argument(set, candidate->function);
    if (candidate->rejected_operand < first)
        return arena_printf(sema->arena, "it cannot be called on %s '%s'",
                            value->category == LVALUE ? "an lvalue" : "an rvalue",
                            show_operand(sema, value));
    uint32_t index = candidate->rejected_operand - first;
    const Type *type = candidate->function->decl.type;
    if (index >= type->parameter_count) return "braces cannot be passed to '...'";
    return arena_printf(sema->arena, "argument %u, %s'%s', does not convert to %s'%s'", index + 1,
                        category_word(value, type->parameters[index]), show_operand(sema, value),
                        type_is_reference(type->parameters[index]) ? "the reference " : "",
                        show_type(sema, type->parameters[index]));
}

static const char *reason_for(Sema *sema, const OverloadSet *set, const Candidate *candidate) {
    switch (candidate->rejection) {
    case REJECTED_COUNT: return count_reason(sema, set, candidate->function);
    case REJECTED_OPERAND: return operand_reason(sema, set, candidate);
    case REJECTED_SPACE: return "it builds objects in another address space";
    case REJECTED_EXPLICIT: return "it is explicit";
    case REJECTED_RESULT: return "its result does not convert";
    default: break;
    }
    const char *reason = NULL;
    DeductionSource source = deduction_source(set, candidate->function);
    deduce_function(sema, (Template *)candidate->decl, &source, &reason);
    return reason;
}

static bool is_worth_showing(Sema *sema, const OverloadSet *set, const Candidate *candidate,
                             const Choice *choice) {
    if (choice->outcome == CHOICE_AMBIGUOUS)
        return !candidate->rejection && !is_better_candidate(sema, set, &choice->best, candidate);
    return !candidate->function->is_implicit || candidate->rejection != REJECTED_COUNT;
}

static void note_candidate(Sema *sema, const OverloadSet *set, const Candidate *candidate) {
    const Function *function = candidate->function;
    Pos pos = function && function->decl.pos ? function->decl.pos : set->pos;
    if (!function)
        NOTE_AT(sema, pos, "candidate: the built-in operator on '%s'",
                show_type(sema, candidate->operand_types[0]));
    else if (candidate->rejection)
        NOTE_AT(sema, pos, "'%s' does not fit: %s", show_signature(sema, function),
                reason_for(sema, set, candidate));
    else
        NOTE_AT(sema, pos, "candidate: '%s'", show_signature(sema, function));
}

Expr *report_choice(Sema *sema, const OverloadSet *set, Outcome outcome, const char *what) {
    if (set->has_invalid || !wants_message(sema)) return fail_silently(sema);
    uint32_t first = set->form == FORM_MEMBER;
    const char *operands = show_operands(sema, set->operands + first, set->count - first);
    if (outcome == CHOICE_AMBIGUOUS)
        report_error(sema, set->pos, "the %s with (%s) is ambiguous", what, operands);
    else
        report_error(sema, set->pos, "no match for the %s with (%s)", what, operands);
    if (sema->frame.trial) return sema->error;
    Choice choice = choose_candidate(sema, set);
    uint32_t shown = 0;
    for (uint32_t i = set->first_candidate; i < sema->candidates.count; i++) {
        Candidate candidate = sema->candidates.items[i];
        if (is_worth_showing(sema, set, &candidate, &choice) && shown++ < CANDIDATES_SHOWN)
            note_candidate(sema, set, &candidate);
    }
    if (shown > CANDIDATES_SHOWN)
        NOTE_AT(sema, set->pos, "(%u more candidates are not shown)", shown - CANDIDATES_SHOWN);
    return sema->error;
}
