// Rewrites formatted output for what drivers get right.
//
// Numbers and characters under a constant format go to OpenCL's printf, with the length modifiers
// that it knows. Everything else goes through the library's format.h.
#include "lower/print.h"

#include <stdlib.h>

#include "base/names.h"
#include "lower/expression.h"
#include "lower/globals.h"
#include "lower/routines.h"
#include "lower/sequence.h"
#include "lower/types.h"
#include "sema/constant/constant.h"

// Of widths and precisions. PoCL crashes on an integer with a precision of 99.
enum { MAX_NATIVE_SIZE = 40, DECIMAL = 10 };

// One conversion specification, in the pieces of the format that spell it.
typedef struct Conversion {
    const char *start;
    const char *size;     // the width and the precision, after the flags
    const char *modifier; // the count of a vector's lanes, and the length modifier
    const char *end;
    char letter;
    uint32_t star_count;
    uint32_t lane_count; // 0 for a scalar
    bool is_long_winded;
} Conversion;

typedef struct Argument {
    const IrExpr *value;
    const char *literal; // where it is a string literal
} Argument;

typedef struct Printer {
    Body *body;
    Argument *arguments; // those after the format
    uint32_t argument_count;
    // The call of OpenCL's printf that is being put together; its first operand is the format.
    Text format;
    VEC(const IrExpr *) operands;
} Printer;

const char *literal_text(Lowering *lowering, const Expr *pointer) {
    while (pointer->kind == EXPR_CAST && pointer->operation == CAST_SAME)
        pointer = pointer->cast.operand;
    if (pointer->type->kind != TYPE_POINTER || pointer->type->target->kind != TYPE_CHAR)
        return NULL;
    if (pointer->kind == EXPR_CAST && pointer->operation == CAST_DECAY) {
        const Expr *array = pointer->cast.operand;
        if (array->kind == EXPR_STRING) return (const char *)array->string.bytes;
        if (array->kind != EXPR_VARIABLE || type_is_reference(array->variable->decl.type) ||
            !is_constant_object(lowering, array->variable))
            return NULL;
        const Constant *text = static_info(lowering, array->variable)->value;
        return text->bytes && memchr(text->bytes, 0, text->size) ? (const char *)text->bytes : NULL;
    }
    if (pointer->kind != EXPR_LOAD || pointer->operand->kind != EXPR_VARIABLE) return NULL;
    Variable *variable = pointer->operand->variable;
    if (!is_constant_object(lowering, variable)) return NULL;
    const Constant *value = static_info(lowering, variable)->value;
    const Relocation *address = value->relocations.items;
    if (value->relocations.count != 1 || address->kind != RELOCATE_STRING ||
        (uint64_t)address->addend >= address->string->string.size)
        return NULL;
    return (const char *)address->string->string.bytes + address->addend;
}

static const char *skip_size(const char *cursor, Conversion *conversion) {
    if (*cursor == '*') {
        conversion->star_count++;
        return cursor + 1;
    }
    size_t digits = strspn(cursor, "0123456789");
    conversion->is_long_winded |= digits && strtoul(cursor, NULL, DECIMAL) > MAX_NATIVE_SIZE;
    return cursor + digits;
}

static Conversion read_conversion(const char *start) {
    Conversion conversion = {.start = start, .size = start + 1 + strspn(start + 1, "-+ #0'")};
    const char *cursor = skip_size(conversion.size, &conversion);
    if (*cursor == '.') cursor = skip_size(cursor + 1, &conversion);
    conversion.modifier = cursor;
    if (*cursor == 'v') {
        char *end;
        conversion.lane_count = strtoul(cursor + 1, &end, DECIMAL);
        cursor = end;
    }
    cursor += strspn(cursor, "hlLztj");
    conversion.letter = *cursor;
    conversion.end = cursor + (*cursor != '\0');
    return conversion;
}

static bool is_one_of(char letter, const char *letters) {
    return letter && strchr(letters, letter);
}

static bool is_real_conversion(char letter) {
    return is_one_of(letter, "fFeEgGaA");
}

static bool is_integral(const IrType *type) {
    return type->kind == IR_TYPE_INTEGER || type->kind == IR_TYPE_BOOL;
}

// What is wrong with a conversion whose arguments begin at `index`, or NULL.
static const char *find_fault(const Printer *printer, const Conversion *conversion,
                              uint32_t index) {
    char letter = conversion->letter;
    bool is_wide = is_one_of(letter, "cs") && conversion->modifier + 1 != conversion->end;
    if (is_wide || !(is_one_of(letter, "diouxXcsp") || is_real_conversion(letter)))
        return "is not supported";
    if (index + conversion->star_count >= printer->argument_count) return "has no argument";
    for (uint32_t i = 0; i < conversion->star_count; i++)
        if (!is_integral(printer->arguments[index++].value->type)) return "needs an int for '*'";
    const IrType *type = printer->arguments[index].value->type;
    if (conversion->lane_count) {
        if (conversion->star_count || conversion->is_long_winded || is_one_of(letter, "csp"))
            return "is not supported";
        if (type->kind != IR_TYPE_VECTOR || type->length != conversion->lane_count)
            return "needs a vector of that length";
        type = type->element;
    }
    if (is_real_conversion(letter))
        return type->kind == IR_TYPE_FLOAT ? NULL : "needs a floating-point argument";
    if (is_one_of(letter, "sp"))
        return type->kind == IR_TYPE_POINTER || (letter == 'p' && is_integral(type))
                   ? NULL
                   : "needs a pointer";
    return is_integral(type) ? NULL : "needs an integer";
}

