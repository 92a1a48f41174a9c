// Preprocessing tokens back to text.
#include "base/names.h"
#include "lex/scanner.h"

static const char *digraph_text(TokenKind kind) {
    switch (kind) {
    case TOK_LBRACKET: return "<:";
    case TOK_RBRACKET: return ":>";
    case TOK_LBRACE: return "<%";
    case TOK_RBRACE: return "%>";
    case TOK_HASH: return "%:";
    default: return "%:%:";
    }
}

const char *token_spelling(const Context *context, Token token) {
    if (token.flags & TOKEN_IS_DIGRAPH) return digraph_text(token.kind);
    if (token.kind >= TOK_LPAREN && token.kind <= TOK_HASH_HASH) return token_kind_text(token.kind);
    return name_text(context, token.name);
}

void tokens_spell(const Context *context, const Token *tokens, uint32_t count, Text *text) {
    for (uint32_t i = 0; i < count; i++) {
        if (i > 0 && (tokens[i].flags & TOKEN_SPACING)) text_add_char(text, ' ');
        text_add(text, token_spelling(context, tokens[i]));
    }
}

void spell_escaped(Text *text, const char *content) {
    for (const char *at = content; *at; at++) {
        if (*at == '"' || *at == '\\') text_add_char(text, '\\');
        if (*at == '\n' || *at == '\r')
            text_add(text, *at == '\n' ? "\\n" : "\\r");
        else
            text_add_char(text, *at);
    }
}

void spell_string_literal(Text *text, const char *content) {
    text_add_char(text, '"');
    spell_escaped(text, content);
    text_add_char(text, '"');
}
