// The keywords of plain C++, C++ for OpenCL and OpenCL C.
#include "lex/keywords.h"

#include "base/names.h"

typedef struct OtherSpelling {
    char text[sizeof "_Static_assert"];
    uint8_t kind;
    uint8_t dialects;
} OtherSpelling;

// clang-format off
static const OtherSpelling other_spellings[] = {
    {"kernel", KW_KERNEL, IN_OPENCL}, {"global", KW_GLOBAL_SPACE, IN_OPENCL},
    {"local", KW_LOCAL_SPACE, IN_OPENCL}, {"constant", KW_CONSTANT_SPACE, IN_OPENCL},
    {"private", KW_PRIVATE_SPACE, IN_CL}, {"generic", KW_GENERIC_SPACE, IN_CLCPP},
    {"restrict", KW_RESTRICT, IN_OPENCL}, {"read_only", KW_READ_ONLY, IN_OPENCL},
    {"write_only", KW_WRITE_ONLY, IN_OPENCL},

    {"_Alignas", KW_ALIGNAS, IN_ALL}, {"_Alignof", KW_ALIGNOF, IN_ALL}, {"_Bool", KW_BOOL, IN_ALL},
    {"_Static_assert", KW_STATIC_ASSERT, IN_ALL}, {"_Thread_local", KW_THREAD_LOCAL, IN_ALL},

    {"__alignof", KW_ALIGNOF, IN_ALL}, {"__alignof__", KW_ALIGNOF, IN_ALL},
    {"__asm", KW_ASM, IN_ALL}, {"__asm__", KW_ASM, IN_ALL}, {"__attribute", KW_ATTRIBUTE, IN_ALL},
    {"__const", KW_CONST, IN_ALL}, {"__const__", KW_CONST, IN_ALL},
    {"__decltype", KW_DECLTYPE, IN_CPP}, {"__inline", KW_INLINE, IN_ALL},
    {"__inline__", KW_INLINE, IN_ALL}, {"__restrict__", KW_RESTRICT, IN_ALL},
    {"__signed", KW_SIGNED, IN_ALL}, {"__signed__", KW_SIGNED, IN_ALL},
    {"__thread", KW_THREAD_LOCAL, IN_ALL}, {"__typeof", KW_TYPEOF, IN_ALL},
    {"__volatile", KW_VOLATILE, IN_ALL}, {"__volatile__", KW_VOLATILE, IN_ALL},

    {"and", TOK_AND, IN_CPP}, {"and_eq", TOK_AMP_ASSIGN, IN_CPP}, {"bitand", TOK_AMP, IN_CPP},
    {"bitor", TOK_PIPE, IN_CPP}, {"compl", TOK_TILDE, IN_CPP}, {"not", TOK_NOT, IN_CPP},
    {"not_eq", TOK_NE, IN_CPP}, {"or", TOK_OR, IN_CPP}, {"or_eq", TOK_PIPE_ASSIGN, IN_CPP},
    {"xor", TOK_CARET, IN_CPP}, {"xor_eq", TOK_CARET_ASSIGN, IN_CPP}};

// OpenCL C also has every keyword that starts with an underscore.
static const uint8_t opencl_c_keywords[] = {
    KW_AUTO, KW_BOOL, KW_BREAK, KW_CASE, KW_CHAR, KW_CONST, KW_CONTINUE, KW_DEFAULT, KW_DO,
    KW_DOUBLE, KW_ELSE, KW_ENUM, KW_EXTERN, KW_FALSE, KW_FLOAT, KW_FOR, KW_GOTO, KW_IF, KW_INLINE,
    KW_INT, KW_LONG, KW_REGISTER, KW_RETURN, KW_SHORT, KW_SIGNED, KW_SIZEOF, KW_STATIC, KW_STRUCT,
    KW_SWITCH, KW_TRUE, KW_TYPEDEF, KW_UNION, KW_UNSIGNED, KW_VOID, KW_VOLATILE, KW_WHILE};

#define X(id, spelling) KW_##id,
static const uint8_t all_keywords[] = {KEYWORDS(X)};
#undef X
// clang-format on

static void add_keyword(Context *context, Keywords *keywords, const char *text, uint8_t kind,
                        DialectSet dialects) {
    Name name = name_of(context, text);
    for (unsigned dialect = 0; dialect < DIALECT_COUNT; dialect++)
        if (dialects >> dialect & 1) keywords->kinds[name][dialect] = kind;
}

Keywords keywords_create(Context *context) {
    Keywords keywords;
    keywords.limit = name_count(context) + COUNT_OF(all_keywords) + COUNT_OF(other_spellings);
    keywords.kinds = arena_alloc(&context->arena, keywords.limit * sizeof *keywords.kinds);
    for (size_t i = 0; i < COUNT_OF(all_keywords); i++) {
        uint8_t kind = all_keywords[i];
        const char *text = token_kind_text(kind);
        bool is_in_c = text[0] == '_' || memchr(opencl_c_keywords, kind, sizeof opencl_c_keywords);
        add_keyword(context, &keywords, text, kind, is_in_c ? IN_ALL : IN_CPP);
    }
    for (size_t i = 0; i < COUNT_OF(other_spellings); i++) {
        const OtherSpelling *other = &other_spellings[i];
        add_keyword(context, &keywords, other->text, other->kind, other->dialects);
    }
    return keywords;
}
