// Function bodies and their statements.
#ifndef CLF_SEMA_STATEMENTS_STATEMENTS_H
#define CLF_SEMA_STATEMENTS_STATEMENTS_H

#include "sema/expressions/expressions.h"

// The variables in scope whose initialisation no jump may pass, innermost first.
typedef struct Guard {
    const Variable *variable;
    const struct Guard *outer;
} Guard;

typedef struct Jump {
    Label *label;
    Pos pos;
    const Guard *guards;
} Jump;

typedef struct Switch {
    Stmt *statement;
    const Guard *guards;
    Type *case_type;
    Map cases;
    void *zero_case;
} Switch;

struct Body {
    Function *function;
    Stmt *block; // the innermost one that is open
    Stmt **tail; // where its next statement goes
    Scope *outermost;
    const Guard *guards;
    Switch *selection;
    uint32_t loop_depth;
    uint32_t else_depth;
    Map labels;
    VEC(Jump) gotos;
    Variable *returned; // by every `return` so far
    bool returns_other;
};

// body.c

Type *this_type_of(Sema *sema, const Function *function); // or NULL
Body *begin_body(Sema *sema, Function *function);         // in the current frame
void check_body(Sema *sema, Function *function);
Stmt *new_stmt(Sema *sema, StmtKind kind, Pos pos);
Stmt *append_stmt(Sema *sema, StmtKind kind, Pos pos);
void append_expression(Sema *sema, Expr *expr);
void append_declaration(Sema *sema, Variable *variable);
void declare_at_block_start(Sema *sema, Variable *variable);
void guard_variable(Sema *sema, const Variable *variable);

typedef struct Block {
    Stmt *statement;
    Stmt *outer;
    Stmt **outer_tail;
    Scope *outer_scope;
    const Guard *outer_guards;
} Block;

Block open_block(Sema *sema, Pos pos);
Block open_inner_block(Sema *sema, Pos pos); // may not redeclare the names of the scope around it
Stmt *close_block(Sema *sema, const Block *block); // does not append it
void append_block(Sema *sema, const Block *block); // closes it, too

// statement.c

void check_statements(Sema *sema, Parser *parser); // between braces
void check_statement(Sema *sema, Parser *parser);
void check_simple_statement(Sema *sema, Parser *parser); // an expression or declaration
Stmt *check_substatement(Sema *sema, Parser *parser);    // in the block of its statement's head
void refuse_try(Sema *sema, Pos pos);

// control.c

void check_if(Sema *sema, Parser *parser);
void check_switch(Sema *sema, Parser *parser);
void check_while(Sema *sema, Parser *parser);
void check_do(Sema *sema, Parser *parser);
void check_for(Sema *sema, Parser *parser);
Stmt *append_loop(Sema *sema, TokenIndex keyword);
Stmt *check_loop_body(Sema *sema, Parser *parser);

// range_for.c

void check_range_for(Sema *sema, Parser *parser, TokenIndex token); // after the parenthesis

// jumps.c

void check_label(Sema *sema, Parser *parser);
void check_case(Sema *sema, Parser *parser); // also `default`
void check_jump(Sema *sema, Parser *parser); // break, continue and goto
void check_return(Sema *sema, Parser *parser);
void check_gotos(Sema *sema);
void deduce_return_type(Sema *sema, Expr *value, Pos pos);

#endif
