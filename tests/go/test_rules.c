/* The rules, on boards small enough for the reference. */
#include "go/boards.h"

#include "lib/go/go.h"

static void assert_answer(Pool *pool, const char *rows, int64_t expected)
{
    Grid grid = grid_of(0, rows);
    assert_int_equal(go_puzzle.reference(&grid), expected);
    assert_all_variants_answer(&go_puzzle, pool, &grid, expected);
    grid_free(&grid);
}

static void avoids_the_known_mistakes(void **state)
{
    assert_answer(*state, "000/000/022", 0); /* a flood that stops at the third liberty */
    assert_answer(*state, "202/020/202", 1); /* suicide is allowed */
    assert_answer(*state, "000/000/002", 1); /* the edge is no liberty */
    assert_answer(*state, "000/020/002", 1); /* diagonal stones are apart */
    assert_answer(*state, "000/002/122", 3); /* a liberty touched twice is one */
    assert_answer(*state, "000/002/020", 0); /* groups share a liberty */
    assert_answer(*state, "000/000/212", 2); /* separate groups add up */
    assert_answer(*state, "000/000/012", 1); /* one useful point is enough, and counts once */
    assert_answer(*state, "000/001/202", 2); /* a pair takes the groups on its points too */
    assert_answer(*state, "002/021/210", 3); /* on both of them */
    assert_answer(*state, "000/101/202", 2); /* groups on one point add up */
    assert_answer(*state, "001/002/120", 2); /* and so do groups on one pair */
    assert_answer(*state, "011/122/202", 4); /* a group that touches a point twice is one */
}

static void answers_boards_that_break_the_promises(void **state)
{
    assert_answer(*state, "2", 0);
    assert_answer(*state, "0", 0);
    assert_answer(*state, "212/121/202", 0);
    assert_answer(*state, "2100", 1);
    assert_answer(*state, "2212/1110/0121", 4);
}

static void replay_refuses_a_play_against_the_rules(void **state)
{
    (void)state;
    Grid grid = grid_of(0, "021/000"), full = grid_of(0, "021");
    assert_int_equal(go_puzzle.replay(&grid, &(Play){2, {0, 4}}), 1);
    assert_int_equal(go_puzzle.replay(&grid, &(Play){2, {4, 0}}), 1);
    assert_int_equal(go_puzzle.replay(&grid, &(Play){2, {0, 3}}), 0);
    assert_int_equal(go_puzzle.replay(&full, &(Play){0}), 0);

    const Play wrong[] = {{0},         {1, {0}},    {3, {0, 3, 4}}, {2, {0, 0}},
                          {2, {0, 1}}, {2, {2, 0}}, {2, {0, 6}}};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_int_equal(go_puzzle.replay(&grid, &wrong[i]), -1);
    grid_free(&grid);
    grid_free(&full);
}

static void agrees_on_every_board_of_six_points(void **state)
{
    (void)state;
    Grid grid = grid_of(0, "000/000");
    for (unsigned number = 0; number < 729; number++) {
        for (unsigned i = 0, digits = number; i < 6; i++, digits /= 3) grid.cells[i] = digits % 3;
        assert_all_variants_answer(&go_puzzle, NULL, &grid, go_puzzle.reference(&grid));
    }
    grid_free(&grid);
}

static void agrees_at_every_small_size(void **state)
{
    Random random = {1};
    for (uint32_t rows = 1; rows <= 10; rows++) {
        for (uint32_t cols = 1; cols <= 10; cols++) {
            for (int round = 0; round < 6; round++) {
                Grid grid = random_grid(&random, rows, cols, random_odds(&random));
                assert_all_variants_answer(&go_puzzle, *state, &grid, go_puzzle.reference(&grid));
                grid_free(&grid);
            }
        }
    }
}

