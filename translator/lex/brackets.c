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
    uint32_t last_statement;   // the last that starts a line directly in the block
    uint32_t last_indent;
    bool has_lines;
    bool is_indented;
} Block;

// Each index of a suspect token is NO_BRACKET until the first one is found.
typedef struct Layout {
    Context *context;
    const Token *tokens;
    VEC(Block) blocks; // the first stands for the file
    uint32_t line_start;
    uint32_t line_indent;
    uint32_t statement_indent;
    uint32_t unclosed;  // a '{' ...
    uint32_t outdented; // ... and the line that has already left its block
    uint32_t surplus;   // a '}' that does not line up with its partner ...
    uint32_t unopened;  // ... and the last statement before it that has lines indented under it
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

static void suspect_unclosed(Layout *layout, const Block *block, uint32_t index) {
    if (layout->unclosed != NO_BRACKET || block->open == NO_BRACKET) return;
    layout->unclosed = block->open;
    layout->outdented = index;
}

static void judge_line(Layout *layout, uint32_t index) {
    const Token *token = &layout->tokens[index];
    uint32_t indent = layout->line_indent = indentation(layout->context, token->pos);
    bool is_statement = starts_statement(layout->tokens, index);
    layout->line_start = index;
    if (is_statement || indent < layout->statement_indent) layout->statement_indent = indent;
    if (!is_statement || token->kind == TOK_RBRACE || is_label(token)) return;

    Block *block = &VEC_LAST(layout->blocks);
    if (!block->has_lines)
        block->is_indented =
            indent > block->statement_indent || (index && token[-1].kind == TOK_SEMICOLON);
    else if (indent > block->last_indent && layout->surplus == NO_BRACKET)
        layout->unopened = block->last_statement;
    if (block->is_indented && indent <= block->statement_indent)
        suspect_unclosed(layout, block, index);
    block->has_lines = true;
    block->last_statement = index;
    block->last_indent = indent;
}

static void judge_closing_brace(Layout *layout, uint32_t index) {
    const Block *block = &layout->blocks.items[--layout->blocks.count];
    bool is_misplaced;
    if (index == layout->line_start) {
        if (layout->line_indent < block->statement_indent) suspect_unclosed(layout, block, index);
        is_misplaced = layout->line_indent > block->line_indent;
    } else { // a block of statements that has several lines ends on a line of its own
        is_misplaced = block->has_lines && layout->tokens[index - 1].kind == TOK_SEMICOLON;
    }
    if (is_misplaced && layout->surplus == NO_BRACKET) layout->surplus = index;
}

// Looks at the tokens before `end`, all of whose closing brackets have paired.
static Layout study_layout(Context *context, const Token *tokens, uint32_t end) {
    Layout layout = {.context = context,
                     .tokens = tokens,
                     .unclosed = NO_BRACKET,
                     .surplus = NO_BRACKET,
                     .unopened = NO_BRACKET};
    VEC_PUSH(&context->arena, layout.blocks, (Block){.open = NO_BRACKET});
    for (uint32_t i = 0; i < end; i++) {
        if ((tokens[i].flags & TOKEN_STARTS_LINE) && !source_is_library(context, tokens[i].pos))
            judge_line(&layout, i);
        if (tokens[i].kind == TOK_LBRACE)
            VEC_PUSH(&context->arena, layout.blocks,
                     (Block){.open = i,
                             .statement_indent = layout.statement_indent,
                             .line_indent = layout.line_indent});
        if (tokens[i].kind == TOK_RBRACE) judge_closing_brace(&layout, i);
    }
    return layout;
}

static void report_unclosed_brace(Context *context, const Token *tokens, uint32_t open,
                                  uint32_t end) {
    Layout layout = study_layout(context, tokens, end);
    bool has_suspect = layout.unclosed != NO_BRACKET;
    diag_error(context, tokens[has_suspect ? layout.unclosed : open].pos,
               "this '{' has no matching '}'");
    if (has_suspect)
        diag_note(context, tokens[layout.outdented].pos,
                  "going by the indentation, expected '}' before this line");
    else
        diag_note(context, tokens[end - 1].pos, "expected '}' after this");
}

static void report_surplus_brace(Context *context, const Token *tokens, uint32_t close) {
    Layout layout = study_layout(context, tokens, close);
    diag_error(context, tokens[layout.surplus != NO_BRACKET ? layout.surplus : close].pos,
               "this '}' has no matching '{'");
    if (layout.unopened != NO_BRACKET)
        diag_note(context, tokens[layout.unopened].pos,
                  "going by the indentation, a '{' may be missing from this line");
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
