// Which names are keywords or alternative tokens in each dialect.
#ifndef CLF_LEX_KEYWORDS_H
#define CLF_LEX_KEYWORDS_H

#include "lex/token.h"

enum { DIALECT_COUNT = DIALECT_CL + 1 };

typedef unsigned DialectSet;

enum {
    IN_CPP = 1 << DIALECT_CPP | 1 << DIALECT_CLCPP,
    IN_CLCPP = 1 << DIALECT_CLCPP,
    IN_CL = 1 << DIALECT_CL,
    IN_OPENCL = IN_CLCPP | IN_CL,
    IN_ALL = IN_CPP | IN_CL
};

// Keywords are interned before any source is read, so a small table covers them all.
typedef struct Keywords {
    uint8_t (*kinds)[DIALECT_COUNT]; // by Name; 0 for a plain name
    Name limit;
} Keywords;

Keywords keywords_create(Context *context);

// TOK_NAME if `name` is no keyword.
static inline uint8_t keyword_kind(const Keywords *keywords, Name name, Dialect dialect) {
    uint8_t kind = keywords->kinds[name < keywords->limit ? name : 0][dialect];
    return kind ? kind : TOK_NAME;
}

#endif
