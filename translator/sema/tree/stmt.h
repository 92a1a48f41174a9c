// Typed statements. Range-for, structured bindings, `if constexpr`, and the declarations in the
// head of an `if`, `switch` or `for` have been rewritten as blocks and plain declarations. Every
// expression that a statement or variable holds directly is a full-expression.
#ifndef CLF_SEMA_TREE_STMT_H
#define CLF_SEMA_TREE_STMT_H

#include "sema/tree/expr.h"

typedef enum StmtKind {
    STMT_BLOCK,       // `first`; the only statement whose end destroys variables
    STMT_EXPRESSION,  // `value`, which is void
    STMT_DECLARATION, // `variable`, of any storage
    STMT_IF,          // `branch`
    STMT_LOOP,        // `loop`
    STMT_SWITCH,      // `selection`
    STMT_CASE,        // `case_value`; like labels, cases mark a place and hold no statement
    STMT_DEFAULT,
    STMT_LABEL, // `label`
    STMT_GOTO,  // `label`
    STMT_BREAK,
    STMT_CONTINUE,
    STMT_RETURN // `value` initialises the result; NULL, or void, in a void function
} StmtKind;

#define UNROLL_FULLY UINT32_MAX

typedef struct Label {
    Name name;
    Stmt *statement; // the STMT_LABEL
    void *lowered;   // free for lowering
} Label;

// The arms of an `if` and the bodies of loops, switches and functions are always blocks. A jump
// may enter a block, but passes no declaration that initialises or destroys anything.
struct Stmt {
    StmtKind kind;
    Pos pos;
    Stmt *next; // in its block
    // A node is allocated only as large as the member that its kind uses.
    union {
        Stmt *first;
        Expr *value;
        Variable *variable;
        Label *label;
        uint64_t case_value; // wrapped to the type of the switch's value
        struct {
            Expr *condition;
            Stmt *if_true;
            Stmt *if_false; // or NULL
        } branch;
        struct {
            Variable *variable; // declared by the condition, anew each round and until after `step`
            Expr *condition;    // NULL for always
            Expr *step;         // void, or NULL
            Stmt *body;
            bool tests_last; // do ... while
            uint32_t unroll; // the count of `#pragma unroll`, UNROLL_FULLY, or 0
        } loop;
        struct {
            Expr *value; // a promoted integer
            Stmt *body;
            bool has_default;
        } selection;
    };
};

#endif
