// Macro calls and rescanning ([cpp.rescan]). An expansion is a frame of tokens that is read before
// the rest of the input; its macro cannot expand again until the frame has been left.
#include "base/diagnostics.h"
#include "lex/preprocessor/preprocessor.h"

// What a call counts as beside its tokens, so that empty macros reach the limits too.
enum { WORK_PER_CALL = 4 };

TokenBuffer *buffer_take(Preprocessor *preprocessor) {
    TokenBuffer *buffer = preprocessor->free_buffers;
    if (!buffer) return ARENA_NEW(&preprocessor->context->arena, TokenBuffer);
    preprocessor->free_buffers = buffer->next_free;
    buffer->count = 0;
    return buffer;
}

void buffer_give_back(Preprocessor *preprocessor, TokenBuffer *buffer) {
    buffer->next_free = preprocessor->free_buffers;
    preprocessor->free_buffers = buffer;
}

void charge_macro_work(Preprocessor *preprocessor, size_t amount, Pos pos) {
    preprocessor->work += amount;
    if (preprocessor->work - preprocessor->work_before_call > MAX_WORK_PER_CALL)
        diag_fatal(preprocessor->context, pos,
                   "this macro's expansion exceeds the limit of %d tokens", MAX_WORK_PER_CALL);
    if (preprocessor->work > MAX_WORK_IN_ALL)
        diag_fatal(preprocessor->context, pos,
                   "macro expansions exceed the limit of %d tokens in all", MAX_WORK_IN_ALL);
}

void enter_macro_nesting(Preprocessor *preprocessor, Pos pos) {
    if (++preprocessor->nesting > MAX_NESTING)
        diag_fatal(preprocessor->context, pos, "macro calls are nested deeper than the limit of %d",
                   MAX_NESTING);
}

// ---- Frames ----

static void push_frame(Preprocessor *preprocessor, Frame frame, const Token *tokens,
                       uint32_t count) {
    frame.next = tokens;
    frame.end = count ? tokens + count : tokens;
    VEC_PUSH(&preprocessor->context->arena, preprocessor->frames, frame);
}

static void leave_macro_frame(Preprocessor *preprocessor) {
    const Frame *frame = &preprocessor->frames.items[--preprocessor->frames.count];
    frame->macro->is_active = false;
    preprocessor->pending_spacing |= frame->spacing_after;
    buffer_give_back(preprocessor, frame->buffer);
}

void begin_token_list(Preprocessor *preprocessor, const Token *tokens, uint32_t count,
                      Pos end_pos) {
    push_frame(preprocessor,
               (Frame){.end_pos = end_pos, .spacing_after = preprocessor->pending_spacing}, tokens,
               count);
    preprocessor->pending_spacing = 0;
}

void end_token_list(Preprocessor *preprocessor) {
    while (VEC_LAST(preprocessor->frames).macro) leave_macro_frame(preprocessor);
    preprocessor->pending_spacing = VEC_LAST(preprocessor->frames).spacing_after;
    preprocessor->frames.count--;
}

// The frame that the next token comes from, or NULL for the file.
static Frame *current_frame(Preprocessor *preprocessor) {
    while (preprocessor->frames.count) {
        Frame *frame = &VEC_LAST(preprocessor->frames);
        if (frame->next != frame->end || !frame->macro) return frame;
        leave_macro_frame(preprocessor);
    }
    return NULL;
}

bool read_from_frames(Preprocessor *preprocessor, Token *token) {
    Frame *frame = current_frame(preprocessor);
    if (!frame) return false;
    if (frame->next == frame->end) {
        *token = (Token){.kind = TOK_END, .pos = frame->end_pos};
        return true;
    }
    *token = *frame->next++;
    const Macro *macro = macro_to_expand(preprocessor, token);
    if (macro && macro->is_active) token->flags |= TOKEN_NEVER_EXPANDS;
    return true;
}

Token read_unexpanded(Preprocessor *preprocessor) {
    Token token = {0};
    read_unexpanded_into(preprocessor, &token);
    return token;
}

Token read_expanded(Preprocessor *preprocessor) {
    Token token = {0};
    read_expanded_into(preprocessor, &token);
    return token;
}

// Looks no further than the next directive or the end of the file.
static bool is_before_parenthesis(Preprocessor *preprocessor) {
    const Frame *frame = current_frame(preprocessor);
    if (!frame) return scanner_peek(&preprocessor->open->scanner).kind == TOK_LPAREN;
    return frame->next != frame->end && frame->next->kind == TOK_LPAREN;
}

// ---- Arguments ----

static void start_argument(Preprocessor *preprocessor, const MacroCall *call) {
    VEC_PUSH(&preprocessor->context->arena, preprocessor->arguments,
             (Argument){.first = call->written->count});
}

static uint32_t argument_count(const Preprocessor *preprocessor, const MacroCall *call) {
    return preprocessor->arguments.count - call->first_argument;
}

