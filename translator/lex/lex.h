// The first stage: from files and options to the tokens of one program.
#ifndef CLF_LEX_LEX_H
#define CLF_LEX_LEX_H

#include "lex/token.h"

typedef struct Input {
    const char *name;
    const char *text; // followed by SOURCE_PADDING zero bytes; NULL to read the file
    size_t length;
    Dialect dialect;
} Input;

// -D or -U.
typedef struct MacroOption {
    const char *text; // NAME, NAME=VALUE or NAME(PARAMETERS)=VALUE
    bool undefines;
} MacroOption;

typedef VEC(const char *) PathList;
typedef VEC(Input) InputList;

typedef struct LexOptions {
    InputList inputs; // at least one
    InputList memory_headers;
    PathList include_directories;
    PathList forced_includes;
    VEC(MacroOption) macros;
    bool omits_line_markers; // in the text of lex_preprocess
} LexOptions;

// Both end the translation if they report an error, and list the files that they read from disk.
const TokenList *lex_program(Context *context, const LexOptions *options, PathList *dependencies);
void lex_preprocess(Context *context, const LexOptions *options, PathList *dependencies, Text *out);

#endif
