/* Child processes. It runs on every system: the child is this program, with a deed to do. */
#include "support/support.h"

#include "lib/base/platform.h"
#include "os/file.h"
#include "os/process.h"
#include "os/system.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static Path own;
static Error error;
static ProcessResult result;

static bool is(const char *word, const char *text)
{
    return strcmp(word, text) == 0;
}

static void copy_input(void)
{
    SCOPED(writer_free) Writer input = {0};
    if (!file_read_stdin(1 << 24, &input, &error)) abort();
    fwrite(writer_text(&input), 1, input.length, stdout);
}

/* It replies to each order with the number after its tab, and ends at the kind 'Q'. */
static int serve(void)
{
    FILE *orders = fopen(system_variable("BRICKSTONE_ORDERS"), "rb");
    FILE *replies = fopen(system_variable("BRICKSTONE_REPLIES"), "wb");
    char line[600] = "A\t0";
    for (bool is_first = true; orders && replies && *line != 'Q'; is_first = false) {
        if (!is_first) copy_input();
        fflush(stdout);
        fprintf(replies, "%d\n", (int)strtol(line + 1, NULL, 10));
        fflush(replies);
        if (!fgets(line, sizeof line, orders)) break;
    }
    if (orders) fclose(orders);
    if (replies) fclose(replies);
    return 9;
}

static void *spin(void *unused)
{
    for (volatile bool forever = true; forever;) continue;
    return unused;
}

static int act(char **words)
{
    const char *deed = *words++;
    if (is(deed, "serve")) return serve();
    if (is(deed, "copy")) copy_input();
    if (is(deed, "abort")) { /* on Windows, only such words tell it from an exit */
        fputs("terminate called", stderr);
        fflush(stderr);
        abort();
    }
    if (is(deed, "sleep")) system_sleep(1000);
    if (is(deed, "variable"))
        fputs(system_variable(*words) ? system_variable(*words) : "unset", stdout);
    if (is(deed, "folder")) fputs(path_absolute("a").text, stdout);
    if (is(deed, "stack")) printf("%llu", (unsigned long long)system_stack_limit());
    if (is(deed, "complain")) fwrite("a\0b", 1, 3, stderr);
    while (is(deed, "words") && *words) printf("[%s]", *words++);
    if (is(deed, "cpus")) printf("%u", platform_usable_cpus());
    if (is(deed, "language")) fputs(system_language(), stdout);
    pthread_t thread;
    if (is(deed, "spin twice") && pthread_create(&thread, NULL, spin, NULL) == 0) spin(NULL);
    if (is(deed, "spin")) spin(NULL);
    while (is(deed, "flood")) fputs("0123456789", stdout);
    if (is(deed, "hold")) {
        static volatile char block[96 << 20];
        for (size_t i = 0; i < sizeof block; i += 4096) block[i] = 1;
        if (*words) system_sleep(strtod(*words, NULL));
    }
    return is(deed, "exit") && *words ? (int)strtol(*words, NULL, 10) : 0;
}

#define DEED(...)                                                                                  \
    (ProcessRequest)                                                                               \
    {                                                                                              \
        (char *[]){own.text, __VA_ARGS__, NULL}, .timeout = 60, .output_limit = 1 << 22            \
    }

static const char *run(ProcessRequest request, ProcessEnd end)
{
    double started = clock_now();
    if (!process_run(&request, &result, &error)) fail_msg("%s", error.message);
    assert_true(result.seconds <= clock_now() - started);
    assert_int_equal(result.end, end);
    return writer_text(&result.output);
}

static void assert_described(ProcessResult run, const char *expected)
{
    SCOPED(writer_free) Writer text = {0};
    process_describe(&text, &run);
    assert_string_equal(writer_text(&text), expected);
}

static void every_byte_goes_in_and_comes_out(void **state)
{
    (void)state;
    static char bytes[1 << 20];
    for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = (char)(i % 251);
    ProcessRequest request = DEED("copy");
    request.input = bytes;
    request.output_limit = request.input_size = sizeof bytes;
    assert_memory_equal(run(request, PROCESS_EXITED), bytes, sizeof bytes);
    assert_true(process_succeeded(&result) && !result.ignored_input && !result.was_warm);
    assert_true(result.seconds > 0 && result.peak_bytes > sizeof bytes);
    request.output_limit--;
    run(request, PROCESS_FLOODED);
    assert_int_equal(result.output.length, request.output_limit);
    run(DEED("flood"), PROCESS_FLOODED);
    run(DEED("complain"), PROCESS_EXITED);
    assert_string_equal(result.errors.data, "a b");
}

