/* Drops cases, then edits each case that is left. Edits come one at a time while that helps, then
 * in random mixes, which get out of local minima. */
#include "problem/shrink.h"

#include "lib/base/memory.h"
#include "lib/base/message.h"
#include "lib/base/platform.h"
#include "lib/base/units.h"
#include "os/console.h"

#include <stdlib.h>
#include <string.h>

enum {
    MEMORY = 1 << 14,      /* candidates remembered as tried */
    MIXES_PER_STEP = 4000, /* drawn before giving up; many are not smaller, or were tried */
    MIXED_RUNS = 500,      /* fewer where each takes a run of its own */
};

/* What one lane tries. */
typedef struct {
    TestInput input;
    bool is_packed; /* its cases are separate candidates, and not one input */
    size_t mark;    /* the caller's own */

    bool fails; /* with the verdict that is looked for, as `attempt` shows */
    Attempt attempt;
} Candidates;

/* What makes a candidate the same failure. A program that prints one 0 is wrong on two cases, and
 * would else shrink to a case whose answer is 0, where only its format is. */
typedef struct {
    Verdict verdict;
    bool may_hold_right_answers;
} Wanted;

typedef struct {
    Candidates *candidates;
    const Subject *subject;
    Wanted wanted;
    RunOptions options;
    Error *error;
} Trial;

static bool run_part(const Trial *trial, size_t first, size_t end)
{
    Candidates *candidates = trial->candidates;
    Attempt *attempt = &candidates->attempt;
    if (!test_input_slice(&attempt->input, &candidates->input, first, end))
        return fail_memory(trial->error);
    if (!trial->subject->run(trial->subject, attempt, trial->options, trial->error)) return false;
    candidates->fails =
        attempt->judgement.verdict == trial->wanted.verdict &&
        (trial->wanted.may_hold_right_answers || !attempt->judgement.holds_right_answers) &&
        (!candidates->is_packed || end == first + 1);
    return true;
}

/* A wrong answer points at its case, but the cases before it may be to blame, so the smallest few
 * suspects are run alone. */
static bool try_suspects(const Trial *trial, size_t first, size_t end)
{
    Candidates *candidates = trial->candidates;
    TestCase *const *cases = candidates->input.cases;
    bool is_suspect[MAX_INPUT_CASES] = {0};
    for (size_t i = first; i < end; i++)
        is_suspect[i] = candidates->attempt.judgement.replies[i - first].is_wrong;

    for (int tries = 0; tries < 3 && !candidates->fails; tries++) {
        size_t smallest = end;
        for (size_t i = first; i < end; i++)
            if (is_suspect[i] &&
                (smallest == end || test_case_is_smaller(cases[i], cases[smallest])))
                smallest = i;
        if (smallest == end) break;
        is_suspect[smallest] = false;
        if (!run_part(trial, smallest, smallest + 1)) return false;
    }
    return true;
}

/* Looks for a case that fails alone: by halving, unless the replies point at one. */
static bool find_one(const Trial *trial, size_t first, size_t end)
{
    if (!run_part(trial, first, end)) return false;
    const Attempt *attempt = &trial->candidates->attempt;
    if (!attempt_failed(attempt) || end == first + 1) return true;
    if (attempt->judgement.replies[attempt_suspect(attempt)].is_wrong && end <= MAX_INPUT_CASES)
        return trial->wanted.verdict != VERDICT_WRONG_ANSWER || try_suspects(trial, first, end);
    size_t middle = first + (end - first) / 2;
    return find_one(trial, first, middle) &&
           (trial->candidates->fails || find_one(trial, middle, end));
}

static bool candidates_try(Candidates *candidates, const Subject *subject, Wanted wanted,
                           RunOptions options, Error *error)
{
    Trial trial = {candidates, subject, wanted, options, error};
    return (candidates->is_packed ? find_one : run_part)(&trial, 0, candidates->input.count);
}

