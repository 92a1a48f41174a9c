// The public interface, used as a host program would.
#include <pthread.h>
#include <stdio.h>
#include <sys/resource.h>

#include "clfront.h"
#include "testing.h"

static void add_source(clf_request *request, const char *name, const char *text) {
    clf_request_add_source(request, name, text, strlen(text));
}

static void add_header(clf_request *request, const char *name, const char *text) {
    clf_request_add_header(request, name, text, strlen(text));
}

static clf_request *preprocessing_request(void) {
    clf_request *request = clf_request_create();
    clf_request_add_option(request, "-E");
    clf_request_add_option(request, "-P");
    return request;
}

// Destroys the request first, since the result must not depend on it.
static void assert_outcome(clf_request *request, clf_translation_status status, const char *output,
                           const char *log) {
    clf_result *result = clf_translate(request);
    clf_request_destroy(request);
    assert_contains(clf_result_log(result), log);
    assert_int_equal(clf_result_status(result), status);
    assert_string_equal(clf_result_output(result), output);
    assert_int_equal(clf_result_output_length(result), strlen(output));
    assert_null(clf_result_dependency(result, 0));
    clf_result_destroy(result);
}

static void sources_and_headers_come_from_memory(void **state) {
    (void)state;
    clf_request *request = preprocessing_request();
    add_header(request, "lib/a.h", "#pragma once\n#include \"b.h\"\n#include \"../top.h\"\n");
    add_header(request, "lib/b.h", "b");
    add_header(request, "top.h", "top");
    clf_request_add_header(request, "empty.h", NULL, 0);
    add_source(request, "first.cpp",
               "#include <lib/a.h>\n#include \"empty.h\"\n#define NEXT second");
    clf_request_add_source(request, "second.cpp", "#include \"lib/a.h\"\nNEXT, unread", 23);
    assert_outcome(request, CLF_TRANSLATED, "b\ntop\nsecond\n", "");
}

static void options_apply_in_order(void **state) {
    (void)state;
    static const char *const words[] = {"-DA", "-D", "B=2", "-DF(x)=[x]", "-DC", "-U", "C", "-DE="};
    clf_request *request = preprocessing_request();
    for (size_t i = 0; i < COUNT_OF(words); i++) clf_request_add_option(request, words[i]);
    add_source(request, "a.cpp", "A B F(3) C;E");
    assert_outcome(request, CLF_TRANSLATED, "1 2 [3] C;\n", "");
}

static void each_input_has_its_own_dialect(void **state) {
    (void)state;
    static const char text[] = "__cplusplus __OPENCL_C_VERSION__";
    clf_request *request = preprocessing_request();
    add_source(request, "a.cl", text);
    add_source(request, "b.h", text);
    clf_request_add_option(request, "-xclcpp");
    add_source(request, "c.cl", text);
    assert_outcome(request, CLF_TRANSLATED,
                   "__cplusplus 120\n201703L __OPENCL_C_VERSION__\n201703L 120\n", "");
}

static void options_say_how_many_words_they_take(void **state) {
    (void)state;
    assert_int_equal(clf_option_word_count("-I"), 2);
    assert_int_equal(clf_option_word_count("-include"), 2);
    assert_int_equal(clf_option_word_count("-Ipath"), 1);
    assert_int_equal(clf_option_word_count("--max-depth=9"), 1);
    assert_int_equal(clf_option_word_count("--device"), 0);
    assert_int_equal(clf_option_word_count("file.cpp"), 0);
}

static void bad_options_fail_the_request(void **state) {
    (void)state;
    static const char *const faults[][2] = {{"--fast", "unknown option '--fast'"},
                                            {"-I", "'-I' needs a value"},
                                            {"--max-depth=0", "from 1 to"},
                                            {"--max-depth=9x", "not '9x'"},
                                            {"-xfortran", "not 'fortran'"},
                                            {"--emit=ptx", "unknown value"},
                                            {"--lanes=on", "'--lanes=on' is not supported"},
                                            {"-DA=1\n#error", "line break"},
                                            {"-includeabsent.h", "'absent.h'"}};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        clf_request *request = preprocessing_request();
        add_source(request, "a.cpp", "text");
        clf_request_add_option(request, faults[i][0]);
        assert_outcome(request, CLF_REQUEST_FAILED, "", faults[i][1]);
    }
    assert_outcome(clf_request_create(), CLF_REQUEST_FAILED, "", "no input files");
}

