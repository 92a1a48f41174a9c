// Launches, buffers and traps.
#include "fixture.h"

static const cl_int one_to_eight[8] = {1, 2, 3, 4, 5, 6, 7, 8};

// Releases the buffer.
static void assert_holds(clf_program *program, cl_mem buffer, const cl_int expected[8]) {
    cl_int values[8];
    assert_true(clf_buffer_read(program, buffer, sizeof values, values, NULL));
    assert_memory_equal(values, expected, sizeof values);
    clReleaseMemObject(buffer);
}

static void launch_trap(clf_program *program, cl_uint cause, cl_uint site) {
    clf_range range = {.global_size = {1, 1, 1}, .offset = {7, 8, 9}};
    clf_argument arguments[] = {CLF_ARGUMENT(cause), CLF_ARGUMENT(site)};
    assert_true(clf_launch(program, "trap", &range, arguments, 2, NULL));
}

static void new_buffer_is_zeroed(void **state) {
    assert_holds(*state, clf_buffer_create(*state, sizeof one_to_eight, NULL, NULL),
                 (cl_int[8]){0});
}

static void launch_covers_its_range_of_the_callers_buffer(void **state) {
    cl_mem values = clCreateBuffer(clf_program_context(*state), CL_MEM_COPY_HOST_PTR,
                                   sizeof one_to_eight, (void *)one_to_eight, NULL);
    cl_int factor = 10;
    clf_argument arguments[] = {CLF_ARGUMENT(values), CLF_ARGUMENT(factor)};
    clf_range range = {.global_size = {2, 2}, .offset = {1}};
    assert_true(clf_launch(*state, "scale", &range, arguments, 2, NULL));
    assert_holds(*state, values, (cl_int[]){1, 20, 30, 4, 5, 60, 70, 8});
}

static void local_size_and_local_memory_are_passed_on(void **state) {
    cl_mem values = clf_buffer_create(*state, sizeof one_to_eight, one_to_eight, NULL);
    clf_argument arguments[] = {CLF_ARGUMENT(values), {4 * sizeof(cl_int), NULL}};
    clf_range range = {.global_size = {8}, .local_size = {4}};
    assert_true(clf_launch(*state, "reverse", &range, arguments, 2, NULL));
    assert_holds(*state, values, (cl_int[]){4, 3, 2, 1, 8, 7, 6, 5});
}

static void heap_lasts_between_launches_of_either_kind(void **state) {
    clf_range range = {.global_size = {5}};
    assert_true(clf_launch(*state, "count", &range, NULL, 0, NULL));
    cl_kernel handle = clf_program_kernel(*state, "count", NULL)->handle;
    assert_int_equal(clEnqueueNDRangeKernel(clf_program_queue(*state), handle, 1, NULL,
                                            range.global_size, NULL, 0, NULL, NULL),
                     CL_SUCCESS);
    assert_int_equal(main_status(*state), SMALL_HEAP_KIB + 10);
}

static void faulty_arguments_are_explained(void **state) {
    clf_error error;
    assert_false(clf_launch(*state, "scael", &one_item, NULL, 0, &error));
    assert_error(&error, CLF_ERROR_USAGE, "'scale'");
    assert_false(clf_launch(*state, "trap", &one_item, NULL, 0, &error));
    assert_error(&error, CLF_ERROR_USAGE, "expected 2 arguments but got 0 (launching 'trap')");

    cl_uint cause = 0;
    cl_ulong too_wide = 0;
    clf_argument arguments[] = {CLF_ARGUMENT(cause), CLF_ARGUMENT(too_wide)};
    assert_false(clf_launch(*state, "trap", &one_item, arguments, 2, &error));
    assert_error(&error, CLF_ERROR_OPENCL, "for argument 2");
    assert_int_equal(error.opencl_status, CL_INVALID_ARG_SIZE);
}

static void faulty_sizes_are_explained(void **state) {
    clf_error error;
    assert_false(clf_launch(*state, "count", &(clf_range){0}, NULL, 0, &error));
    assert_error(&error, CLF_ERROR_USAGE, "global size is 0");
    clf_range range = {.global_size = {8, 8}, .local_size = {4}};
    assert_false(clf_launch(*state, "count", &range, NULL, 0, &error));
    assert_error(&error, CLF_ERROR_USAGE, "dimensions");
    range.local_size[1] = 3;
    assert_false(clf_launch(*state, "count", &range, NULL, 0, &error));
    assert_error(&error, CLF_ERROR_OPENCL, "must divide the global size");
    assert_null(clf_buffer_create(*state, 0, NULL, &error));
    assert_error(&error, CLF_ERROR_OPENCL, "CL_INVALID_BUFFER_SIZE");
}

static void trap_gives_cause_line_and_work_item(void **state) {
    launch_trap(*state, CLF_TRAP_ASSERT, 1);
    clf_error error;
    assert_false(clf_finish(*state, &error));
    assert_int_equal(error.kind, CLF_ERROR_TRAP);
    assert_string_equal(error.message, "a \"b\" \303\2511.cpp:42: trap in work-item (7, 8, 9): "
                                       "assertion failed: depth % s < 8");
    assert_int_equal(error.trap.cause, CLF_TRAP_ASSERT);
    assert_string_equal(error.trap.file, "a \"b\" \303\2511.cpp");
    assert_int_equal(error.trap.line, 42);
    assert_int_equal(error.trap.work_item[2], 9);
}

static void trap_outside_the_tables_is_still_reported(void **state) {
    launch_trap(*state, 1234, UINT32_MAX);
    clf_error error;
    assert_false(clf_finish(*state, &error));
    assert_string_equal(error.message, "trap in work-item (7, 8, 9): unknown cause");
    assert_int_equal(error.trap.line, 0);
}

static void trap_withholds_results_until_it_is_cleared(void **state) {
    cl_mem values = clf_buffer_create(*state, sizeof one_to_eight, one_to_eight, NULL);
    launch_trap(*state, CLF_TRAP_ABORT, 0);
    assert_false(clf_finish(*state, NULL));
    cl_int first = 0;
    assert_false(clf_buffer_read(*state, values, sizeof first, &first, NULL));
    assert_int_equal(first, 0);
    assert_true(clf_clear_trap(*state, NULL));
    assert_holds(*state, values, one_to_eight);
}

static void long_message_is_cut_short(void **state) {
    char name[2 * CLF_MESSAGE_SIZE] = "";
    memset(name, 'k', sizeof name - 1);
    clf_error error;
    assert_null(clf_program_kernel(*state, name, &error));
    assert_int_equal(strlen(error.message), CLF_MESSAGE_SIZE - 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(new_buffer_is_zeroed),
        PROGRAM_TEST(launch_covers_its_range_of_the_callers_buffer),
        PROGRAM_TEST(local_size_and_local_memory_are_passed_on),
        PROGRAM_TEST(heap_lasts_between_launches_of_either_kind),
        PROGRAM_TEST(faulty_arguments_are_explained),
        PROGRAM_TEST(faulty_sizes_are_explained),
        PROGRAM_TEST(trap_gives_cause_line_and_work_item),
        PROGRAM_TEST(trap_outside_the_tables_is_still_reported),
        PROGRAM_TEST(trap_withholds_results_until_it_is_cleared),
        PROGRAM_TEST(long_message_is_cut_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