typedef struct {
    uint64_t hash;
    uint64_t round; /* in which it was tried */
} Memory;

typedef struct {
    const Subject *subject;
    const Problem *problem;
    Attempt *failure;
    const TestInput *input; /* the failure's */
    Wanted wanted;
    RunOptions options;
    Error *error;
    double deadline;
    Shrinking *result;
    double mixing_seconds; /* left to spend on mixes of edits */
    size_t pack;           /* candidates in one run */
    uint64_t round;
    uint64_t steps; /* candidates that failed and were taken */

    TestInput candidate;
    Edits *edits;
    Memory tried[MEMORY];
    Candidates lanes[];
} Shrinker;

/* Whether to go on, with a line of progress. */
static bool has_time(Shrinker *shrinker)
{
    progress_show(_("shrinking a failure: %s values left"),
                  show_count(test_input_values(shrinker->input)).text);
    return clock_now() < shrinker->deadline;
}

static bool try_lane(void *context, size_t index, unsigned worker, Error *error)
{
    (void)worker;
    Shrinker *shrinker = context;
    return candidates_try(&shrinker->lanes[index], shrinker->subject, shrinker->wanted,
                          shrinker->options, error);
}

static bool keep_stage(Shrinker *shrinker)
{
    TestInput *stages = shrinker->result->stages, oldest = stages[KEPT_STAGES - 1];
    if (stages->count && 4 * test_input_values(shrinker->input) > 3 * test_input_values(stages))
        return true;
    memmove(stages + 1, stages, (KEPT_STAGES - 1) * sizeof *stages);
    *stages = oldest;
    return test_input_copy(stages, shrinker->input) || fail_memory(shrinker->error);
}

/* Runs `count` lanes, and takes the first that fails as the new failure; else `first` is `count`.
 */
static bool try_lanes(Shrinker *shrinker, size_t count, size_t *first)
{
    if (!pool_try(shrinker->subject->pool, count, try_lane, shrinker, shrinker->error))
        return false;
    uint64_t round = shrinker->round++;
    for (*first = 0; *first < count && !shrinker->lanes[*first].fails;) ++*first;
    if (*first == count) return true;
    attempt_swap(shrinker->failure, &shrinker->lanes[*first].attempt);
    shrinker->steps++;

    /* Other candidates of this round may fail too. */
    for (size_t i = 0; i < MEMORY; i++)
        if (shrinker->tried[i].round == round) shrinker->tried[i].hash = 0;
    return keep_stage(shrinker);
}

/* Tries cases `first` to `end` - 1 of `from`, followed by the failure's from `rest` on. */
static bool try_joined(Shrinker *shrinker, const TestInput *from, size_t first, size_t end,
                       size_t rest, bool is_packed)
{
    Candidates *lane = shrinker->lanes;
    size_t failing;
    lane->is_packed = is_packed;
    if (!test_input_slice(&lane->input, from, first, end) ||
        !test_input_append(&lane->input, shrinker->input, rest, shrinker->input->count))
        return fail_memory(shrinker->error);
    return lane->input.count < shrinker->problem->fewest_cases || try_lanes(shrinker, 1, &failing);
}

/* Dropping runs of cases can end with several before the last, where a single other would do. */
static bool try_pairs_of_cases(Shrinker *shrinker, const TestInput *original)
{
    const TestInput *input = shrinker->input;
    for (size_t i = 0; i < original->count && input->count > 2 && has_time(shrinker); i++)
        if (!try_joined(shrinker, original, i, i + 1, input->count - 1, false)) return false;
    return true;
}

static bool drop_cases(Shrinker *shrinker)
{
    const TestInput *input = shrinker->input;
    for (size_t length = input->count; length > 1;) {
        length = (length + 1) / 2;
        for (size_t end = input->count; end > 0 && has_time(shrinker); end -= MIN(end, length))
            if (!try_joined(shrinker, input, 0, end - MIN(end, length), end, false)) return false;
    }
    return true;
}

