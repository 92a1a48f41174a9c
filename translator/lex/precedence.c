#include "lex/precedence.h"

#include "lex/token.h"

const uint8_t precedences[UINT8_MAX + 1] = {[TOK_COMMA] = COMMA,
                                            [TOK_QUESTION] = CONDITIONAL,
                                            [TOK_OR] = LOGICAL_OR,
                                            [TOK_AND] = LOGICAL_AND,
                                            [TOK_PIPE] = BITWISE_OR,
                                            [TOK_CARET] = BITWISE_XOR,
                                            [TOK_AMP] = BITWISE_AND,
                                            [TOK_EQ] = EQUALITY,
                                            [TOK_NE] = EQUALITY,
                                            [TOK_LT] = RELATIONAL,
                                            [TOK_GT] = RELATIONAL,
                                            [TOK_LE] = RELATIONAL,
                                            [TOK_GE] = RELATIONAL,
                                            [TOK_SHL] = SHIFT,
                                            [TOK_SHR] = SHIFT,
                                            [TOK_PLUS] = ADDITIVE,
                                            [TOK_MINUS] = ADDITIVE,
                                            [TOK_STAR] = MULTIPLICATIVE,
                                            [TOK_SLASH] = MULTIPLICATIVE,
                                            [TOK_PERCENT] = MULTIPLICATIVE,
                                            [TOK_DOT_STAR] = POINTER_TO_MEMBER,
                                            [TOK_ARROW_STAR] = POINTER_TO_MEMBER};
