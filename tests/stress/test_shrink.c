/* The shrinker, from boards far larger than the regression cases, on the modelled mistakes. */
#include "stress/problems.h"

#include "problem/shrink.h"

#include <math.h>

typedef struct {
    Subject subject;
    const Rules *rules;
    unsigned form;
} Model;

static bool run_model(const Subject *subject, Attempt *attempt, RunOptions options, Error *error)
{
    (void)options;
    const Model *model = (const Model *)subject;
    const Puzzle *puzzle = model->rules->puzzle;
    Grid grid = {0};
    assert_true(attempt_begin(attempt, subject->problem, error));
    for (size_t i = 0; i < attempt->input.count; i++) {
        int64_t right = attempt->input.cases[i]->answer;
        assert_true(builtin_grid(subject->problem, attempt->input.cases[i], &grid));
        assert_true(limits_admit(model->rules->limits, grid.shape));
        assert_true(model->rules->allows_breaches || !count_breaches(puzzle, &grid));
        int64_t answer = mistaken_answer(puzzle, &grid, model->form, right);
        attempt->judgement.replies[i] = (Reply){answer != right, answer};
        if (answer != right) attempt->judgement.verdict = VERDICT_WRONG_ANSWER;
    }
    grid_free(&grid);
    return true;
}

static bool fails(const Model *model, Attempt *attempt)
{
    Error error;
    assert_true(subject_run(&model->subject, attempt, &error));
    return attempt_failed(attempt);
}

static bool fails_on(const Model *model, const Grid *grid, Attempt *attempt)
{
    test_input_truncate(&attempt->input, 0);
    assert_true(
        test_input_take(&attempt->input, builtin_case_of_grid(model->subject.problem, grid)));
    return fails(model, attempt);
}

/* False for a mistake that is too rare on random boards of this shape. */
static bool find_failure(const Model *model, Shape shape, Attempt *attempt)
{
    Random random = {model->form};
    Grid grid = {0};
    bool found = false;
    for (int tries = 0; tries < 4000 && !found; tries++) {
        assert_true(grid_reset(&grid, shape) && model->rules->judge->scatter(&grid, &random) &&
                    rules_repair(model->rules, &grid));
        found = fails_on(model, &grid, attempt);
    }
    grid_free(&grid);
    return found;
}

static size_t smallest_regression(const Plan *plan, const Model *model)
{
    Attempt attempt = {0};
    size_t area = SIZE_MAX;
    for (size_t i = 0; i < plan->regression_count; i++)
        if (fails_on(model, &plan->regressions[i], &attempt))
            area = MIN(area, shape_area(plan->regressions[i].shape));
    attempt_free(&attempt);
    return area;
}

/* By edits alone, without the regression cases to try, a line more may be left. */
static bool shrinks_well(const Puzzle *puzzle, const Mistake *mistake, Shape shape,
                         bool by_edits_alone)
{
    Problem *problem =
        open_problem((PuzzleOptions){puzzle, .makes_tolerated = mistake->needs_breach});
    const Plan *plan = &as_builtin(problem)->plan;
    Model model = {
        {run_model, problem, NULL, problem->most_cases, 1}, &plan->rules, mistake->forms[0]};
    Attempt attempt = {0};
    bool found = find_failure(&model, shape, &attempt);
    size_t allowed = smallest_regression(plan, &model);
    size_t regression_count = plan->regression_count;
    if (by_edits_alone) {
        ((Plan *)plan)->regression_count = 0;
        allowed += allowed / 3;
    }
    if (found) {
        Error error;
        SCOPED(shrinking_free) Shrinking shrinking = {0};
        assert_true(shrink(&model.subject, INFINITY, &attempt, &shrinking, &error));
        assert_true(shrinking.changed && !shrinking.ran_out_of_time && fails(&model, &attempt));
        size_t area = test_input_values(&attempt.input);
        if (area > allowed) fail_msg("%zu cells are left where %s", area, mistake->description);
    }
    ((Plan *)plan)->regression_count = regression_count;
    attempt_free(&attempt);
    problem_close(problem);
    return found;
}

static void assert_all_shrink_well(const Puzzle *puzzle, Shape shape, unsigned may_miss)
{
    unsigned missed = 0;
    for (const Mistake *mistake = judge_of(puzzle)->mistakes; mistake->description; mistake++)
        missed += !shrinks_well(puzzle, mistake, shape, false) ||
                  !shrinks_well(puzzle, mistake, shape, true);
    assert_in_range(missed, 0, may_miss);
}

static void bricks_failures_shrink_to_the_smallest_known(void **state)
{
    (void)state;
    assert_all_shrink_well(&bricks_puzzle, (Shape){8, 10, 2}, 2);
}

static void go_failures_shrink_to_the_smallest_known(void **state)
{
    (void)state;
    assert_all_shrink_well(&go_puzzle, (Shape){8, 9}, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bricks_failures_shrink_to_the_smallest_known),
        cmocka_unit_test(go_failures_shrink_to_the_smallest_known),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
