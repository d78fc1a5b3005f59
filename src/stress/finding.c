#include "stress/finding.h"

#include "lib/base/memory.h"
#include "lib/base/message.h"
#include "os/console.h"
#include "problem/shrink.h"
#include "stress/batch.h"
#include "stress/witness.h"

/* Runs that must all fail for a failure to count as steady, and runs to put a figure on one that is
 * not. */
enum { BEFORE_SHRINKING = 2, AFTER_SHRINKING = 4, WHEN_FLAKY = 7 };

/* The smallest input, and then cases from ever further into the series. */
enum { INPUTS = 13, FEW_INPUTS = 2 };

static const double SHORT_TIMEOUT = 2, FOR_A_LARGE_TIME_OUT = 2;

/* Such a run takes seconds, so it is not repeated without need. */
static bool was_stopped(const Attempt *failure)
{
    return failure->run.end == PROCESS_TIMED_OUT || failure->run.end == PROCESS_OVER_MEMORY;
}

static bool make_probe(const Problem *problem, size_t number, TestInput *input, Error *error)
{
    if (number == 0) return problem_smallest_input(problem, input, error);
    test_input_truncate(input, 0);
    while (input->count < problem->fewest_cases) {
        uint64_t index = (number - 1) * (number - 1) + input->count;
        if (problem->stress_cases) index %= problem->stress_cases;
        if (!problem_add_case(problem, (Recipe){CASE_STRESS, 0, 1, index}, input, error))
            return false;
    }
    return true;
}

/* Counts the inputs that fail, up to the first that does not. Keeps the second. */
static bool probe(const Subject *subject, Verdict verdict, size_t wanted, Attempt *ordinary,
                  size_t *failing, Error *error)
{
    bool hangs = verdict == VERDICT_TIME_OUT, ok = true;
    SCOPED(attempt_free) Attempt attempt = {0};
    for (*failing = 0; *failing < wanted; ++*failing) {
        bool is_kept = *failing == 1;
        RunOptions options = {hangs && !is_kept ? MIN(subject->timeout, SHORT_TIMEOUT)
                                                : subject->timeout,
                              .may_be_warm = !is_kept && !hangs};
        ok = make_probe(subject->problem, *failing, &attempt.input, error) &&
             subject->run(subject, &attempt, options, error);
        bool fails_otherwise =
            !hangs && attempt_failed(&attempt) && !attempt.judgement.holds_right_answers;
        if (!ok || !(attempt.judgement.verdict == verdict || fails_otherwise)) break;
        if (is_kept) attempt_swap(ordinary, &attempt);
    }
    return ok;
}

/* Where no case is to blame, puts a small and ordinary input in the place of the failure's. */
static bool check_set_up(const Subject *subject, Attempt *failure, SetUpCheck *check, Error *error)
{
    Verdict verdict = failure->judgement.verdict;
    bool ignores = failure->run.ignored_input;
    size_t wanted = ignores || was_stopped(failure) ? FEW_INPUTS : INPUTS;
    SCOPED(attempt_free) Attempt ordinary = {0};

    /* Without sizes to go by, every case on offer may be large, and a plain bug fail on them all.
     */
    if (!ignores && !subject->problem->size_count) return true;
    progress_show(_("trying other inputs"));
    bool ok = probe(subject, verdict, wanted, &ordinary, &check->inputs, error);
    progress_clear();

    /* A program that prints a constant is right on some inputs, though it reads none. */
    check->set_up = ignores                   ? SET_UP_IGNORES_INPUT
                    : check->inputs == wanted ? SET_UP_FAILS_ON_ALL
                                              : SET_UP_WORKS;
    check->passed_one = check->inputs < wanted;
    if (check->inputs == wanted) attempt_swap(failure, &ordinary);
    return ok;
}

/* Adds runs of the smallest failure to the finding's counts, and keeps the last that fails. */
static bool repeat(const Subject *subject, unsigned times, Finding *finding, Error *error)
{
    Attempt *failure = &finding->smallest, again = {0};
    Verdict verdict = failure->judgement.verdict;
    bool ok = test_input_copy(&again.input, &failure->input) || fail_memory(error);
    if (was_stopped(failure)) times = 1;
    for (progress_show(_("repeating a failure")); ok && times; times--) {
        if (!(ok = subject_run(subject, &again, error))) break;
        finding->runs++;
        if (!attempt_failed(&again))
            finding->slowest_pass = MAX(finding->slowest_pass, again.run.seconds);
        finding->failures += attempt_failed(&again);
        if (again.judgement.verdict == verdict) attempt_swap(failure, &again);
    }
    progress_clear();
    attempt_free(&again);
    return ok;
}

static bool is_small(const TestInput *input)
{
    return test_input_values(input) <= SMALL_INPUT;
}

/* Shrinking tells a program that is stuck, even on a small input, from one that is slow. Each run
 * to the timeout is dear, so a large input gets little time, and is run again only if it slept. */
