// All that one translation owns. Every stage receives it; there is no other shared state.
#ifndef CLF_BASE_CONTEXT_H
#define CLF_BASE_CONTEXT_H

#include <stdbool.h>
#include <stdint.h>

#include "base/arena.h"
#include "base/map.h"
#include "base/text.h"
#include "base/vec.h"

// An interned spelling (names.h). 0 is no name.
typedef uint32_t Name;

// A place in a file or in a macro expansion (source.h). 0 is no place.
typedef uint32_t Pos;

typedef struct NameTable NameTable;
typedef struct SourceMap SourceMap;
typedef struct Diagnostics Diagnostics;

// The options that stages after the preprocessor read.
typedef struct Settings {
    bool optimize;
    bool always_heap;
    bool forbids_contraction; // set by `#pragma OPENCL FP_CONTRACT OFF`, for the whole program
    bool verify_ir;           // run the verifier after every pass
    uint32_t max_depth;       // frames per recursive cycle; 0 for the default
    const char *dump_after;   // the pass after which the IR becomes the output, or NULL
} Settings;

typedef struct Context {
    Arena arena;
    Arena syntax; // given back statement by statement
    NameTable *names;
    SourceMap *sources;
    Diagnostics *diagnostics;
    Settings settings;
    jmp_buf unwind; // the one place to which fatal errors and failed allocations return
} Context;

// Sets up a zeroed context. The caller has called setjmp on `unwind`.
void context_init(Context *context);
void context_free(Context *context);

#endif
