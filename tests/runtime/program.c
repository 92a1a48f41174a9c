// Making programs: devices, the caller's OpenCL objects, the heap, and failures on the way.
#include "fixture.h"

static cl_uint references_to(cl_context context) {
    cl_uint count = 0;
    clGetContextInfo(context, CL_CONTEXT_REFERENCE_COUNT, sizeof count, &count, NULL);
    return count;
}

static void devices_are_numbered_from_zero(void **state) {
    (void)state;
    clf_device device;
    clf_error error;
    assert_true(clf_device_find(0, &device, &error));
    assert_true(device.name[0] && device.platform_name[0]);
    assert_false(clf_device_find(SIZE_MAX, &device, &error));
    assert_error(&error, CLF_ERROR_USAGE, "there is no device");
}

static void plain_program_has_no_heap_and_no_main(void **state) {
    (void)state;
    clf_program *program = clf_program_create(PLAIN_SOURCE, NULL, NULL);
    assert_non_null(program);
    assert_null(clf_program_heap(program));
    assert_true(clf_finish(program, NULL) && clf_clear_trap(program, NULL));
    int status;
    clf_error error;
    assert_false(clf_run_main(program, &status, &error));
    assert_error(&error, CLF_ERROR_USAGE, "no main");
    clf_program_destroy(program);
}

static void heap_has_the_default_size_unless_given_one(void **state) {
    assert_int_equal(main_status(*state), SMALL_HEAP_KIB);
    clf_program *program = create_program(HEAP_SOURCE, (clf_program_options){0});
    assert_int_equal(main_status(program), CLF_DEFAULT_HEAP_SIZE >> 10);
    clf_program_destroy(program);
}

static void impossible_heap_sizes_are_refused(void **state) {
    (void)state;
    clf_error error;
    assert_null(clf_program_create(HEAP_SOURCE, &(clf_program_options){.heap_size = 63}, &error));
    assert_error(&error, CLF_ERROR_USAGE, "cannot have 63 bytes");
    assert_null(
        clf_program_create(HEAP_SOURCE, &(clf_program_options){.heap_size = SIZE_MAX}, &error));
    assert_error(&error, CLF_ERROR_USAGE, "this device allows");
}

static void trap_during_initialisation_fails_creation(void **state) {
    (void)state;
    clf_error error;
    assert_null(clf_program_create(HEAP_SOURCE, &(clf_program_options){.heap_size = 64}, &error));
    assert_error(&error, CLF_ERROR_TRAP, "heap exhausted");
}

static void failed_build_gives_the_log_and_keeps_nothing(void **state) {
    (void)state;
    cl_device_id device;
    clf_program_options options = {.context = create_context(&device)};
    clf_error error;
    assert_null(clf_program_create("kernel void k() { undeclared_name; }", &options, &error));
    assert_error(&error, CLF_ERROR_OPENCL, "undeclared_name");
    assert_int_equal(error.opencl_status, CL_BUILD_PROGRAM_FAILURE);
    assert_int_equal(references_to(options.context), 1);
    clReleaseContext(options.context);
}

static void build_options_reach_the_driver(void **state) {
    (void)state;
    clf_program *program = create_program("kernel void clf_main(global int *s) { *s = ANSWER; }",
                                          (clf_program_options){.build_options = "-DANSWER=42"});
    assert_int_equal(main_status(program), 42);
    clf_program_destroy(program);
}

static void callers_context_is_used_and_given_back(void **state) {
    (void)state;
    cl_device_id device;
    cl_context context = create_context(&device);
    clf_program *program = create_program(PLAIN_SOURCE, (clf_program_options){.context = context});
    assert_ptr_equal(clf_program_context(program), context);
    clf_program_destroy(program);
    assert_int_equal(references_to(context), 1);
    clReleaseContext(context);
}

static void callers_queue_may_run_out_of_order_and_be_released_early(void **state) {
    (void)state;
    cl_device_id device;
    cl_context context = create_context(&device);
    cl_command_queue queue =
        clCreateCommandQueue(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL);
    assert_non_null(queue);
    clf_program *program =
        create_program(HEAP_SOURCE, (clf_program_options){.queue = queue, .heap_size = SMALL_HEAP});
    assert_ptr_equal(clf_program_queue(program), queue);
    assert_ptr_equal(clf_program_context(program), context);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);

    clf_range many = {.global_size = {100000}};
    assert_true(clf_launch(program, "count", &many, NULL, 0, NULL) && clf_finish(program, NULL));
    assert_int_equal(main_status(program), SMALL_HEAP_KIB + 100000);
    clf_program_destroy(program);
}

static void queue_of_another_context_is_refused(void **state) {
    cl_device_id device;
    clf_program_options options = {.queue = clf_program_queue(*state),
                                   .context = create_context(&device)};
    clf_error error;
    assert_null(clf_program_create(PLAIN_SOURCE, &options, &error));
    assert_error(&error, CLF_ERROR_USAGE, "another context");
    clReleaseContext(options.context);
}

static void kernels_are_those_of_the_source(void **state) {
    size_t count = 0;
    for (const clf_kernel *kernel; (kernel = clf_program_kernel_at(*state, count)); count++)
        assert_null(strstr(kernel->name, "clf_"));
    assert_int_equal(count, 4);
    assert_int_equal(clf_program_kernel(*state, "scale", NULL)->parameter_count, 2);
    assert_int_equal(clf_program_kernel(*state, "trap", NULL)->parameter_count, 2);
    assert_int_equal(clf_program_kernel(*state, "count", NULL)->parameter_count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(devices_are_numbered_from_zero),
        cmocka_unit_test(plain_program_has_no_heap_and_no_main),
        PROGRAM_TEST(heap_has_the_default_size_unless_given_one),
        cmocka_unit_test(impossible_heap_sizes_are_refused),
        cmocka_unit_test(trap_during_initialisation_fails_creation),
        cmocka_unit_test(failed_build_gives_the_log_and_keeps_nothing),
        cmocka_unit_test(build_options_reach_the_driver),
        cmocka_unit_test(callers_context_is_used_and_given_back),
        cmocka_unit_test(callers_queue_may_run_out_of_order_and_be_released_early),
        PROGRAM_TEST(queue_of_another_context_is_refused),
        PROGRAM_TEST(kernels_are_those_of_the_source),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