static bool check_format(const Printer *printer, const char *format) {
    uint32_t index = 0;
    while ((format = strchr(format, '%'))) {
        Conversion conversion = read_conversion(format);
        format = conversion.end;
        if (conversion.start[1] == '%') continue;
        const char *fault = find_fault(printer, &conversion, index);
        if (fault) {
            refuse_reached(printer->body->lowering, current_reason(printer->body),
                           "the conversion '%.*s' in this format %s",
                           (int)(conversion.end - conversion.start), conversion.start, fault);
            return false;
        }
        index += conversion.star_count + 1;
    }
    return true;
}

static const IrExpr *text_address(Body *body, const char *text, size_t length) {
    const char *kept = arena_string(body->lowering->arena, text, length);
    const IrExpr *array = ir_global(&body->ir, text_global(body->lowering, kept));
    return ir_address(&body->ir, ir_element(&body->ir, array, basic_constant(body, IR_INT, 0)));
}

// The library's formatter gets each argument by a call of its own.
static const IrExpr *begin_formatting(Body *body, const IrExpr *format) {
    Lowering *lowering = body->lowering;
    static const char begin[] = "__clf_format_begin";
    const Type *state = library_function(lowering, begin)->decl.type->parameters[0]->target;
    const IrExpr *place = ir_declare(&body->ir, name_of(lowering->context, "format"),
                                     lower_type(lowering, state), NULL);
    const IrExpr *arguments[] = {ir_address(&body->ir, place), format};
    call_library(body, begin, arguments);
    return arguments[0];
}

static const IrExpr *end_formatting(Body *body, const IrExpr *state, const Argument *arguments,
                                    uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const IrType *type = arguments[i].value->type;
        const char *name = type->kind == IR_TYPE_POINTER         ? "__clf_format_pointer"
                           : type == basic_type(body, IR_FLOAT)  ? "__clf_format_float"
                           : type == basic_type(body, IR_DOUBLE) ? "__clf_format_double"
                                                                 : "__clf_format_integer";
        if (type->kind > IR_TYPE_POINTER)
            refuse_reached(body->lowering, current_reason(body),
                           "only numbers and pointers can be counted, written to memory or printed "
                           "under a format that is not constant");
        else
            call_library(body, name, (const IrExpr *[]){state, arguments[i].value});
    }
    return call_library(body, "__clf_format_end", &state);
}

static void flush(Printer *printer) {
    if (!printer->format.length) return;
    Body *body = printer->body;
    printer->operands.items[0] =
        ir_string(&body->ir, printer->format.bytes, printer->format.length);
    ir_call_builtin(&body->ir, name_of(body->lowering->context, "printf"),
                    basic_type(body, IR_VOID), printer->operands.items, printer->operands.count);
    printer->format.length = 0;
    printer->operands.count = 1;
}

static const IrExpr *convert_integer(Body *body, const Conversion *conversion,
                                     const IrExpr *value) {
    uint64_t size = sizeof(int32_t);
    for (const char *modifier = conversion->modifier; modifier + 1 < conversion->end; modifier++)
        size = *modifier == 'h' ? size / 2 : sizeof(int64_t);
    if (conversion->lane_count) size = value->type->size;
    bool is_signed = is_one_of(conversion->letter, "dic");
    value = ir_cast(&body->ir, ir_integer_type(body->ir.program, size, is_signed), value);
    if (size >= sizeof(int32_t)) return value;
    return ir_cast(&body->ir, basic_type(body, is_signed ? IR_INT : IR_UINT), value);
}

// `l` before a real's letter changes nothing in C, but PoCL rounds to a float's digits without it.
static void add_native(Printer *printer, const Conversion *conversion, const IrExpr *value) {
    Text *format = &printer->format;
    bool is_real = is_real_conversion(conversion->letter);
    bool has_sign = is_real || is_one_of(conversion->letter, "di");
    if (!is_real) value = convert_integer(printer->body, conversion, value);
    for (const char *flag = conversion->start; flag < conversion->size; flag++)
        if (!is_one_of(*flag, has_sign ? "'" : "'+ ")) text_add_char(format, *flag);
    text_add_bytes(format, conversion->size, conversion->modifier - conversion->size);
    if (is_real || value->type->size == sizeof(int64_t)) text_add_char(format, 'l');
    text_add_char(format, conversion->letter);
    VEC_PUSH(format->arena, printer->operands, value);
}

