#include "kernel/check.h"

#include "lib/base/memory.h"
#include "lib/base/platform.h"
#include "lib/base/span.h"
#include "lib/puzzle/case.h"
#include "os/console.h"
#include "os/system.h"
#include "problem/shrink.h"
#include "text/show.h"

#include <stdlib.h>
#include <string.h>

enum {
    OWN_BOARDS = 500,
    THREAD_BOARDS = 32,
    FIRST_THREAD_BOARD = 50, /* earlier ones are too small to keep a thread busy */
    MOST_CASES = 200,
    MOST_CELLS = 1 << 20,
    LARGEST_SHOWN = 32 * 32,
    OUTPUT_LIMIT = 1 << 20,
};

/* For the process as a whole, beyond the kernel's own timeout. */
static const double SPARE_SECONDS = 10;
static const double SHRINK_SECONDS = 6;

bool checker_open(Checker *checker, const char *shared_object, Error *error)
{
    Path self;
    char timeout[32];
    if (!system_own_program(&self, error)) return false;
    bool ok = true;
    for (Task task = 0; ok && task < TASK_COUNT; task++) {
        /* Where the kernel stands for a program, the run has the only limit. */
        format_into(timeout, sizeof timeout, "%.3f",
                    task < TASK_CHECK ? 0 : MIN(checker->timeout, 1e9));
        const char *words[] = {
            self.text,     SERVE_OPTION, checker->puzzle->name, task_names[task], timeout,
            shared_object, NULL};
        ProgramOptions options = {0};
        ok = (checker->programs[task] = program_of_words((char *const *)words, &options, error));
    }
    return ok;
}

void checker_close(Checker *checker)
{
    for (Task task = 0; task < TASK_COUNT; task++) program_close(checker->programs[task]);
}

/* Takes the failure that a run reports, if it does, and the index of its case. */
static bool read_report(const Checker *checker, ProcessResult *run, KernelFailure *failure,
                        size_t *index, Error *error)
{
    int code = run->end == PROCESS_EXITED ? run->code : 0;
    const char *text = writer_text(&run->output);
    if (code == EXIT_UNUSABLE && *text)
        return fail(error, STATUS_BAD_INPUT, "%s: %s", checker->name, text);
    char *remark;
    size_t number = strtoul(text, &remark, 10);
    if (code <= EXIT_FAILED || code > EXIT_FAILED + VERDICT_FLOOD || *remark++ != '\n') return true;

    size_t length = strcspn(remark, "\n");
    *index = number;
    failure_set(failure, (Verdict)(code - EXIT_FAILED), "%.*s", (int)length, remark);
    write_text(&failure->evidence, remark + length + (remark[length] == '\n'));
    return true;
}

/* The process ended with no word from us: the kernel got past the guard. */
static void blame_process(const ProcessResult *run, KernelFailure *failure)
{
    Writer phrase = {0};
    process_describe(&phrase, run);
    if (run->end == PROCESS_EXITED)
        failure_set(failure, VERDICT_CRASH,
                    _("the process that ran the kernel was ended by it, as by a call of exit"));
    else
        failure_set(failure, run->end == PROCESS_TIMED_OUT ? VERDICT_TIME_OUT : VERDICT_CRASH,
                    _("the process that ran the kernel %s"), writer_text(&phrase));
    writer_release(&phrase, &failure->evidence);
}

/* Such as those of an assertion. */
static void add_last_words(const Writer *errors, Writer *evidence)
{
    Span rest = span_trim_end(span_of_bytes(errors->data, errors->length)), line = rest;
    for (Span next; span_next_line(&rest, &next);) line = next;
    if (!span_length(line)) return;
    Writer words = {0};
    write_printable_bytes(&words, line.at,
                          text_fit(line.at, span_length(line), 2 * (size_t)REMARK_SIZE));
    write_format(evidence, _("its last words: %s\n"), writer_text(&words));
    writer_release(&words, evidence);
}