static void read_arguments(Preprocessor *preprocessor, MacroCall *call) {
    Context *context = preprocessor->context;
    const Macro *macro = call->macro;
    read_unexpanded(preprocessor);
    start_argument(preprocessor, call);
    for (int depth = 0;;) {
        Token token = read_unexpanded(preprocessor);
        if (token.kind == TOK_END || token.kind == TOK_UNTERMINATED) {
            bool is_quote = token.kind == TOK_UNTERMINATED;
            diag_fatal(context, is_quote ? token.pos : call->name.pos,
                       "%s in the call of macro '%s'",
                       is_quote ? "unterminated string or character literal" : "expected ')'",
                       name_text(context, macro->name));
        }
        depth += (token.kind == TOK_LPAREN) - (token.kind == TOK_RPAREN);
        if (depth < 0) break;
        if (token.kind == TOK_COMMA && depth == 0 &&
            !(macro->is_variadic && argument_count(preprocessor, call) == macro->parameter_count)) {
            start_argument(preprocessor, call);
            continue;
        }
        token.flags &= ~TOKEN_STARTS_LINE;
        VEC_PUSH(&context->arena, *call->written, token);
        VEC_LAST(preprocessor->arguments).count++;
    }
    charge_macro_work(preprocessor, call->written->count, call->name.pos);
}

static bool check_argument_count(Preprocessor *preprocessor, MacroCall *call) {
    Context *context = preprocessor->context;
    const Macro *macro = call->macro;
    uint32_t given = argument_count(preprocessor, call);
    uint32_t required = macro->parameter_count - macro->is_variadic;
    if (required == 0 && given == 1 && call->written->count == 0) given = 0;
    call->omits_variadic = macro->is_variadic && given == required;
    if (call->omits_variadic) start_argument(preprocessor, call);
    if (macro->is_variadic ? given >= required : given == required) return true;
    diag_error(context, call->name.pos, "macro '%s' takes %s%u argument%s, but is given %u",
               name_text(context, macro->name), macro->is_variadic ? "at least " : "", required,
               required == 1 ? "" : "s", given);
    diag_note(context, macro->pos, "the macro is defined here");
    return false;
}

// Expands at first use: an argument that is only stringized or pasted must not be expanded.
const Argument *expanded_argument(Preprocessor *preprocessor, const MacroCall *call,
                                  uint32_t index) {
    Argument argument = preprocessor->arguments.items[call->first_argument + index];
    if (!argument.is_expanded && argument.count) {
        enter_macro_nesting(preprocessor, call->name.pos);
        argument.expanded_first = call->expanded->count;
        begin_token_list(preprocessor, call->written->items + argument.first, argument.count,
                         call->name.pos);
        for (Token token; (token = read_expanded(preprocessor)).kind != TOK_END;)
            VEC_PUSH(&preprocessor->context->arena, *call->expanded, token);
        end_token_list(preprocessor);
        argument.expanded_count = call->expanded->count - argument.expanded_first;
        argument.is_expanded = true;
        preprocessor->nesting--;
    }
    Argument *stored = &preprocessor->arguments.items[call->first_argument + index];
    *stored = argument;
    return stored;
}

// ---- Calls ----

static void push_expansion(Preprocessor *preprocessor, MacroCall *call) {
    Macro *macro = call->macro;
    charge_macro_work(preprocessor, WORK_PER_CALL + macro->body_count, call->name.pos);
    if (macro->body_count) {
        MacroStep step = {macro->name, call->name.pos, macro->body[0].pos};
        uint32_t length = macro->body[macro->body_count - 1].pos - step.spelling;
        call->shift = source_add_expansion(preprocessor->context, step, length) - step.spelling;
    }
    Frame frame = {.macro = macro, .buffer = buffer_take(preprocessor)};
    frame.spacing_after = build_expansion(preprocessor, call, frame.buffer);
    push_frame(preprocessor, frame, frame.buffer->items, frame.buffer->count);
    preprocessor->pending_spacing = call->name.flags & TOKEN_SPACING;
    macro->is_active = true;
}

bool expand_macro(Preprocessor *preprocessor, Macro *macro, Token *name) {
    if (macro->builtin) {
        *name = macro->builtin(preprocessor, *name);
        return false;
    }
    if (!preprocessor->frames.count) preprocessor->work_before_call = preprocessor->work;
    MacroCall call = {
        .macro = macro, .name = *name, .first_argument = preprocessor->arguments.count};
    if (!macro->is_function) {
        push_expansion(preprocessor, &call);
        return true;
    }
    if (!is_before_parenthesis(preprocessor)) return false;
    call.written = buffer_take(preprocessor);
    call.expanded = buffer_take(preprocessor);
    read_arguments(preprocessor, &call);
    if (check_argument_count(preprocessor, &call)) push_expansion(preprocessor, &call);
    preprocessor->arguments.count = call.first_argument;
    buffer_give_back(preprocessor, call.expanded);
    buffer_give_back(preprocessor, call.written);
    return true;
}