static void add_lanes(Printer *printer, const Conversion *conversion, const IrExpr *vector) {
    vector = reusable_value(printer->body, vector);
    for (uint8_t lane = 0; lane < (uint8_t)vector->type->length; lane++) {
        if (lane) text_add_char(&printer->format, ',');
        add_native(printer, conversion, ir_swizzle(&printer->body->ir, vector, &lane, 1));
    }
}

static void add_conversion(Printer *printer, const Conversion *conversion,
                           const Argument *argument) {
    Body *body = printer->body;
    size_t length = conversion->end - conversion->start;
    if (conversion->lane_count) {
        add_lanes(printer, conversion, argument->value);
    } else if (conversion->start[1] == 's' && argument->literal) {
        for (const char *letter = argument->literal; *letter; letter++) {
            if (*letter == '%') text_add_char(&printer->format, '%');
            text_add_char(&printer->format, *letter);
        }
    } else if (conversion->start[1] == 's') {
        flush(printer);
        call_library(body, "__clf_print_string", &argument->value);
    } else if (conversion->star_count || conversion->is_long_winded ||
               is_one_of(conversion->letter, "spaA")) {
        flush(printer);
        const IrExpr *state = begin_formatting(body, text_address(body, conversion->start, length));
        end_formatting(body, state, argument, conversion->star_count + 1);
    } else {
        add_native(printer, conversion, argument->value);
    }
}

static void print_constant_format(Printer *printer, const char *format) {
    const Argument *argument = printer->arguments;
    printer->format.arena = printer->body->lowering->arena;
    VEC_PUSH(printer->format.arena, printer->operands, NULL);
    while (*format) {
        size_t length = format[0] == '%' && format[1] == '%' ? 2 : strcspn(format, "%");
        text_add_bytes(&printer->format, format, length);
        format += length;
        if (length) continue;
        Conversion conversion = read_conversion(format);
        add_conversion(printer, &conversion, argument);
        argument += conversion.star_count + 1;
        format = conversion.end;
    }
    flush(printer);
}

// A float is printed as it is, so that printing one does not bring doubles into the program.
static Expr *unpromoted(Expr *argument) {
    bool is_promotion = argument->kind == EXPR_CAST && argument->operation == CAST_ARITHMETIC &&
                        type_is_real(argument->type) &&
                        argument->cast.operand->type->kind == TYPE_FLOAT;
    return is_promotion ? argument->cast.operand : argument;
}

static const IrExpr **lower_print_arguments(Body *body, const Expr *expr) {
    Arena *arena = body->lowering->arena;
    Call call = expr->call;
    call.arguments = ARENA_ARRAY(arena, Expr *, call.count);
    for (uint32_t i = 0; i < call.count; i++)
        call.arguments[i] = unpromoted(expr->call.arguments[i]);
    const IrExpr **values = ARENA_ARRAY(arena, const IrExpr *, call.count);
    lower_arguments(body, &call, call.function->decl.type, 0, values);
    body->ir.pos = expr->pos;
    return values;
}

const IrExpr *print_line(Body *body, const IrExpr *text) {
    print_constant_format(&(Printer){body, &(Argument){.value = text}, .argument_count = 1},
                          "%s\n");
    return basic_constant(body, IR_INT, 1);
}

const IrExpr *lower_print(Body *body, const Expr *expr, PrintKind kind, bool is_used) {
    Lowering *lowering = body->lowering;
    const Call *call = &expr->call;
    const IrExpr **values = lower_print_arguments(body, expr);
    uint32_t first = kind == PRINT_LINE ? 0 : call->function->decl.type->parameter_count;
    const char *format =
        kind == PRINT_LINE ? "%s\n" : literal_text(lowering, call->arguments[first - 1]);
    bool is_buffered = kind == PRINT_TO_BUFFER || kind == PRINT_TO_SIZED_BUFFER;
    Printer printer = {.body = body, .argument_count = call->count - first};
    printer.arguments = ARENA_ARRAY(lowering->arena, Argument, printer.argument_count);
    for (uint32_t i = first; i < call->count; i++)
        printer.arguments[i - first] =
            (Argument){is_buffered ? pin_value(body, values[i]) : values[i],
                       literal_text(lowering, call->arguments[i])};

    bool is_opencl = kind == PRINT_AS_OPENCL;
    const IrExpr *success = basic_constant(body, IR_INT, kind == PRINT_LINE);
    if (format && !check_format(&printer, format)) return success;
    if (format && !is_buffered && (!is_used || is_opencl || kind == PRINT_LINE)) {
        print_constant_format(&printer, format);
        return success;
    }
    const IrExpr *state = begin_formatting(body, values[first - 1]);
    if (is_buffered) {
        const IrExpr *capacity =
            kind == PRINT_TO_BUFFER ? basic_constant(body, IR_ULONG, UINT64_MAX) : values[1];
        call_library(body, "__clf_format_into", (const IrExpr *[]){state, values[0], capacity});
    }
    const IrExpr *count = end_formatting(body, state, printer.arguments, printer.argument_count);
    return is_opencl ? success : count;
}
