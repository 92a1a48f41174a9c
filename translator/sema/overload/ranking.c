// Which of two conversions, and which of all candidates, is best ([over.ics.rank],
// [over.match.best]). Each comparison is negative where the left is better, and zero where neither
// is.
#include "sema/internal.h"

static int prefer(bool left, bool right) {
    return (int)right - (int)left;
}

static int compare_in_hierarchy(Sema *sema, const Conversion *left, const Conversion *right) {
    if (!left->from_class || !right->from_class) return 0;
    if (left->from_class != right->from_class) {
        if (left->to_class != right->to_class) return 0;
        return prefer(is_derived(sema, right->from_class, left->from_class),
                      is_derived(sema, left->from_class, right->from_class));
    }
    if (!left->to_class || !right->to_class) return prefer(left->to_class, right->to_class);
    return prefer(is_derived(sema, left->to_class, right->to_class),
                  is_derived(sema, right->to_class, left->to_class));
}

static int compare_qualification(Sema *sema, const Conversion *left, const Conversion *right) {
    if (!left->target || !right->target || left->target == right->target) return 0;
    if (!are_similar(left->target, right->target) && left->rank != RANK_EXACT) return 0;
    if (left->adds_qualifiers != right->adds_qualifiers)
        return prefer(!left->adds_qualifiers, !right->adds_qualifiers);
    return prefer(is_qualification_conversion(sema, left->target, right->target),
                  is_qualification_conversion(sema, right->target, left->target));
}

static int compare_bindings(const Conversion *left, const Conversion *right) {
    if (!left->binds_reference || !right->binds_reference) return 0;
    if (!left->is_unqualified_object && !right->is_unqualified_object &&
        left->binds_rvalue_reference != right->binds_rvalue_reference)
        return prefer(left->binds_rvalue_reference, right->binds_rvalue_reference);
    if (left->referent->unqualified != right->referent->unqualified) return 0;
    return prefer(qualifiers_include(right->referent->qualifiers, left->referent->qualifiers),
                  qualifiers_include(left->referent->qualifiers, right->referent->qualifiers));
}

static int compare_standard(Sema *sema, const Conversion *left, const Conversion *right) {
    int order = (int)left->rank - (int)right->rank;
    if (!order) order = prefer(!left->is_pointer_to_bool, !right->is_pointer_to_bool);
    if (!order) order = right->space_fit - left->space_fit;
    if (!order) order = prefer(left->is_to_underlying, right->is_to_underlying);
    if (!order) order = compare_in_hierarchy(sema, left, right);
    if (!order) order = compare_qualification(sema, left, right);
    return order ? order : compare_bindings(left, right);
}

int compare_conversions(Sema *sema, const Conversion *left, const Conversion *right) {
    if (left->is_ignored || right->is_ignored) return 0;
    if (left->is_to_initializer_list != right->is_to_initializer_list)
        return prefer(left->is_to_initializer_list, right->is_to_initializer_list);
    if (left->kind != right->kind) return (int)left->kind - (int)right->kind;
    if (left->kind == CONVERSION_ELLIPSIS) return 0;
    if (left->kind == CONVERSION_USER && (!left->user || left->user != right->user)) return 0;
    return compare_standard(sema, left, right);
}

// Where two functions take the same parameters, the one nearer to the user hides the other: a
// class's own hides its base's, and the user's hides the library's, which hides a built-in.
static int compare_hiding(Sema *sema, const Function *left, const Function *right) {
    if (!same_parameters(left->decl.type, right->decl.type)) return 0;
    if (left->parent && right->parent && !left->decl.instance == !right->decl.instance)
        return prefer(is_derived(sema, left->parent, right->parent),
                      is_derived(sema, right->parent, left->parent));
    if (left->parent || right->parent) return 0;
    if (!left->decl.pos || !right->decl.pos) return prefer(left->decl.pos, right->decl.pos);
    return left->decl.instance || right->decl.instance
               ? 0
               : prefer(!left->decl.is_library, !right->decl.is_library);
}

static const Template *template_of(const Candidate *candidate) {
    return candidate->decl->kind == DECL_TEMPLATE ? (const Template *)candidate->decl : NULL;
}

static int compare_templates(Sema *sema, const OverloadSet *set, const Template *left,
                             const Template *right) {
    if (!left || !right) return prefer(!left, !right);
    uint32_t count = set->count - (set->form == FORM_MEMBER && !takes_object(left->prototype));
    int order = prefer(is_more_specialized(sema, left, right, count),
                       is_more_specialized(sema, right, left, count));
    if (!order) order = prefer(!left->guided, !right->guided);
    if (!order && left->guided) order = (int)left->parameters.count - (int)right->parameters.count;
    return order;
}

static int break_tie(Sema *sema, const OverloadSet *set, const Candidate *left,
                     const Candidate *right) {
    if (!left->function || !right->function) return prefer(left->function, right->function);
    int order = 0;
    if (left->function->role == ROLE_CONVERSION && right->function->role == ROLE_CONVERSION &&
        set->target)
        order = compare_standard(sema, &left->result, &right->result);
    if (!order && left->function->role == ROLE_CONSTRUCTOR) // one for the object's own space
        order = prefer(left->function->decl.type->traits.object_qualifiers,
                       right->function->decl.type->traits.object_qualifiers);
    bool are_templates = template_of(left) && template_of(right);
    if (!order && !are_templates) order = compare_hiding(sema, left->function, right->function);
    if (!order) order = compare_templates(sema, set, template_of(left), template_of(right));
    return order || !are_templates ? order : compare_hiding(sema, left->function, right->function);
}

bool is_better_candidate(Sema *sema, const OverloadSet *set, const Candidate *left,
                         const Candidate *right) {
    bool is_better = false;
    for (uint32_t i = 0; i < set->count; i++) {
        // Comparing can instantiate, which moves the stack; these stay readable.
        const Conversion *conversions = sema->conversions.items;
        int order = compare_conversions(sema, &conversions[left->conversions + i],
                                        &conversions[right->conversions + i]);
        if (order > 0) return false;
        is_better |= order < 0;
    }
    return is_better || break_tie(sema, set, left, right) < 0;
}

Choice choose_candidate(Sema *sema, const OverloadSet *set) {
    const Candidate *first = sema->candidates.items + set->first_candidate;
    const Candidate *end = sema->candidates.items + sema->candidates.count;
    const Candidate *best = NULL;
    for (const Candidate *each = first; set->viable_count && each < end; each++)
        if (!each->rejection && (!best || is_better_candidate(sema, set, each, best))) best = each;
    if (!best) return (Choice){.outcome = CHOICE_NONE};
    for (const Candidate *each = first; set->viable_count > 1 && each < end; each++)
        if (!each->rejection && each != best && !is_better_candidate(sema, set, best, each))
            return (Choice){CHOICE_AMBIGUOUS, *best};
    return (Choice){CHOICE_FOUND, *best};
}