static void words_arrive_unchanged(void **state)
{
    (void)state;
    assert_string_equal(
        run(DEED("words", "", "a b", "한글", "\"", "a\\", "b c\\", "\\\"", "no*file", "%PATH%"),
            PROCESS_EXITED),
        "[][a b][한글][\"][a\\][b c\\][\\\"][no*file][%PATH%]");
}

static void a_shell_reads_a_quoted_word_back(void **state)
{
    (void)state;
    Path parent;
    assert_true(folder_make_temporary(NULL, &parent, &error));
    Path folder = path_join(parent.text, "내 폴더 (1)");
    assert_true(folder_make(folder.text, &error));
    SCOPED(writer_free) Writer line = {0};
    system_write_change_of_folder(&line, folder.text);
    system_quote(&line, own.text);
    write_text(&line, " folder && ");
    system_quote(&line, own.text);
    write_text(&line, " words ");
    system_quote(&line, "a b&c's");
    ProcessRequest request = DEED("");
    char *command[] = {(char *)this_system.shell, (char *)this_system.shell_flag,
                       (char *)writer_text(&line), NULL};
    request.argv = command;
    assert_string_equal(run(request, PROCESS_EXITED),
                        path_format("%s[a b&c's]", path_join(folder.text, "a").text).text);
    assert_false(process_shell_failed(&result));
    command[2] = "no-such-program";
    run(request, PROCESS_EXITED);
    assert_true(process_shell_failed(&result));
}

static void it_gets_its_folder_and_variables(void **state)
{
    (void)state;
    Path folder;
    assert_true(folder_make_temporary(NULL, &folder, &error));
    ProcessRequest request = DEED("folder");
    request.setup.folder = folder.text;
    assert_string_equal(run(request, PROCESS_EXITED), path_join(folder.text, "a").text);
    request = DEED("variable", "WORD");
    assert_string_equal(run(request, PROCESS_EXITED), "unset");
    request.environment = (char *[]){"WORD=first", "WORD=한 글", NULL};
    assert_string_equal(run(request, PROCESS_EXITED), "한 글");
}

static void the_stack_limit_is_the_hard_one(void **state)
{
    (void)state;
    if (this_system.is_windows) skip();
    ProcessRequest request = DEED("");
    request.argv = (char *[]){"sh", "-c", "ulimit -s 4096 && ulimit -Ss 2048 && exec \"$0\" stack",
                              own.text, NULL};
    assert_string_equal(run(request, PROCESS_EXITED), "4194304");
}

static void ends_are_told_apart(void **state)
{
    (void)state;
    run(DEED("exit", "139"), PROCESS_EXITED);
    assert_described(result, "exited with status 139");
    run(DEED("abort"), PROCESS_CRASHED);
    assert_int_equal(crash_kind(result.code), CRASH_ABORT);

    ProcessRequest request = DEED("spin");
    request.timeout = 0.3;
    run(request, PROCESS_TIMED_OUT);
    assert_true(result.seconds >= request.timeout);
    request = DEED("sleep");
    static atomic_bool cancelled = true;
    request.cancelled = &cancelled;
    run(request, PROCESS_INTERRUPTED);
}

static void look_at(char *deed)
{
    ProcessRequest request = DEED(deed);
    request.timeout = 0.5;
    request.watches_threads = true;
    run(request, PROCESS_TIMED_OUT);
    if (!result.looks) skip();
}

/* A sanitizer's own thread may be caught awake now and then. */
static bool is_often_parallel(void)
{
    return 10 * result.looks_parallel > result.looks;
}

static void sleep_and_threads_are_seen(void **state)
{
    (void)state;
    look_at("sleep");
    assert_true(result.was_waiting && 2 * result.looks_asleep > result.looks &&
                !is_often_parallel());
    look_at("spin");
    assert_true(!result.was_waiting && 2 * result.looks_asleep < result.looks &&
                !is_often_parallel());
    look_at("spin twice");
    assert_true(is_often_parallel());
}

static void only_a_pinned_program_is_pinned(void **state)
{
    (void)state;
    unsigned cpus = platform_usable_cpus();
    assert_false(thread_pin(100000));
    if (!thread_pin(1)) skip();
    ProcessRequest request = DEED("cpus");
    assert_int_equal(strtol(run(request, PROCESS_EXITED), NULL, 10), cpus);
    assert_true(thread_pin(0));
    assert_int_equal(platform_usable_cpus(), cpus);
    request.cpu = cpus;
    assert_string_equal(run(request, PROCESS_EXITED), "1");
}

