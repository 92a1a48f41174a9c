// The IR's builder and verifier, on functions that are built by hand.
#include "base/names.h"
#include "ir/verify.h"
#include "ir/walk.h"
#include "testing.h"

static IrBuilder new_function(Context *context) {
    IrProgram *program = ir_new_program(context);
    Name name = name_of(context, "subject");
    return ir_builder_for(program, ir_new_function(program, name, program->basic[IR_VOID], 0));
}

static const IrExpr *number(IrBuilder *builder, IrBasic type, int64_t value) {
    return ir_integer(builder, builder->program->basic[type], (uint64_t)value);
}

static const IrExpr *apply(IrBuilder *builder, IrBasic type, int64_t left, IrOp op, int64_t right) {
    return ir_binary(builder, op, number(builder, type, left), number(builder, type, right));
}

static void assert_folds_to(const IrExpr *expr, int64_t value) {
    assert_int_equal(expr->kind, IR_INTEGER);
    assert_int_equal(expr->integer, (uint64_t)value);
}

static void assert_verifier_says(const IrBuilder *builder, const char *complaint) {
    Context *context = builder->program->context;
    ir_verify(builder->program, builder->function, "test", false);
    assert_contains(log_of(context), complaint);
}

static void integers_fold_in_their_own_type(void **state) {
    IrBuilder builder = new_function(*state);
    assert_folds_to(apply(&builder, IR_UINT, 1, IR_SUBTRACT, 2), UINT32_MAX);
    assert_folds_to(apply(&builder, IR_INT, -7, IR_DIVIDE, 2), -3);
    assert_folds_to(apply(&builder, IR_INT, -7, IR_REMAINDER, 2), -1);
    assert_folds_to(apply(&builder, IR_INT, -8, IR_SHIFT_RIGHT, 1), -4);
    assert_folds_to(apply(&builder, IR_INT, -1, IR_LESS, 0), 1);
    assert_folds_to(apply(&builder, IR_ULONG, -1, IR_LESS, 0), 0);
    assert_folds_to(
        ir_cast(&builder, builder.program->basic[IR_CHAR], number(&builder, IR_INT, 200)), -56);
}

static void undefined_operations_stay_unfolded(void **state) {
    IrBuilder builder = new_function(*state);
    assert_int_equal(apply(&builder, IR_INT, 1, IR_DIVIDE, 0)->kind, IR_BINARY);
    assert_int_equal(apply(&builder, IR_LONG, INT64_MIN, IR_DIVIDE, -1)->kind, IR_BINARY);
    assert_int_equal(apply(&builder, IR_INT, 1, IR_SHIFT_LEFT, 32)->kind, IR_BINARY);
    const IrExpr *huge = ir_real(&builder, builder.program->basic[IR_DOUBLE], 1e10);
    assert_int_equal(ir_cast(&builder, builder.program->basic[IR_INT], huge)->kind, IR_CAST);
}

static void a_negated_float_comparison_allows_for_nan(void **state) {
    IrBuilder builder = new_function(*state);
    const IrExpr *real = ir_declare(&builder, 0, builder.program->basic[IR_FLOAT], NULL);
    const IrExpr *whole = ir_declare(&builder, 0, builder.program->basic[IR_INT], NULL);
    assert_int_equal(ir_unary(&builder, IR_NOT, ir_binary(&builder, IR_LESS, real, real))->op,
                     IR_NOT);
    assert_int_equal(ir_unary(&builder, IR_NOT, ir_binary(&builder, IR_LESS, whole, whole))->op,
                     IR_GREATER_EQUAL);
}

static void the_verifier_finds_a_mistyped_store(void **state) {
    IrBuilder builder = new_function(*state);
    ir_declare(&builder, 0, builder.program->basic[IR_INT], number(&builder, IR_LONG, 1));
    assert_verifier_says(&builder, "mistyped store");
}

static void the_verifier_finds_a_use_after_the_block(void **state) {
    IrBuilder builder = new_function(*state);
    IrBuilder inner = ir_builder_in(&builder, &ir_block(&builder)->body);
    const IrExpr *variable = ir_declare(&inner, 0, builder.program->basic[IR_INT], NULL);
    ir_assign(&builder, variable, number(&builder, IR_INT, 1));
    assert_verifier_says(&builder, "out of scope");
}

static void the_verifier_finds_stray_jumps(void **state) {
    IrBuilder builder = new_function(*state);
    ir_break(&builder, ir_loop(&builder));
    ir_goto(&builder, ir_new_label(&builder, 0));
    assert_verifier_says(&builder, "nothing around it");
    assert_verifier_says(&builder, "never placed");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(integers_fold_in_their_own_type),
        CONTEXT_TEST(undefined_operations_stay_unfolded),
        CONTEXT_TEST(a_negated_float_comparison_allows_for_nan),
        CONTEXT_TEST(the_verifier_finds_a_mistyped_store),
        CONTEXT_TEST(the_verifier_finds_a_use_after_the_block),
        CONTEXT_TEST(the_verifier_finds_stray_jumps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