static bool shrink_time_out(const Subject *subject, double seconds, Finding *finding, Error *error)
{
    SCOPED(finding_free) Finding shrunk = {.smallest.judgement.verdict = VERDICT_TIME_OUT};
    const TestInput *input = &shrunk.smallest.input;
    Attempt *failure = &finding->smallest;
    SCOPED(shrinking_free) Shrinking first = {0};
    SCOPED(shrinking_free) Shrinking second = {0};
    if (!test_input_copy(&shrunk.smallest.input, &failure->input)) return fail_memory(error);
    SCOPED(witness_free) Witness witness = witness_of(subject);
    bool began_small = is_small(input);
    if (!began_small && !shrink(&witness.subject, MIN(seconds, FOR_A_LARGE_TIME_OUT),
                                &shrunk.smallest, &first, error))
        return false;
    if (is_small(input) && (began_small || first.ran_out_of_time) &&
        !shrink(&witness.subject, seconds, &shrunk.smallest, &second, error))
        return false;
    finding->set_up.passed_one |= witness_saw_a_pass(&witness);
    if (!is_small(input)) return !failure->run.was_waiting || repeat(subject, 1, finding, error);

    bool has_changed = first.changed || second.changed;
    if (!repeat(subject, 1, has_changed ? &shrunk : finding, error)) return false;
    finding->is_shrunk = shrunk.failures;
    finding->smaller_ones_finish = has_changed && !finding->is_shrunk;
    finding->may_shrink_further = finding->is_shrunk && second.ran_out_of_time;
    if (finding->is_shrunk) attempt_swap(failure, &shrunk.smallest);

    if (!finding->smaller_ones_finish &&
        !witness_saw_slowness(&witness, &finding->smaller_ones_finish, error))
        return false;

    /* But for a puzzle's board, a few values may be a large case, until they are shrunk. */
    const Problem *problem = subject->problem;
    bool is_minimal =
        problem->solvers || (!second.ran_out_of_time && (has_changed || problem->size_count));
    finding->is_stuck = is_minimal && !finding->smaller_ones_finish && !finding_is_flaky(finding);
    return true;
}

/* The stage takes the place of the shrunk failure if it fails every time, and in the same way. */
static bool try_stage(const Subject *subject, const TestInput *stage, Finding *shrunk, Error *error)
{
    SCOPED(finding_free) Finding own = {0};
    if (!test_input_copy(&own.smallest.input, stage)) return fail_memory(error);
    if (!subject_run(subject, &own.smallest, error)) return false;
    if (own.smallest.judgement.verdict != shrunk->smallest.judgement.verdict) return true;
    if (!repeat(subject, AFTER_SHRINKING, &own, error)) return false;
    if (finding_is_flaky(&own)) return true;
    attempt_swap(&shrunk->smallest, &own.smallest);
    shrunk->failures = shrunk->runs;
    return true;
}

/* A shrunk input can sit on the edge of failing, as with a stack that only just overflows, and does
 * so only in a warm runtime. Then an earlier stage is the better report, or else the original. */
static bool shrink_and_confirm(const Subject *subject, double seconds, Finding *finding,
                               Error *error)
{
    Verdict verdict = finding->smallest.judgement.verdict;
    if (verdict == VERDICT_TIME_OUT) return shrink_time_out(subject, seconds, finding, error);
    SCOPED(finding_free) Finding shrunk = {.smallest.judgement.verdict = verdict};
    SCOPED(shrinking_free) Shrinking shrinking = {0};
    TestInput *input = &shrunk.smallest.input;
    bool ok = (test_input_copy(input, &finding->smallest.input) || fail_memory(error)) &&
              shrink(subject, seconds, &shrunk.smallest, &shrinking, error) &&
              (!shrinking.changed || repeat(subject, AFTER_SHRINKING, &shrunk, error));
    for (size_t i = 0; ok && i < KEPT_STAGES && finding_is_flaky(&shrunk); i++)
        if (test_input_values(&shrinking.stages[i]) > test_input_values(input))
            ok = try_stage(subject, &shrinking.stages[i], &shrunk, error);
    finding->may_shrink_further = shrinking.ran_out_of_time;

    finding->is_shrunk = shrinking.changed && !finding_is_flaky(&shrunk);
    if (finding->is_shrunk)
        attempt_swap(&finding->smallest, &shrunk.smallest);
    else if (ok)
        ok = repeat(subject, AFTER_SHRINKING, finding, error);
    return ok;
}

/* Shrinking keeps the verdict, so several cases may be left though one fails alone in another way.
 * That one is the better report. */
static bool prefer_single_case(const Subject *subject, double seconds, Finding *finding,
                               Error *error)
{
    const TestInput *left = &finding->smallest.input, *original = &finding->original;
    SCOPED(batch_runner_free)
    BatchRunner runner = {subject, {subject->timeout, .may_be_warm = true}};
    SCOPED(attempt_free) Attempt single = {0};
    bool ok = true, found = false;
    for (size_t i = 0; ok && !found && i < left->count + original->count; i++) {
        size_t index = i < left->count ? i : i - left->count;
        ok =
            (test_input_slice(&single.input, i < left->count ? left : original, index, index + 1) ||
             fail_memory(error)) &&
            batch_run(&runner, &single, error);
        found = ok && attempt_failed(&single) && !single.judgement.holds_right_answers;
    }
    if (found) {
        attempt_swap(&finding->smallest, &single);
        finding->runs = finding->failures = 1;
        ok = shrink_and_confirm(subject, seconds, finding, error);
        finding->is_shrunk = true;
    }
    return ok;
}

