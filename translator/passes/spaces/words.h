// Code that works on pointers whose space is known only at run time (passes/word.h).
#ifndef CLF_PASSES_SPACES_WORDS_H
#define CLF_PASSES_SPACES_WORDS_H

#include "passes/spaces/inference.h"

// The helper functions made so far.
typedef struct Words {
    Pipeline *pipeline;
    IrFunction *to_word[IR_SPACE_COUNT];
    IrFunction *from_word[IR_SPACE_COUNT];
    Map accessors;
} Words;

// The space of a set with just one; else generic.
IrSpace only_space(SpaceSet spaces);

// The space through which all of a set can be reached, or generic if it takes a test.
IrSpace access_space(SpaceSet spaces);

// The same pointer, natively in `space` or as a word. Null stays null.
const IrExpr *convert_pointer(Words *words, IrBuilder *builder, const IrExpr *pointer,
                              IrSpace space);

// word + index * stride, as a word of `type`.
const IrExpr *advance_word(IrBuilder *builder, IrType *type, const IrExpr *word,
                           const IrExpr *index, uint64_t stride);

// Appends a test of the word's tag, and has `emit` fill the branch of each space.
typedef void SpaceBranch(void *state, IrBuilder *builder, const IrExpr *native_pointer);
void branch_on_space(Words *words, IrBuilder *builder, const IrExpr *word, SpaceSet spaces,
                     SpaceBranch *emit, void *state);

typedef struct WordAccess {
    IrType *type; // not an array
    SpaceSet spaces;
    bool is_volatile;
    bool is_unaligned;
} WordAccess;

const IrExpr *load_through_word(Words *words, IrBuilder *builder, WordAccess access,
                                const IrExpr *word);
void store_through_word(Words *words, IrBuilder *builder, WordAccess access, const IrExpr *word,
                        const IrExpr *value);

// Appends `result = builtin(arguments)`, once for each way in which the pointer arguments' `spaces`
// can suit it. `result` may be NULL.
void call_builtin_in_spaces(Words *words, IrBuilder *builder, const IrExpr *result,
                            const IrExpr *builtin, const IrExpr **arguments,
                            const SpaceSet *spaces);

#endif