/* Rows are laid end to end there, so each width meets the ends of words in its own way. */
static void fast_agrees_at_every_size_of_a_small_board(void **state)
{
    (void)state;
    Random random = {4};
    enum { SHORT = 56, TALL = 4 };
    for (uint32_t cols = 1; cols <= SMALL_COLS + 1; cols++) {
        uint32_t most = SMALL_BYTES / (cols / 8 + 1);
        for (uint32_t i = 1; i <= SHORT + TALL; i++) {
            uint32_t rows = i <= SHORT ? i : most + SHORT + 2 - i;
            Grid grid = random_below(&random, 3)
                            ? random_grid(&random, rows, cols, random_odds(&random))
                            : family_grid(nth_family(random_below(&random, 100)), rows, cols, 0);
            assert_fast_agrees(NULL, &grid);
            grid_free(&grid);
        }
    }
}

static void reports_the_first_best_pair(void **state)
{
    (void)state;
    Random random = {2};
    SolveOptions options = solve_defaults(&go_puzzle, NULL);
    options.first_play = true;

    for (int round = 0; round < 500; round++) {
        Grid grid = random_grid(&random, 4, 5, random_odds(&random));
        Answer answer = solve_grid(&options, NULL, &grid);
        Play first = {0};
        for (uint32_t pair = 0; pair < 20 * 20 && first.length == 0; pair++) {
            Play play = {2, {pair / 20, pair % 20}};
            if (go_puzzle.replay(&grid, &play) == answer.value) first = play;
        }
        assert_int_equal(answer.play.length, first.length);
        assert_memory_equal(answer.play.moves, first.moves, first.length * sizeof *first.moves);
        grid_free(&grid);
    }
}

static Work work_of(const char *variant, const char *rows, bool counts_cells)
{
    Grid grid = grid_of(0, rows);
    SolveOptions options = options_for(variant);
    options.counts_cells = counts_cells;
    Work work = solve_grid(&options, NULL, &grid).work;
    grid_free(&grid);
    return work;
}

static void brute_tries_every_pair_until_nothing_is_left(void **state)
{
    (void)state;
    Work work = work_of("brute", "200/000/002", false);
    assert_int_equal(work.moves, 7 * 6 / 2);
    assert_int_equal(work.removed, 2);
    assert_int_equal(work_of("brute", "200/000/000", false).moves, 2);
}

static void brute_refuses_a_board_past_its_limit(void **state)
{
    (void)state;
    const Variant *brute = options_for("brute").variant;
    assert_null(brute->refusal((Shape){64, 64}));
    assert_non_null(strstr(brute->refusal((Shape){65, 1}), "fast"));
    assert_non_null(brute->refusal((Shape){1, 65}));
}

static void counts_cells_only_on_request(void **state)
{
    (void)state;
    const char *block = "22222/22222/22222/22222/22200";
    for (const Variant *const *variant = go_puzzle.variants; *variant; variant++) {
        Work work = work_of((*variant)->name, block, false);
        assert_int_equal(work.cells + work.peak, 0);
        assert_true(work_of((*variant)->name, block, true).cells >= 23);
    }
    Work queue = work_of("bfs", block, true), stack = work_of("dfs", block, true);
    assert_int_equal(queue.cells, 23);
    assert_int_equal(stack.cells, 23);
    assert_true(queue.peak >= 5 && queue.peak < stack.peak);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(avoids_the_known_mistakes),
        cmocka_unit_test(answers_boards_that_break_the_promises),
        cmocka_unit_test(replay_refuses_a_play_against_the_rules),
        cmocka_unit_test(agrees_on_every_board_of_six_points),
        cmocka_unit_test(agrees_at_every_small_size),
        cmocka_unit_test(fast_agrees_at_every_size_of_a_small_board),
        cmocka_unit_test(reports_the_first_best_pair),
        cmocka_unit_test(brute_tries_every_pair_until_nothing_is_left),
        cmocka_unit_test(brute_refuses_a_board_past_its_limit),
        cmocka_unit_test(counts_cells_only_on_request),
    };
    return cmocka_run_group_tests(tests, set_up_pool, tear_down_pool);
}
