// printf and its kin.
#ifndef CLF_LOWER_PRINT_H
#define CLF_LOWER_PRINT_H

#include "lower/state.h"

typedef enum PrintKind {
    PRINT_TO_OUTPUT,       // printf
    PRINT_AS_OPENCL,       // printf, with OpenCL's result of 0 in place of a count
    PRINT_TO_STREAM,       // fprintf
    PRINT_TO_BUFFER,       // sprintf
    PRINT_TO_SIZED_BUFFER, // snprintf
    PRINT_LINE             // puts
} PrintKind;

const IrExpr *lower_print(Body *body, const Expr *expr, PrintKind kind, bool is_used);
const IrExpr *print_line(Body *body, const IrExpr *text); // as puts does

// The text that a `const char *` points at, if that is a literal known now; else NULL.
const char *literal_text(Lowering *lowering, const Expr *pointer);

#endif