/* One pass over the edits of some cases, which all get the same edit. */
typedef struct {
    size_t first, end;
    bool mixes;
} Pass;

/* Appends the edited case to the candidate, if it is legal and smaller. */
static bool add_edited(Shrinker *shrinker, Pass pass, size_t number, const TestCase *test_case)
{
    const Problem *problem = shrinker->problem;
    Random random = random_stream(shrinker->steps, "shrink", number);
    TestCase *edited;
    if (!problem->methods->edit(problem, test_case, shrinker->edits, number,
                                pass.mixes ? &random : NULL, &edited, shrinker->error))
        return false;
    bool ok = !edited || !test_case_is_smaller(edited, test_case) ||
              test_input_add(&shrinker->candidate, edited);
    test_case_release(edited);
    return ok || fail_memory(shrinker->error);
}

/* Adds candidate `number` to the lane, if it is legal, smaller and new. */
static bool offer(Shrinker *shrinker, Pass pass, size_t number, Candidates *lane)
{
    const TestInput *input = shrinker->input;
    TestInput *candidate = &shrinker->candidate;
    if (!test_input_slice(candidate, input, 0, pass.first)) return fail_memory(shrinker->error);
    for (size_t i = pass.first; i < pass.end; i++) {
        if (!add_edited(shrinker, pass, number, input->cases[i])) return false;
        if (candidate->count == i) return true;
    }
    uint64_t hash;
    if (!test_input_append(candidate, input, pass.end, input->count) ||
        !problem_hash(shrinker->problem, candidate, &hash))
        return fail_memory(shrinker->error);
    Memory *memory = &shrinker->tried[(hash >> 32) % MEMORY];
    if (memory->hash == hash) return true;
    *memory = (Memory){hash, shrinker->round};
    return test_input_append(&lane->input, candidate, 0, candidate->count) ||
           fail_memory(shrinker->error);
}

/* Fills lanes with candidates from `*next` on, and counts those that got any. */
static bool fill_lanes(Shrinker *shrinker, Pass pass, size_t *next, size_t *used)
{
    size_t pack = shrinker->input->count == 1 ? shrinker->pack : 1;
    size_t end = pass.mixes ? MIN(MIXES_PER_STEP, MIXED_RUNS * pack) : shrinker->edits->count;
    for (*used = 0; *used < shrinker->subject->lanes && *next < end && has_time(shrinker);) {
        Candidates *lane = &shrinker->lanes[*used];
        test_input_truncate(&lane->input, 0);
        lane->is_packed = pack > 1;
        lane->mark = *next;
        while (lane->input.count < pack && *next < end && clock_now() < shrinker->deadline)
            if (!offer(shrinker, pass, (*next)++, lane)) return false;
        *used += lane->input.count > 0;
    }
    return true;
}

static bool list_edits(Shrinker *shrinker, Pass pass)
{
    const Problem *problem = shrinker->problem;
    free(shrinker->edits);
    shrinker->edits = problem->methods->list_edits(problem, shrinker->input->cases[pass.end - 1],
                                                   shrinker->error);
    return shrinker->edits;
}

/* Goes once through the single edits, or through mixes of them until one works. */
static bool run_pass(Shrinker *shrinker, Pass pass)
{
    if (!list_edits(shrinker, pass)) return false;
    for (size_t next = 0, used, first; !pass.mixes || shrinker->mixing_seconds > 0;) {
        double started = clock_now();
        if (!fill_lanes(shrinker, pass, &next, &used)) return false;
        if (!used) break;
        if (!try_lanes(shrinker, used, &first)) return false;
        if (pass.mixes) shrinker->mixing_seconds -= clock_now() - started;
        if (first == used) continue;
        if (pass.mixes) break;
        if (!list_edits(shrinker, pass)) return false;
        next = shrinker->lanes[first].mark;
    }
    shrinker->result->ran_out_of_time |= !pass.mixes && !has_time(shrinker);
    return true;
}

