// Names that are interned first, so that their IDs are compile-time constants.
#ifndef CLF_BASE_KNOWN_NAMES_H
#define CLF_BASE_KNOWN_NAMES_H

// clang-format off
#define PREPROCESSOR_NAMES(X) \
    X(PP_IF, "if") X(PP_IFDEF, "ifdef") X(PP_IFNDEF, "ifndef") X(PP_ELIF, "elif") \
    X(PP_ELIFDEF, "elifdef") X(PP_ELIFNDEF, "elifndef") X(PP_ELSE, "else") X(PP_ENDIF, "endif") \
    X(PP_DEFINE, "define") X(PP_UNDEF, "undef") X(PP_INCLUDE, "include") \
    X(PP_INCLUDE_NEXT, "include_next") X(PP_LINE, "line") X(PP_ERROR, "error") \
    X(PP_WARNING, "warning") X(PP_PRAGMA, "pragma") X(PP_PRAGMA_OPERATOR, "_Pragma") \
    X(PP_DEFINED, "defined") X(PP_HAS_INCLUDE, "__has_include") X(PP_VA_ARGS, "__VA_ARGS__") \
    X(PP_VA_OPT, "__VA_OPT__")

// No spelling may appear twice.
#define KNOWN_NAMES(X) PREPROCESSOR_NAMES(X) \
    X(GET_GLOBAL_ID, "get_global_id") X(GET_GLOBAL_SIZE, "get_global_size") \
    X(GET_GLOBAL_OFFSET, "get_global_offset") X(GET_LOCAL_ID, "get_local_id") \
    X(GET_LOCAL_SIZE, "get_local_size") X(GET_GROUP_ID, "get_group_id") \
    X(GET_NUM_GROUPS, "get_num_groups") X(GET_WORK_DIM, "get_work_dim") \
    X(PRINTF, "printf") X(BARRIER, "barrier") \
    X(MAIN, "main") X(STD, "std") X(BEGIN, "begin") X(END, "end") X(GET, "get") \
    X(TYPE, "type") X(VALUE, "value") X(FINAL, "final") X(OVERRIDE, "override") \
    X(THIS_OBJECT, "self") X(FUNC, "__func__") X(FUNCTION, "__FUNCTION__") \
    X(PRETTY_FUNCTION, "__PRETTY_FUNCTION__") X(INITIALIZER_LIST, "initializer_list") \
    X(TUPLE_SIZE, "tuple_size") X(TUPLE_ELEMENT, "tuple_element") X(TYPE_INFO, "type_info") \
    X(CONSTRUCTOR, "(constructor)") X(DESTRUCTOR, "(destructor)") X(CONVERSION, "(conversion)") \
    X(OP_NEW, "operator new") X(OP_NEW_ARRAY, "operator new[]") \
    X(OP_DELETE, "operator delete") X(OP_DELETE_ARRAY, "operator delete[]") \
    X(OP_CALL, "operator()") X(OP_INDEX, "operator[]") X(OP_ASSIGN, "operator=") \
    X(OP_ARROW, "operator->") X(GNU_NULL, "__null") X(ALIGN_VAL_T, "align_val_t") \
    X(UNDERLYING_TYPE, "__underlying_type") \
    /* Operators that are written as calls. The parser tests for this range. */ \
    X(BUILTIN_OFFSETOF, "__builtin_offsetof") X(BUILTIN_ADDRESSOF, "__builtin_addressof") \
    X(BUILTIN_VEC_STEP, "__builtin_vec_step") \
    X(BUILTIN_CONSTANT_P, "__builtin_constant_p") X(IS_SAME, "__is_same") \
    X(IS_BASE_OF, "__is_base_of") X(IS_CLASS, "__is_class") X(IS_ENUM, "__is_enum") \
    X(IS_UNION, "__is_union") X(IS_EMPTY, "__is_empty") X(IS_POLYMORPHIC, "__is_polymorphic") \
    X(IS_ABSTRACT, "__is_abstract") X(IS_FINAL, "__is_final") X(IS_AGGREGATE, "__is_aggregate") \
    X(IS_TRIVIAL, "__is_trivial") X(IS_POD, "__is_pod") \
    X(IS_STANDARD_LAYOUT, "__is_standard_layout") \
    X(IS_TRIVIALLY_COPYABLE, "__is_trivially_copyable") \
    X(HAS_TRIVIAL_DESTRUCTOR, "__has_trivial_destructor") \
    X(HAS_VIRTUAL_DESTRUCTOR, "__has_virtual_destructor") \
    X(IS_ASSIGNABLE, "__is_assignable") X(IS_TRIVIALLY_ASSIGNABLE, "__is_trivially_assignable") \
    X(IS_NOTHROW_ASSIGNABLE, "__is_nothrow_assignable") X(IS_CONSTRUCTIBLE, "__is_constructible") \
    X(IS_TRIVIALLY_CONSTRUCTIBLE, "__is_trivially_constructible") \
    X(IS_NOTHROW_CONSTRUCTIBLE, "__is_nothrow_constructible")
// clang-format on

enum {
    NAME_NONE,
#define X(id, spelling) NAME_##id,
    KNOWN_NAMES(X)
#undef X
        KNOWN_NAME_COUNT
};

#endif