static bool examine(const Subject *subject, double seconds, Finding *finding, Error *error)
{
    const Attempt *failure = &finding->smallest;
    if (!was_stopped(failure)) {
        if (!repeat(subject, BEFORE_SHRINKING, finding, error)) return false;
        if (finding_is_flaky(finding)) return repeat(subject, WHEN_FLAKY, finding, error);
    }
    if (subject->program) {
        if (!check_set_up(subject, &finding->smallest, &finding->set_up, error)) return false;
        if (finding->set_up.set_up != SET_UP_WORKS)
            return test_input_copy(&finding->original, &failure->input) || fail_memory(error);
    }
    if (!shrink_and_confirm(subject, seconds, finding, error)) return false;
    if (failure->input.count > 1 && subject->problem->fewest_cases == 1 &&
        !finding_is_flaky(finding) && !failure->judgement.holds_right_answers &&
        !prefer_single_case(subject, seconds, finding, error))
        return false;
    const ProblemMethods *methods = subject->problem->methods;
    return !subject->program || !methods->diagnose || finding_is_flaky(finding) ||
           methods->diagnose(subject, failure, &finding->diagnosis, error);
}

static bool may_only_be_slow(const Subject *subject, const Finding *finding)
{
    uint64_t allowed = program_facts(subject->program)->allowed.bytes;
    return finding->smallest.judgement.verdict == VERDICT_TIME_OUT && !finding->is_stuck &&
           finding->set_up.set_up == SET_UP_WORKS &&
           (!allowed || finding->smallest.run.peak_bytes <= allowed);
}

static bool locate(const Subject *subject, Effort effort, Finding *finding, Error *error)
{
    const Attempt *failure = &finding->smallest;
    bool is_named = finding->diagnosis.mistake_count;
    if (!subject->program || failure->judgement.holds_right_answers ||
        (is_named && effort.is_brief))
        return true;
    finding->awaits_line = effort.puts_off_slow_lines && may_only_be_slow(subject, finding);
    if (finding->awaits_line) return true;
    if (!fault_locate(subject, failure, &finding->fault, error)) return false;

    /* A time-out was shrunk with less time than it was confirmed with. */
    bool is_smallest = finding->set_up.set_up == SET_UP_WORKS && !finding_is_flaky(finding) &&
                       !finding->may_shrink_further && finding->is_shrunk &&
                       failure->judgement.verdict != VERDICT_TIME_OUT;
    if (is_smallest && !is_named)
        fault_note_needs(subject->problem, &failure->input, &finding->fault);
    return true;
}

static bool draw_right_play(const Problem *problem, bool colour, Finding *finding, Error *error)
{
    const Attempt *failure = &finding->smallest;
    Verdict verdict = failure->judgement.verdict;
    SetUp set_up = finding->set_up.set_up;
    bool is_about_play = set_up != SET_UP_IGNORES_INPUT && verdict != VERDICT_FLOOD &&
                         !failure->judgement.holds_right_answers &&
                         (set_up == SET_UP_WORKS || verdict == VERDICT_WRONG_ANSWER);
    if (!problem->methods->draw || !is_about_play) return true;
    const TestCase *suspect = failure->input.cases[attempt_suspect(failure)];
    return (problem->methods->draw(problem, suspect, colour, &finding->right_play, error) &&
            writer_flush(&finding->right_play, error)) ||
           interrupted();
}

bool investigate(const Subject *subject, Effort effort, Attempt *failure, Finding *finding,
                 Error *error)
{
    const Problem *problem = subject->problem;
    attempt_swap(&finding->smallest, failure);
    finding->runs = finding->failures = 1;
    if (!test_input_copy(&finding->original, &finding->smallest.input)) return fail_memory(error);
    if (!examine(subject, effort.shrink_seconds, finding, error) ||
        !locate(subject, effort, finding, error))
        finding->cut_short = *error;

    /* Nobody is accused on the word of the fastest variant alone. */
    bool agreed = true;
    if (problem->methods->confirm &&
        !problem->methods->confirm(problem, &finding->smallest.input, &agreed, error))
        return false;
    if (!agreed && subject->program)
        return fail(error, STATUS_FINDING,
                    "brickstone's own solvers disagree, so there is no verdict on the program; run "
                    "'brickstone stress %s' and report what it finds",
                    problem->name);
    return draw_right_play(problem, effort.draws_in_colour, finding, error);
}

void finding_free(Finding *finding)
{
    test_input_free(&finding->original);
    attempt_free(&finding->smallest);
    writer_free(&finding->right_play);
}