static void the_language_is_chosen_as_gettext_does(void **state)
{
    (void)state;
    static char *rows[][6] = {
        {"ko_KR", "LC_ALL=", "LC_MESSAGES=", "LANG=ko_KR", "LANGUAGE="},
        {"de_DE", "LC_ALL=", "LC_MESSAGES=de_DE", "LANG=ko_KR", "LANGUAGE="},
        {"ko:en", "LC_ALL=en_US", "LC_MESSAGES=de_DE", "LANG=", "LANGUAGE=ko:en"},
        {"", "LC_ALL=C.UTF-8", "LC_MESSAGES=", "LANG=ko_KR", "LANGUAGE=ko"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        ProcessRequest request = DEED("language");
        request.environment = rows[i] + 1;
        assert_string_equal(run(request, PROCESS_EXITED), rows[i][0]);
    }
}

static void memory_is_measured_and_limited(void **state)
{
    (void)state;
    /* Wine forgets the peak of a process that has ended. */
    run(DEED("hold", this_system.is_windows ? "1" : "0"), PROCESS_EXITED);
    assert_in_range(result.peak_bytes >> 20, 96, 1000);
    ProcessRequest request = DEED("hold", "1000");
    request.setup.memory_bytes = 64 << 20;
    run(request, PROCESS_OVER_MEMORY);
    assert_true(result.peak_bytes > request.setup.memory_bytes);
}

static void what_cannot_start_is_bad_input(void **state)
{
    (void)state;
    ProcessRequest request = {(char *[]){"no-such-program", NULL}, .timeout = 60};
    assert_false(process_run(&request, &result, &error));
    assert_int_equal(error.status, STATUS_BAD_INPUT);
    assert_string_equal(error.message,
                        "could not start 'no-such-program': No such file or directory");
    request.argv++;
    assert_false(process_run(&request, &result, &error));
    assert_string_equal(error.message, "the command is empty");
}

static void order(Server **server, char kind, char *status, const char *input)
{
    ProcessRequest request = {(char *[]){status, NULL}, input, strlen(input), 60, 100};
    assert_true(server_run(server, kind, &request, &result, &error));
}

static void a_server_runs_until_it_ends(void **state)
{
    (void)state;
    Server *server;
    assert_true(server_start(&server, &DEED("serve"), &result, &error) && server);
    order(&server, 'A', "128", "the first input");
    assert_string_equal(writer_text(&result.output), "the first input");
    assert_true(server && result.was_warm && result.end == PROCESS_EXITED && result.code == 128);
    order(&server, 'A', "0", "less");
    assert_string_equal(writer_text(&result.output), "less");
    assert_true(server && process_succeeded(&result));
    order(&server, 'Q', "0", "");
    assert_true(!server && result.end == PROCESS_EXITED && result.code == 9);
    assert_true(server_start(&server, &DEED("exit", "4"), &result, &error) && !server);
    assert_int_equal(result.code, 4);
}

static void an_order_is_one_short_line(void **state)
{
    (void)state;
    char word[511] = "";
    memset(word, 'a', 509);
    assert_true(server_can_take(NULL) && server_can_take((char *[]){word, NULL}));
    word[509] = 'a';
    assert_false(server_can_take((char *[]){word, NULL}) ||
                 server_can_take((char *[]){"a", "b\tc", NULL}) ||
                 server_can_take((char *[]){"\n", NULL}));
}

static void each_end_has_its_words(void **state)
{
    (void)state;
    ProcessResult late = {PROCESS_TIMED_OUT, .seconds = 3, .cpu_seconds = 2};
    assert_described(late, "was still running after 2.00 s of CPU time");
    late.was_waiting = true;
    assert_described(late, "was still running after 3.00 s, mostly asleep or waiting");
    assert_described((ProcessResult){PROCESS_OVER_PROCESSES},
                     "started more than 256 processes and threads");
}

int main(int argc, char **argv)
{
    system_start(&argc, &argv);
    if (argc > 1) return act(argv + 1);
    if (!system_own_program(&own, &error) || !process_prepare(&error)) return EXIT_FAILURE;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_byte_goes_in_and_comes_out),
        cmocka_unit_test(words_arrive_unchanged),
        cmocka_unit_test(a_shell_reads_a_quoted_word_back),
        cmocka_unit_test(it_gets_its_folder_and_variables),
        cmocka_unit_test(the_stack_limit_is_the_hard_one),
        cmocka_unit_test(ends_are_told_apart),
        cmocka_unit_test(sleep_and_threads_are_seen),
        cmocka_unit_test(only_a_pinned_program_is_pinned),
        cmocka_unit_test(the_language_is_chosen_as_gettext_does),
        cmocka_unit_test(memory_is_measured_and_limited),
        cmocka_unit_test(what_cannot_start_is_bad_input),
        cmocka_unit_test(a_server_runs_until_it_ends),
        cmocka_unit_test(an_order_is_one_short_line),
        cmocka_unit_test(each_end_has_its_words),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    process_result_free(&result);
    return failures;
}
