// List-initialisation ([dcl.init.list]), std::initializer_list, strings and narrowing.

#include <math.h>

#include "base/real.h"
#include "sema/internal.h"

enum { BITS_PER_BYTE = 8 };

Type *initializer_list_element(Sema *sema, const Type *type) {
    const Template *template = NULL;
    const Arguments *arguments = NULL;
    if (type->kind == TYPE_CLASS && type->record->decl.instance) {
        template = type->record->decl.instance->template;
        arguments = &type->record->decl.instance->arguments;
    } else if (is_pattern_of(type, PATTERN_INSTANCE)) {
        template = type->pattern->template;
        arguments = &type->pattern->arguments;
    }
    if (!template || template->decl.name != NAME_INITIALIZER_LIST ||
        &template->decl != lookup_std(sema, NAME_INITIALIZER_LIST))
        return NULL;
    return arguments->count == 1 ? arguments->items[0].type : NULL;
}

Type *initializer_list_of(Sema *sema, Type *element, Pos pos) {
    Decl *template = lookup_std(sema, NAME_INITIALIZER_LIST);
    if (!template || template->kind != DECL_TEMPLATE)
        return TYPE_ERROR_AT(sema, pos, "this list needs '#include <initializer_list>'");
    Argument argument = type_argument(element);
    return template_type(sema, (Template *)template, (Arguments){&argument, 1, 1}, pos);
}

static bool is_narrow_character(const Type *type) {
    return type->kind >= TYPE_CHAR && type->kind <= TYPE_UCHAR;
}

bool is_string_for(const Type *array, const Expr *value) {
    if (array->kind != TYPE_ARRAY || value->kind != EXPR_STRING) return false;
    const Type *unit = value->type->target;
    return array->target->kind == unit->kind ||
           (is_narrow_character(array->target) && is_narrow_character(unit));
}

Expr *initialize_from_string(Sema *sema, Type *array, const Expr *string) {
    if (array->length == UNKNOWN_LENGTH)
        array = type_array(sema->types, array->target, string->type->length);
    if (array->length < string->type->length - sema->is_c) // C may drop the terminator
        return ERROR_AT(sema, string->pos, "this string and its terminator do not fit in '%s'",
                        show_type(sema, array));
    Expr *expr = copy_expr(sema, string);
    expr->type = array->unqualified;
    expr->category = PRVALUE;
    return expr;
}

static bool holds_all_of(const Type *to, const Type *from, uint64_t from_bits) {
    if (to->kind == TYPE_BOOL || from->kind == TYPE_BOOL) return from->kind == TYPE_BOOL;
    uint64_t bits = type_size(to) * BITS_PER_BYTE;
    if (type_is_signed(to) == type_is_signed(from)) return bits >= from_bits;
    return type_is_signed(to) && bits > from_bits;
}

static bool holds_value(const Type *to, const Type *from, uint64_t value) {
    bool is_negative = type_is_signed(from) && (int64_t)value < 0;
    if (type_is_real(to)) {
        long double exact = is_negative ? (long double)(int64_t)value : (long double)value;
        return exact == real_from_integer(value, type_is_signed(from), type_size(to));
    }
    if (to->kind == TYPE_BOOL) return value <= 1;
    return type_wrap_integer(to, value) == value &&
           is_negative == (type_is_signed(to) && (int64_t)value < 0);
}

bool is_narrowing(Sema *sema, Expr *from, Type *to, bool *is_constant) {
    Type *source = from->type->unqualified;
    *is_constant = false;
    if (to->kind == TYPE_BOOL &&
        (source->kind == TYPE_POINTER || source->kind == TYPE_ARRAY ||
         source->kind == TYPE_FUNCTION || source->kind == TYPE_MEMBER_POINTER))
        return true;
    if (source == to->unqualified || !type_is_arithmetic(to) || !is_arithmetic_operand(source))
        return false;
    if (type_is_real(source)) {
        if (type_is_real(to) && to->kind >= source->kind) return false;
        double value = 0;
        *is_constant = constant_real(sema->program, to_prvalue(sema, from), &value, NULL);
        if (!type_is_real(to) || !*is_constant) return true;
        return isfinite(value) && isinf(real_round(value, type_size(to)));
    }
    if (source->kind == TYPE_ENUM)
        source = source->enumeration->is_fixed ? source->enumeration->underlying
                                               : source->enumeration->promoted;
    const Field *bit_field = bit_field_of(from);
    if (type_is_integer(to) &&
        holds_all_of(to, source,
                     bit_field ? bit_field->bit_width : type_size(source) * BITS_PER_BYTE))
        return false;
    uint64_t value = 0;
    *is_constant = constant_integer(sema->program, to_prvalue(sema, from), &value, NULL);
    return !*is_constant || !holds_value(to, source, value);
}

