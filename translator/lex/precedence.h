// How tightly binary operators bind, in #if and in the language proper.
#ifndef CLF_LEX_PRECEDENCE_H
#define CLF_LEX_PRECEDENCE_H

#include <stdint.h>

typedef enum Precedence {
    NOT_BINARY,
    COMMA,
    CONDITIONAL,
    LOGICAL_OR,
    LOGICAL_AND,
    BITWISE_OR,
    BITWISE_XOR,
    BITWISE_AND,
    EQUALITY,
    RELATIONAL,
    SHIFT,
    ADDITIVE,
    MULTIPLICATIVE,
    POINTER_TO_MEMBER,
    UNARY
} Precedence;

// By TokenKind. Assignments are not listed.
extern const uint8_t precedences[UINT8_MAX + 1];

#endif
