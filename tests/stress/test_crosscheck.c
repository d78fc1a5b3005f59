/* The cross-check must be able to fail: each test gives go a variant with a flaw. */
#include "stress/problems.h"

#include "lib/engine/search.h"
#include "problem/shrink.h"
#include "stress/campaign.h"

#include <math.h>
#include <string.h>

/* Answers one more than the truth, or the truth with a play that does not get it. */
static bool overstate(Search *search, const Case *input, int64_t extra)
{
    if (!go_puzzle.default_variant->solve(search, input)) return false;
    if (search_best(search) > 0) {
        if (extra) search_offer(search, search_best(search) + extra, &search->answer->play);
        if (!extra) search_replace_play(search, &(Play){2, {0, 0}});
    }
    return true;
}

static bool solve_wrongly(Search *search, const Case *input)
{
    return overstate(search, input, 1);
}

static bool play_wrongly(Search *search, const Case *input)
{
    return overstate(search, input, 0);
}

/* Wrong only where the reference does not reach, and only one way round. */
static bool solve_wide_boards_wrongly(Search *search, const Case *input)
{
    if (input->shape.cols <= input->shape.rows || shape_area(input->shape) < 2000)
        return go_puzzle.default_variant->solve(search, input);
    search_offer(search, 0, &(Play){0});
    return true;
}

static int64_t replay_agreeably(const Grid *grid, const Play *play)
{
    return play->length ? go_puzzle.replay(grid, play) : 0;
}

/* Runs the cross-check, which must fail for this reason. With `shrinks`, returns the cells left. */
static size_t assert_found(Puzzle puzzle, const Variant *flawed, const char *problem, bool shrinks)
{
    Error error;
    puzzle.variants = (const Variant *[]){puzzle.variants[0], flawed, NULL};
    Problem *opened = open_problem((PuzzleOptions){&puzzle, .reach = REACH_SOLVERS});
    Pool *pool = pool_create(2, NULL, &error);
    Crosscheck *crosscheck = opened->solvers->open_crosscheck(opened, pool, &error);
    assert_non_null(crosscheck);

    Campaign campaign = {crosscheck->subject, 1, {1, 1}, 200};
    CampaignResult result;
    SCOPED(shrinking_free) Shrinking shrinking = {0};
    Attempt *failure = &result.failure;
    assert_true(campaign_run(&campaign, &result, &error));
    assert_int_equal(failure->judgement.verdict, VERDICT_WRONG_ANSWER);
    if (shrinks) assert_true(shrink(campaign.subject, INFINITY, failure, &shrinking, &error));
    if (!strstr(failure->judgement.remark, problem))
        fail_msg("found: %s", failure->judgement.remark);
    size_t cells = test_input_values(&failure->input);

    campaign_result_free(&result);
    crosscheck->close(crosscheck);
    pool_destroy(pool);
    problem_close(opened);
    return cells;
}

static Variant flawed(bool (*solve)(Search *, const Case *))
{
    return (Variant){"flawed", "", solve, go_puzzle.default_variant->cost};
}

static void a_wrong_answer_is_found_and_shrunk(void **state)
{
    (void)state;
    Variant variant = flawed(solve_wrongly);
    assert_int_equal(assert_found(go_puzzle, &variant, "answers 2, but the reference says 1", true),
                     3);
}

static void a_play_that_does_not_replay_is_found(void **state)
{
    (void)state;
    Variant variant = flawed(play_wrongly);
    assert_found(go_puzzle, &variant, "but its play replays to", false);
}

static void a_broken_symmetry_is_found_without_the_reference(void **state)
{
    (void)state;
    Variant variant = flawed(solve_wide_boards_wrongly);
    Puzzle puzzle = go_puzzle;
    puzzle.default_variant = &variant;
    puzzle.replay = replay_agreeably;
    assert_found(puzzle, &variant, "transposed", false);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrong_answer_is_found_and_shrunk),
        cmocka_unit_test(a_play_that_does_not_replay_is_found),
        cmocka_unit_test(a_broken_symmetry_is_found_without_the_reference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