/* The evidence becomes the run's output. `index` may be past the last case. */
static bool put_in_attempt(KernelFailure *failure, size_t index, Attempt *attempt, Error *error)
{
    Judgement *judgement = &attempt->judgement;
    judgement->verdict = failure->verdict;
    memcpy(judgement->remark, failure->remark, sizeof failure->remark);
    if (index < attempt->input.count) judgement->replies[index].is_wrong = true;
    attempt->run.code = 0;
    writer_free(&attempt->run.output);
    attempt->run.output = failure->evidence;
    failure->evidence = (Writer){0};
    return writer_flush(&attempt->run.output, error);
}

bool check_attempt(const Checker *checker, Attempt *attempt, const Problem *problem,
                   RunOptions options, Error *error)
{
    SCOPED(failure_free) KernelFailure failure = {0};
    size_t index = SIZE_MAX;
    return attempt_run(attempt, problem, checker->programs[TASK_STEPS], options, error) &&
           read_report(checker, &attempt->run, &failure, &index, error) &&
           (!failure.verdict || put_in_attempt(&failure, index, attempt, error));
}

static bool may_go_on(const Checker *checker, Error *error)
{
    const char *reason = reason_to_stop(&console, checker->deadline);
    return !reason ||
           fail(error, STATUS_EXHAUSTED, "%s; %s was still being checked", reason, checker->name);
}

/* A task as a subject, so that its failures can be shrunk. */
typedef struct {
    Subject subject; /* first, so that it converts */
    const Checker *checker;
    Task task;
    Problem *problem;
    Attempt attempt;
} Check;

static bool run_task(const Subject *subject, Attempt *attempt, RunOptions options, Error *error)
{
    (void)options;
    const Check *check = (const Check *)subject;
    const Checker *checker = check->checker;
    SCOPED(writer_free) Writer text = {0};
    SCOPED(failure_free) KernelFailure failure = {0};
    attempt->input.is_solved = true; /* the other process does that */
    subject->problem->methods->write(subject->problem, &attempt->input, &text);
    ProcessRequest request = {.input = text.data,
                              .input_size = text.length,
                              .timeout = subject->timeout,
                              .output_limit = OUTPUT_LIMIT};
    if (checker->deadline > 0)
        request.timeout = MIN(request.timeout, MAX(checker->deadline - clock_now(), 1e-3));
    ProcessResult *run = &attempt->run;
    size_t index = SIZE_MAX;
    if (!writer_flush(&text, error) || !attempt_begin(attempt, subject->problem, error) ||
        !program_run(checker->programs[check->task], &request, run, error) ||
        !may_go_on(checker, error) || !read_report(checker, run, &failure, &index, error))
        return false;
    if (process_succeeded(run) && strcmp(writer_text(&run->output), ALL_CHECKED) == 0) return true;
    if (!failure.verdict) blame_process(run, &failure);
    if (failure.verdict == VERDICT_CRASH) add_last_words(&run->errors, &failure.evidence);
    return put_in_attempt(&failure, index, attempt, error);
}

static bool check_open(Check *check, const Checker *checker, Task task, Error *error)
{
    Problem *problem =
        problem_of_puzzle((PuzzleOptions){checker->puzzle, .reach = REACH_ANY_SIZE}, error);
    *check = (Check){{run_task, problem, NULL, 1, 1, 2 * checker->timeout + SPARE_SECONDS},
                     checker,
                     task,
                     problem};
    return problem != NULL;
}

static void check_close(Check *check)
{
    attempt_free(&check->attempt);
    problem_close(check->problem);
}

static bool add_grid(Check *check, const Grid *grid)
{
    return test_input_take(&check->attempt.input,
                           check->problem->solvers->case_of_grid(check->problem, grid));
}

static bool add_own_boards(Check *check, size_t first, size_t count, Error *error)
{
    SCOPED(grid_free) Grid grid = {0};
    for (size_t i = first; i < first + count; i++)
        if (!check->problem->solvers->sample_board(check->problem, i, &grid) ||
            !add_grid(check, &grid))
            return fail_memory(error);
    return true;
}