static void warnings_can_be_shown_hidden_or_fatal(void **state) {
    (void)state;
    clf_request *requests[3];
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        requests[i] = preprocessing_request();
        add_source(requests[i], "a.cpp", "text\n#warning careful");
        if (i >= 1) clf_request_add_option(requests[i], "-Werror");
        if (i == 2) clf_request_add_option(requests[i], "-w");
    }
    assert_outcome(requests[0], CLF_TRANSLATED, "text\n", "a.cpp:2:2: warning: #warning careful");
    assert_outcome(requests[1], CLF_INPUT_REJECTED, "", "error: #warning careful [-Werror]");
    assert_outcome(requests[2], CLF_TRANSLATED, "text\n", "");
}

static void null_stands_for_a_lack_of_memory(void **state) {
    (void)state;
    clf_request_add_option(NULL, "-E");
    assert_outcome(NULL, CLF_REQUEST_FAILED, "", "out of memory");
    clf_request *request = preprocessing_request();
    clf_request_add_source(request, "huge.cpp", "", SIZE_MAX - 8);
    assert_outcome(request, CLF_REQUEST_FAILED, "", "out of memory");
}

static size_t address_space_in_use(void) {
    enum { KIBIBYTE = 1024 };
    char line[256] = "";
    FILE *status = fopen("/proc/self/status", "r");
    assert_non_null(status);
    while (fgets(line, sizeof line, status) && strncmp(line, "VmSize:", 7) != 0) {
    }
    fclose(status);
    return strtoul(line + 7, NULL, 10) * KIBIBYTE;
}

// Raises a cap on the address space step by step, so that each mapping fails in turn.
static void running_out_of_memory_is_reported_and_leaks_nothing(void **state) {
    (void)state;
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    skip(); // the sanitizers cannot run under such a cap
#endif
    clf_request *request = preprocessing_request();
    add_source(request, "a.cpp", "#define F(x) x x x x x x x x\nF(F(F(F(F(F(word))))))");
    clf_result_destroy(clf_translate(request));
    size_t used = address_space_in_use();
    struct rlimit original;
    assert_int_equal(getrlimit(RLIMIT_AS, &original), 0);
    int failures = 0;
    for (size_t spare = 0;; spare += 1 << 19, failures++) {
        setrlimit(RLIMIT_AS, &(struct rlimit){used + spare, original.rlim_max});
        clf_result *result = clf_translate(request);
        setrlimit(RLIMIT_AS, &original);
        clf_translation_status status = clf_result_status(result);
        if (status != CLF_TRANSLATED) assert_contains(clf_result_log(result), "out of memory");
        clf_result_destroy(result);
        assert_int_equal(address_space_in_use(), used);
        if (status == CLF_TRANSLATED) break;
    }
    assert_true(failures > 0);
    clf_request_destroy(request);
}

static void *translate_on_thread(void *request) {
    return clf_translate(request);
}

static void threads_with_small_stacks_share_a_request(void **state) {
    (void)state;
    enum { DEPTH = 900, SMALL_STACK = 128 << 10 };
    Context *context = new_context();
    Text source = {.arena = &context->arena};
    text_add(&source, "#define F(x) x\n");
    for (int i = 0; i < DEPTH; i++) text_add(&source, "F(");
    text_add(&source, "__COUNTER__");
    for (int i = 0; i < DEPTH; i++) text_add(&source, ")");
    clf_request *request = preprocessing_request();
    add_source(request, "a.cpp", source.bytes);

    pthread_attr_t attributes;
    pthread_t threads[4];
    pthread_attr_init(&attributes);
    assert_int_equal(pthread_attr_setstacksize(&attributes, SMALL_STACK), 0);
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        assert_int_equal(pthread_create(&threads[i], &attributes, translate_on_thread, request), 0);
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        void *result;
        pthread_join(threads[i], &result);
        assert_contains(clf_result_output(result), "0\n");
        clf_result_destroy(result);
    }
    pthread_attr_destroy(&attributes);
    clf_request_destroy(request);
    delete_context(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sources_and_headers_come_from_memory),
        cmocka_unit_test(options_apply_in_order),
        cmocka_unit_test(each_input_has_its_own_dialect),
        cmocka_unit_test(options_say_how_many_words_they_take),
        cmocka_unit_test(bad_options_fail_the_request),
        cmocka_unit_test(warnings_can_be_shown_hidden_or_fatal),
        cmocka_unit_test(null_stands_for_a_lack_of_memory),
        cmocka_unit_test(running_out_of_memory_is_reported_and_leaks_nothing),
        cmocka_unit_test(threads_with_small_stacks_share_a_request),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