// As with g++, a value that merely might not fit gets a warning, since much real code has one.
void check_narrowing(Sema *sema, Expr *from, Type *to) {
    const Trial *trial = sema->frame.trial;
    bool is_constant = false;
    if (sema->is_c || (trial && trial->allows_narrowing) ||
        !is_narrowing(sema, from, type_referent(to), &is_constant))
        return;
    if (is_constant || trial)
        ERROR_AT(sema, from->pos, "narrowing conversion from '%s' to '%s' in braces",
                 show_type(sema, from->type), show_type(sema, to));
    else if (wants_message(sema))
        diag_warning(sema->context, from->pos, "narrowing conversion from '%s' to '%s' in braces",
                     show_type(sema, from->type), show_type(sema, to));
}

static Expr *make_initializer_list(Sema *sema, Type *type, Type *element, const Expr *braces) {
    uint32_t count = braces->aggregate.count;
    if (!require_concrete(sema, element, braces->pos, "an element") ||
        !require_complete(sema, type, braces->pos, "a list"))
        return sema->error;
    if (!count) return value_initialize(sema, type, NULL, braces->pos);
    ExprList elements = {0};
    for (uint32_t i = 0; i < count; i++) {
        check_narrowing(sema, braces->aggregate.elements[i], element);
        Expr *value = copy_initialize(sema, element, braces->aggregate.elements[i]);
        PUSH(sema, elements, value);
    }
    Type *array = type_array(sema->types, type_qualified(sema->types, element, QUAL_CONST), count);
    ExprList fields = {0};
    Expr *pointer =
        to_prvalue(sema, to_glvalue(sema, new_aggregate(sema, array, elements, braces->pos)));
    PUSH(sema, fields, pointer);
    PUSH(sema, fields, size_expr(sema, count, braces->pos));
    return new_aggregate(sema, type->unqualified, fields, braces->pos);
}

static Expr *construct_from_list(Sema *sema, Type *type, const Init *init) {
    OverloadSet set;
    Choice choice = choose_list_constructor(sema, &set, type, init->values);
    Expr *failure = choice.outcome == CHOICE_FOUND
                        ? NULL
                        : report_no_constructor(sema, &set, choice.outcome, type);
    overloads_close(sema, &set);
    if (failure) return failure;
    const Function *constructor = choice.best.function;
    if (init->style == INIT_COPY && constructor->state->is_explicit)
        return ERROR_AT(sema, init->pos, "'%s' is explicit, so bare braces cannot call it",
                        show_signature(sema, constructor));
    for (uint32_t i = 0; i < set.count && i < constructor->decl.type->parameter_count; i++)
        check_narrowing(sema, set.operands[i], constructor->decl.type->parameters[i]);
    return build_construction(
        sema, type, &choice.best,
        &(Init){INIT_DIRECT, init->pos, set.operands, set.count, init->derived});
}

static Expr *initialize_from_only(Sema *sema, Type *type, const Init *init, Expr *only) {
    bool is_direct = init->style != INIT_COPY;
    if (is_direct && type->kind == TYPE_ENUM && type->enumeration->is_fixed &&
        type_is_arithmetic(only->type)) {
        check_narrowing(sema, only, type->enumeration->underlying);
        return convert_arithmetic(sema, to_prvalue(sema, only), type->unqualified);
    }
    check_narrowing(sema, only, type);
    return initialize(
        sema, type,
        &(Init){is_direct ? INIT_DIRECT : INIT_COPY, init->pos, &only, 1, init->derived});
}

static Expr *list_initialize_class(Sema *sema, Type *type, const Init *init) {
    const Expr *braces = init->values[0];
    Type *element = initializer_list_element(sema, type);
    if (element) return make_initializer_list(sema, type, element, braces);
    if (!(init->derived ? require_complete : require_concrete)(sema, type, init->pos, "an object"))
        return sema->error;
    if (is_aggregate(sema, type)) return initialize_aggregate(sema, type, braces);
    if (braces->aggregate.designators)
        return ERROR_AT(sema, init->pos,
                        "'%s' is not an aggregate, so its fields cannot be designated",
                        show_type(sema, type));
    return construct_from_list(sema, type, init);
}

Expr *list_initialize(Sema *sema, Type *type, const Init *init) {
    const Aggregate *list = &init->values[0]->aggregate;
    Expr *only = list->count == 1 && !list->designators ? list->elements[0] : NULL;
    bool is_related = only && is_reference_related(sema, type_referent(type), only->type);
    if (type_is_reference(type) && !is_related)
        return bind_reference(sema, type, list_initialize(sema, type->target, init), false);
    if (type->kind == TYPE_ARRAY)
        return only && is_string_for(type, only)
                   ? initialize_from_string(sema, type, only)
                   : initialize_aggregate(sema, type, init->values[0]);
    if (type->kind == TYPE_CLASS &&
        !(is_related && (is_aggregate(sema, type) || initializer_list_element(sema, type))))
        return list_initialize_class(sema, type, init);
    if (type->kind == TYPE_VECTOR && list->count)
        return build_vector(sema, type, list->elements, list->count, true, init->pos);
    if (only) return initialize_from_only(sema, type, init, only);
    if (!list->count) return value_initialize(sema, type, NULL, init->pos);
    return ERROR_AT(sema, init->pos, "'%s' is initialised from one value, not a list of %u",
                    show_type(sema, type), list->count);
}
