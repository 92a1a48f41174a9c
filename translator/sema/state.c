// Frames, trials and the reporting of errors.
#include "base/source.h"
#include "sema/internal.h"

enum { ORIGINS_SHOWN_AT_EACH_END = 3 };

static bool is_muted(const Sema *sema) {
    for (const Expansion *each = sema->frame.expansion; each; each = each->outer)
        if (each->is_void) return true;
    return false;
}

bool wants_message(const Sema *sema) {
    const Trial *trial = sema->frame.trial;
    return (!trial || (trial->wants_reason && !trial->reason)) && !is_muted(sema);
}

Expr *fail_silently(Sema *sema) {
    if (sema->frame.trial && !is_muted(sema)) sema->frame.trial->failed = true;
    return sema->error;
}

static void note_origins(Sema *sema, const Origin *first) {
    for (const Origin *origin = first; origin; origin = origin->outer) {
        uint32_t from_top = first->depth - origin->depth;
        if (from_top < ORIGINS_SHOWN_AT_EACH_END || origin->depth <= ORIGINS_SHOWN_AT_EACH_END)
            diag_note(sema->context, origin->pos, "in '%s', required here",
                      show_decl(sema, origin->decl));
        else if (from_top == ORIGINS_SHOWN_AT_EACH_END)
            diag_note(sema->context, origin->pos, "(%u more instantiations are not shown)",
                      origin->depth - ORIGINS_SHOWN_AT_EACH_END);
    }
}

// An error inside the device library belongs at the line of the user's that led there.
static const Origin *first_user_origin(const Sema *sema, Pos pos) {
    if (!source_is_library(sema->context, pos)) return NULL;
    const Origin *origin = sema->frame.origin;
    while (origin && source_is_library(sema->context, origin->pos)) origin = origin->outer;
    return origin;
}

Expr *report_error(Sema *sema, Pos pos, const char *format, ...) {
    Text text = {.arena = sema->arena};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    if (sema->frame.trial) {
        sema->frame.trial->reason = text_string(&text);
        return fail_silently(sema);
    }
    const Origin *user = first_user_origin(sema, pos);
    diag_error(sema->context, user ? user->pos : pos, "%s", text_string(&text));
    if (user) diag_note(sema->context, pos, "in '%s'", show_decl(sema, sema->frame.origin->decl));
    note_origins(sema, user ? user->outer : sema->frame.origin);
    return sema->error;
}

void report_note(Sema *sema, Pos pos, const char *format, ...) {
    if (sema->frame.trial || !pos) return;
    va_list arguments;
    va_start(arguments, format);
    diag_report(sema->context, SEVERITY_NOTE, pos, format, arguments);
    va_end(arguments);
}

Frame enter_trial(Sema *sema, Trial *trial) {
    Frame saved = sema->frame;
    sema->frame.trial = trial;
    sema->frame.is_unevaluated = true;
    return saved;
}

bool leave_trial(Sema *sema, Frame saved) {
    bool succeeded = !sema->frame.trial->failed;
    sema->frame = saved;
    return succeeded;
}

Frame enter_scope(Sema *sema, Scope *scope) {
    Frame saved = sema->frame;
    sema->frame.scope = scope;
    return saved;
}

static _Noreturn void abandon(Sema *sema, Pos pos, const char *what, int limit) {
    sema->frame.trial = NULL;
    sema->frame.expansion = NULL;
    report_error(sema, pos, "%s the limit of %d", what, limit);
    diag_abandon(sema->context);
}

const Origin *new_origin(Sema *sema, const Decl *decl, Pos pos) {
    const Origin *outer = sema->frame.origin;
    uint32_t depth = outer ? outer->depth + 1 : 1;
    if (depth > MAX_INSTANTIATION_DEPTH)
        abandon(sema, pos, "template instantiation is deeper than", MAX_INSTANTIATION_DEPTH);
    if (++sema->instantiations > MAX_INSTANTIATIONS)
        abandon(sema, pos, "the number of template instantiations exceeds", MAX_INSTANTIATIONS);
    Origin *origin = NEW(sema, Origin);
    *origin = (Origin){decl, pos, depth, outer};
    return origin;
}

Frame enter_definition(Sema *sema, Scope *scope, const Decl *decl, Pos pos) {
    Frame saved = sema->frame;
    const Origin *origin = decl ? new_origin(sema, decl, pos) : saved.origin;
    sema->frame = (Frame){.scope = scope, .origin = origin};
    return saved;
}

Deferred *defer(Sema *sema, TokenIndex token) {
    Deferred *deferred = NEW(sema, Deferred);
    deferred->token = token;
    deferred->scope = sema->frame.scope;
    return deferred;
}
