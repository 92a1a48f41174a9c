// Semantic analysis: from tokens to a typed tree, and what later stages may ask about that tree.
//
// Bodies and initializers are checked on demand. Each `require_` call may instantiate templates,
// report errors and add to the program's lists.
#ifndef CLF_SEMA_SEMA_H
#define CLF_SEMA_SEMA_H

#include "lex/token.h"
#include "sema/tree/stmt.h"

typedef struct Sema Sema;

typedef struct Program {
    Context *context;
    Types types;
    Function *main;          // or NULL
    VEC(Function *) kernels; // those with bodies, in order
    VEC(Variable *) globals; // defined outside functions, in order of initialisation
    VEC(Class *) classes;    // the complete ones, each after its bases
    Sema *sema;
    struct Evaluator *evaluator; // the constant evaluator's
} Program;

Program *sema_check(Context *context, const TokenList *tokens);

// Whether the function has a valid body. False, with no error of its own, if none was written.
bool require_body(Program *program, Function *function);

// Sets the variable's `initializer` and `is_defined`, if that was put off.
void require_initializer(Program *program, Variable *variable);

// The destructor, or NULL where it is trivial.
Function *class_destructor(Program *program, Class *record);

// The `operator delete` that frees a complete object of this class.
Function *class_deallocator(Program *program, Class *record);

// The first function of this name in the global namespace, or NULL.
Function *global_function(Program *program, const char *name);

// As diagnostics show them: `geometry::Vec<float, 3>::dot`, `const char *`.
const char *decl_text(Program *program, const Decl *decl);
const char *type_text(Program *program, const Type *type);

// A readable identifier, which other entities may share: `Vec_float_3_dot`, `Vec3_add`,
// `Sphere_construct`. Locals and fields give their plain names.
const char *decl_identifier(Program *program, const Decl *decl);

#endif
