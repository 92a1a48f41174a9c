// Names that are interned first, so that their IDs are compile-time constants.
#ifndef CLF_BASE_KNOWN_NAMES_H
#define CLF_BASE_KNOWN_NAMES_H

// clang-format off
#define KNOWN_NAMES(X) \
    X(MAIN, "main") X(STD, "std") X(BEGIN, "begin") X(END, "end") X(GET, "get") \
    X(TYPE, "type") X(VALUE, "value") X(FINAL, "final") X(OVERRIDE, "override") \
    X(THIS_OBJECT, "self") X(FUNC, "__func__") X(FUNCTION, "__FUNCTION__") \
    X(PRETTY_FUNCTION, "__PRETTY_FUNCTION__") X(INITIALIZER_LIST, "initializer_list") \
    X(TUPLE_SIZE, "tuple_size") X(TUPLE_ELEMENT, "tuple_element") X(TYPE_INFO, "type_info") \
    X(CONSTRUCTOR, "(constructor)") X(DESTRUCTOR, "(destructor)") X(CONVERSION, "(conversion)") \
    X(OP_NEW, "operator new") X(OP_NEW_ARRAY, "operator new[]") \
    X(OP_DELETE, "operator delete") X(OP_DELETE_ARRAY, "operator delete[]") \
    X(OP_CALL, "operator()") X(OP_INDEX, "operator[]") X(OP_ASSIGN, "operator=") \
    X(OP_ARROW, "operator->")
// clang-format on

enum {
    NAME_NONE,
#define X(id, spelling) NAME_##id,
    KNOWN_NAMES(X)
#undef X
        KNOWN_NAME_COUNT
};

#endif