/* Times the smallest input of all, which is the boldest candidate too, and sets the pace by it. */
static bool calibrate(Shrinker *shrinker)
{
    Candidates *lane = shrinker->lanes;
    double *timeout = &shrinker->options.timeout;
    bool hangs = shrinker->wanted.verdict == VERDICT_TIME_OUT;
    size_t first;
    if (hangs) *timeout = MIN(*timeout, 2);
    if (!problem_smallest_input(shrinker->problem, &lane->input, shrinker->error) ||
        !try_lanes(shrinker, 1, &first))
        return false;
    double start_up = (first == 0 ? shrinker->failure : &lane->attempt)->run.seconds;
    shrinker->mixing_seconds *= MIN(0.25 + 5 * start_up, 1); /* a quick program needs less */

    /* A candidate that hangs costs a whole timeout, and tells nothing of the others in its run. */
    if (hangs) *timeout = MIN(*timeout, 0.2 + 6 * start_up);
    bool can_share = shrinker->problem->fewest_cases == 1 && !shrinker->problem->has_totals;
    shrinker->pack = can_share && !hangs ? shrinker->subject->most_cases : 1;
    return true;
}

static bool isolate(Shrinker *shrinker)
{
    const TestInput *input = shrinker->input;
    if (input->count > 1 && shrinker->pack > 1 && !try_joined(shrinker, input, 0, 0, 0, true))
        return false;
    SCOPED(test_input_free) TestInput original = {0};
    return (test_input_copy(&original, input) || fail_memory(shrinker->error)) &&
           drop_cases(shrinker) && try_pairs_of_cases(shrinker, &original);
}

/* All cases at once comes first: a bug may need them to keep the same size. */
static bool edit_cases(Shrinker *shrinker, bool mixes)
{
    size_t count = shrinker->input->count;
    if (count > 1 && !run_pass(shrinker, (Pass){0, count, mixes})) return false;
    while (count--)
        if (!run_pass(shrinker, (Pass){count, count + 1, mixes})) return false;
    return true;
}

static bool shrink_fully(Shrinker *shrinker)
{
    if (!calibrate(shrinker) || !isolate(shrinker)) return false;
    uint64_t steps;
    do {
        steps = shrinker->steps;
        if (!edit_cases(shrinker, false) || !drop_cases(shrinker)) return false;
        if (shrinker->steps == steps && shrinker->input->count <= 2 && !edit_cases(shrinker, true))
            return false;
    } while (shrinker->steps != steps);
    return true;
}

bool shrink(const Subject *subject, double seconds, Attempt *failure, Shrinking *shrinking,
            Error *error)
{
    Shrinker *shrinker = calloc(1, sizeof *shrinker + subject->lanes * sizeof(Candidates));
    if (!shrinker) return fail_memory(error);
    *shrinker = (Shrinker){
        subject,
        subject->problem,
        failure,
        &failure->input,
        {failure->judgement.verdict, failure->judgement.holds_right_answers},
        {subject->timeout, .may_be_warm = failure->judgement.verdict != VERDICT_TIME_OUT},
        error,
        clock_now() + seconds,
        shrinking,
        .mixing_seconds = seconds / 3};
    bool ok = shrink_fully(shrinker);
    shrinking->changed = shrinker->steps > 0;
    progress_clear();
    for (unsigned i = 0; i < subject->lanes; i++) {
        test_input_free(&shrinker->lanes[i].input);
        attempt_free(&shrinker->lanes[i].attempt);
    }
    test_input_free(&shrinker->candidate);
    free(shrinker->edits);
    free(shrinker);
    return ok;
}

void shrinking_free(Shrinking *shrinking)
{
    for (size_t i = 0; i < KEPT_STAGES; i++) test_input_free(&shrinking->stages[i]);
}