static void take_failure(Attempt *attempt, KernelFailure *failure)
{
    if (!attempt_failed(attempt)) return;
    failure_free(failure);
    failure_set(failure, attempt->judgement.verdict, "%s", attempt->judgement.remark);
    failure->evidence = attempt->run.output;
    attempt->run.output = (Writer){0};
}

static void show_input(Writer *out, const Problem *problem, const TestInput *input)
{
    Shape shape = problem->solvers->packed(input->cases[0])->shape;
    if (shape_area(shape) > LARGEST_SHOWN) {
        write_format(out, _("on a board of %u rows and %u columns\n"), shape.rows, shape.cols);
        return;
    }
    write_text(out, _("on this input:\n"));
    problem->methods->write(problem, input, out);
}

/* Tries the failing case alone, and shrinks it. Each try of a hang would take the whole timeout. */
static bool narrow_down(Check *check, size_t index, KernelFailure *failure, Error *error)
{
    Problem *problem = check->problem;
    SCOPED(attempt_free) Attempt alone = {0};
    if (!test_input_slice(&alone.input, &check->attempt.input, index, index + 1))
        return fail_memory(error);
    bool hangs = failure->verdict == VERDICT_TIME_OUT;
    if (!hangs && !subject_run(&check->subject, &alone, error)) return false;
    bool fails_alone = alone.judgement.verdict == failure->verdict;
    if (fails_alone) {
        SCOPED(shrinking_free) Shrinking shrinking = {0};
        if (!problem->methods->admit(problem, &alone.input, error) ||
            !shrink(&check->subject, SHRINK_SECONDS, &alone, &shrinking, error))
            return false;
        take_failure(&alone, failure);
    }
    show_input(&failure->evidence, problem, &alone.input);
    if (!hangs && !fails_alone)
        write_text(&failure->evidence,
                   _("That input passes alone, and failed after others. Is a global or static "
                     "variable left over from an earlier call?\n"));
    return writer_flush(&failure->evidence, error);
}

static bool check_run(Check *check, KernelFailure *failure, Error *error)
{
    Attempt *attempt = &check->attempt;
    if (!subject_run(&check->subject, attempt, error)) return false;
    take_failure(attempt, failure);
    size_t index = attempt_suspect(attempt);
    bool is_of_a_case = check->task == TASK_CHECK && attempt->judgement.replies[index].is_wrong &&
                        failure->verdict != VERDICT_WRONG_FORMAT;
    return !is_of_a_case || narrow_down(check, index, failure, error);
}

bool check_own_boards(const Checker *checker, KernelFailure *failure, Error *error)
{
    SCOPED(check_close) Check check = {0};
    return check_open(&check, checker, TASK_CHECK, error) &&
           add_own_boards(&check, 0, OWN_BOARDS, error) && check_run(&check, failure, error);
}

bool check_cases(const Checker *checker, const Case *cases, size_t count, KernelFailure *failure,
                 Error *error)
{
    SCOPED(check_close) Check check = {0};
    SCOPED(grid_free) Grid grid = {0};
    if (!count) return true;
    if (!check_open(&check, checker, TASK_CHECK, error)) return false;
    for (size_t i = 0, cells = 0; i < MIN(count, MOST_CASES) && cells < MOST_CELLS; i++) {
        if (!grid_from_case(checker->puzzle, &grid, &cases[i]) || !add_grid(&check, &grid))
            return fail_memory(error);
        cells += shape_area(cases[i].shape);
    }
    return check_run(&check, failure, error);
}

bool check_threads(const Checker *checker, KernelFailure *failure, Error *error)
{
    SCOPED(check_close) Check check = {0};
    return check_open(&check, checker, TASK_THREADS, error) &&
           add_own_boards(&check, FIRST_THREAD_BOARD, THREAD_BOARDS, error) &&
           check_run(&check, failure, error);
}
