// Finds the likeliest cause of unbalanced brackets. A forgotten brace shows only far from where
// it belongs, so indentation serves as evidence of what was meant.
#include "lex/brackets.h"

#include "base/diagnostics.h"
#include "base/source.h"
#include "lex/scanner.h"

enum { TAB_STOP = 8 };

typedef struct Block {
    uint32_t open;
    uint32_t statement_indent; // the least of any line of the statement that holds the brace
    uint32_t line_indent;      // of the brace's own line
    bool has_lines;
    bool is_indented;
} Block;

// The first place at which the indentation disagrees with the braces.
typedef struct Suspect {
    uint32_t open;
    uint32_t at; // 0 if there is none
} Suspect;

typedef struct Layout {
    Context *context;
    const Token *tokens;
    VEC(Block) blocks;
    uint32_t statement_indent;
    uint32_t line_indent;
    Suspect unclosed; // a line left of where its block would have it
    Suspect surplus;  // a closing brace right of its opening line
} Layout;

static uint32_t indentation(Context *context, Pos pos) {
    uint32_t length;
    const char *line = source_line_text(context, pos, &length);
    uint32_t width = 0;
    for (; *line == ' ' || *line == '\t'; line++)
        width += *line == ' ' ? 1 : TAB_STOP - width % TAB_STOP;
    return width;
}

static bool is_label(const Token *token) {
    return token->kind == KW_CASE || token[1].kind == TOK_COLON;
}

static bool starts_statement(const Token *tokens, uint32_t index) {
    if (index < 2) return true;
    int before = tokens[index - 1].kind;
    int label = tokens[index - 2].kind;
    if (before == TOK_COLON)
        return label == KW_PUBLIC || label == KW_PROTECTED || label == KW_PRIVATE;
    return before == TOK_SEMICOLON || before == TOK_LBRACE || before == TOK_RBRACE;
}

static void judge_line(Layout *layout, uint32_t index) {
    const Token *token = &layout->tokens[index];
    uint32_t indent = layout->line_indent = indentation(layout->context, token->pos);
    bool is_statement = starts_statement(layout->tokens, index);
    if (is_statement || indent < layout->statement_indent) layout->statement_indent = indent;
    if (!layout->blocks.count) return;

    Block *block = &VEC_LAST(layout->blocks);
    bool is_outside = false;
    if (token->kind == TOK_RBRACE) {
        is_outside = indent < block->statement_indent;
        if (indent > block->line_indent && !layout->surplus.at)
            layout->surplus = (Suspect){block->open, index};
    } else if (is_statement && !is_label(token)) {
        if (!block->has_lines)
            block->is_indented =
                indent > block->statement_indent || layout->tokens[index - 1].kind == TOK_SEMICOLON;
        block->has_lines = true;
        is_outside = block->is_indented && indent <= block->statement_indent;
    }
    if (is_outside && !layout->unclosed.at) layout->unclosed = (Suspect){block->open, index};
}

// Looks at the tokens before `end`, all of whose closing brackets have paired.
static Layout study_layout(Context *context, const Token *tokens, uint32_t end) {
    Layout layout = {.context = context, .tokens = tokens};
    for (uint32_t i = 0; i < end; i++) {
        if ((tokens[i].flags & TOKEN_STARTS_LINE) && !source_is_library(context, tokens[i].pos))
            judge_line(&layout, i);
        if (tokens[i].kind == TOK_LBRACE)
            VEC_PUSH(&context->arena, layout.blocks,
                     (Block){.open = i,
                             .statement_indent = layout.statement_indent,
                             .line_indent = layout.line_indent});
        if (tokens[i].kind == TOK_RBRACE) layout.blocks.count--;
    }
    return layout;
}

static void report_unclosed_brace(Context *context, const Token *tokens, uint32_t open,
                                  uint32_t end) {
    Suspect suspect = study_layout(context, tokens, end).unclosed;
    diag_error(context, tokens[suspect.at ? suspect.open : open].pos,
               "this '{' has no matching '}'");
    if (suspect.at)
        diag_note(context, tokens[suspect.at].pos,
                  "going by the indentation, expected '}' before this line");
    else
        diag_note(context, tokens[end - 1].pos, "expected '}' after this");
}

static void report_surplus_brace(Context *context, const Token *tokens, uint32_t close) {
    Suspect suspect = study_layout(context, tokens, close).surplus;
    diag_error(context, tokens[suspect.at ? suspect.at : close].pos,
               "this '}' has no matching '{'");
    if (suspect.at)
        diag_note(context, tokens[close].pos,
                  "that is going by the indentation; the braces run out here");
}

// An unclosed ( or [ should have ended before the first `;` or block that it cannot hold.
static uint32_t likely_end(const Token *tokens, uint32_t open, uint32_t end) {
    int keyword = open ? tokens[open - 1].kind : TOK_END;
    bool is_header =
        keyword == KW_FOR || keyword == KW_IF || keyword == KW_SWITCH || keyword == KW_WHILE;
    int semicolons = keyword == KW_FOR ? 2 : 0;
    for (uint32_t i = open + 1; i < end; i++) {
        if (tokens[i].kind == TOK_SEMICOLON && semicolons-- == 0) return i;
        if (tokens[i].kind == TOK_LBRACE &&
            (is_header || tokens[tokens[i].partner - 1].kind == TOK_SEMICOLON))
            return i;
        if (is_opening_bracket(tokens[i].kind)) i = tokens[i].partner;
    }
    return end;
}

static void report_unclosed(Context *context, const Token *tokens, uint32_t open, uint32_t at) {
    const char *closing = token_kind_text(tokens[open].kind + 1);
    if (tokens[at].kind == TOK_END)
        diag_error(context, tokens[at - 1].pos, "expected '%s' before the end of input", closing);
    else
        diag_error(context, tokens[at].pos, "expected '%s' before '%s'", closing,
                   token_kind_text(tokens[at].kind));
    diag_note(context, tokens[open].pos, "to match this '%s'", token_kind_text(tokens[open].kind));
}

// Whether a bracket from `open` outwards is of the kind that `closing` closes.
static bool awaits(const Token *tokens, uint32_t open, int closing) {
    while (open != NO_BRACKET && tokens[open].kind + 1 != closing) open = tokens[open].partner;
    return open != NO_BRACKET;
}

void brackets_finish(Context *context, BracketMatcher matcher, const TokenList *list) {
    const Token *tokens = list->tokens;
    uint32_t open = matcher.innermost;
    uint32_t end = matcher.first_mismatch == NO_BRACKET ? list->count - 1 : matcher.first_mismatch;
    int closing = tokens[end].kind;
    if (open == NO_BRACKET && closing == TOK_END) return;

    if (open != NO_BRACKET && tokens[open].kind != TOK_LBRACE)
        report_unclosed(context, tokens, open, likely_end(tokens, open, end));
    else if (closing == TOK_END)
        report_unclosed_brace(context, tokens, open, end);
    else if (closing == TOK_RBRACE)
        report_surplus_brace(context, tokens, end);
    else if (awaits(tokens, open, closing))
        report_unclosed(context, tokens, open, end);
    else
        diag_error(context, tokens[end].pos, "this '%s' has no matching '%s'",
                   token_kind_text(closing), token_kind_text(closing - 1));
    diag_abandon(context);
}
