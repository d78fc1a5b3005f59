/* fast against bfs, on boards that go through its filter. */
#include "go/boards.h"

#include "lib/base/platform.h"
#include "lib/go/go.h"

#include <stdlib.h>

static void agrees_on_both_sides_of_each_word_boundary(void **state)
{
    static const uint32_t sides[] = {1, 2, 31, 32, 55, 56, 63, 64, 65, 127, 128, 129, 192, 257};
    Random random = {1};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        for (size_t j = 0; j < COUNT_OF(sides); j++) {
            Grid grid = random_grid(&random, sides[i], sides[j], random_odds(&random));
            assert_fast_agrees(*state, &grid);
            grid_free(&grid);
        }
    }
}

/* Rows of one word are sieved in a way of their own. */
static void agrees_on_tall_and_narrow_boards(void **state)
{
    Random random = {5};
    uint32_t filtered = 0;
    for (uint32_t round = 0; round < rounds(200); round++) {
        uint32_t rows = random_between(&random, 1030, 2000), cols = round % 63 + 1;
        Grid grid = round % 3 ? random_grid(&random, rows, cols, random_odds(&random))
                              : family_grid(nth_family(round / 3), rows, cols, round);
        assert_fast_agrees(*state, &grid);
        filtered += is_filtered(&grid);
        grid_free(&grid);
    }
    assert_true(filtered > rounds(200) / 4);
}

static void agrees_on_every_family_across_bands(void **state)
{
    for (const Family *const *family = go_puzzle.families; *family; family++) {
        Grid wide = family_grid(*family, 140, 2600, 0), tall = family_grid(*family, 8300, 9, 0);
        assert_fast_agrees(*state, &wide);
        assert_fast_agrees(*state, &tall);
        grid_free(&wide);
        grid_free(&tall);
    }
}

/* A bar in the corner, with a liberty at each end. */
static void put_pair(Grid *grid, uint32_t length)
{
    *grid_at(grid, 0, put_bar(grid, 0, length) - 1) = EMPTY;
}

/* A random board seldom has a play that only just wins, so a filter could drop far too much and go
 * unnoticed. Here two bars that are scanned first take one stone less than the patch below them, or
 * just as many. The patch lies at any alignment, below the rows that are skimmed first. */
static void finds_a_play_that_wins_by_one_stone(void **state)
{
    (void)state;
    enum { ROWS = 190, COLS = 130 };
    Random random = {2};
    SolveOptions bfs = options_for("bfs");
    uint32_t filtered = 0;

    for (uint32_t round = 0; round < rounds(1200); round++) {
        uint32_t rows = random_between(&random, 2, 24), cols = random_between(&random, 2, 40);
        Grid patch = round % 2 ? random_grid(&random, rows, cols, random_odds(&random))
                               : family_grid(go_puzzle.families[round / 2 % 7], rows, cols, round);
        Answer alone = solve_grid(&bfs, NULL, &patch);
        Grid grid = wall_of(ROWS, COLS);
        uint32_t row = random_between(&random, 150, ROWS - rows);
        paste(&grid, &patch, row, random_below(&random, COLS - cols + 1));

        uint32_t rival = MIN(MAX(alone.value, 1), COLS - 4) - random_below(&random, 2);
        put_bar(&grid, put_bar(&grid, 0, rival / 2), rival - rival / 2);
        assert_fast_agrees(NULL, &grid);
        filtered += is_filtered(&grid);
        grid_free(&patch);
        grid_free(&grid);
    }
    assert_true(filtered > rounds(1200) * 3 / 4);
}

/* Lays up to `length` stones in a path near the bottom that never touches itself. */
static uint32_t put_path(Grid *grid, Random *random, uint32_t length, uint8_t **path)
{
    const int cols = grid->shape.cols, steps[] = {1, cols, -1, -cols};
    uint32_t count = 1, heading = random_below(random, 4), straight = random_between(random, 1, 20);
    path[0] = grid_at(grid, grid->shape.rows - length - 2, length + random_between(random, 2, 40));
    *path[0] = THEIRS;

    for (int tries = 0; count < length && tries < 200; tries++) {
        if (random_below(random, straight) == 0) heading = random_below(random, 4);
        uint8_t *next = path[count - 1] + steps[heading];
        int joined = 0;
        for (int side = 0; side < 4; side++) joined += next[steps[side]] == THEIRS;
        if (joined == 1 && *next == OURS) *(path[count++] = next) = THEIRS;
    }
    return count;
}

/* A path with one liberty a few stones from its end, against two bars of one stone less. */
static void finds_a_thin_path_that_leaves_its_window(void **state)
{
    (void)state;
    enum { LONGEST = 40 };
    Random random = {3};
    for (uint32_t round = 0; round < rounds(800); round++) {
        Grid grid = wall_of(2 * LONGEST + 140, 2 * LONGEST + 44);
        uint8_t *path[LONGEST];
        uint32_t stones = put_path(&grid, &random, random_between(&random, 6, LONGEST), path) - 1;
        *path[random_below(&random, MIN(stones, 4))] = EMPTY;
        put_bar(&grid, put_bar(&grid, 0, stones - 1), stones - 1);
        assert_int_equal(assert_fast_agrees(NULL, &grid), 2 * stones - 1);
        grid_free(&grid);
    }
}

/* The most stones that a point can hold within each depth, against bars of one stone less. */
static void finds_a_full_diamond(void **state)
{
    (void)state;
    for (int depth = 1; depth <= 18; depth++) {
        uint32_t stones = 2 * depth * (depth + 1);
        Grid grid = wall_of(64, 1400);
        put_bar(&grid, put_bar(&grid, 0, stones - 1), stones - 1);
        for (int row = -depth; row <= depth; row++)
            for (int col = abs(row) - depth; col <= depth - abs(row); col++)
                *grid_at(&grid, 32 + row, 64 + col) = row || col ? THEIRS : EMPTY;
        assert_int_equal(assert_fast_agrees(NULL, &grid), 2 * stones - 1);
        grid_free(&grid);
    }
}

/* At this width a band is 64 rows. Each shape is slid, a row at a time, over the cut at row 128. */
static void joins_groups_across_a_cut(void **state)
{
    const struct {
        const char *rows;
        int64_t answer;
    } shapes[] = {
        {"010/212/212/212/212/222", 11}, /* two arms that meet only below */
        {"0/2/2/2/2/0/2/2/2/2", 8},      /* a pair, and a take on one of its points */
        {"222/212/212/212/222", 12 + 7}, /* surrounded */
        {"020/121/121/121/121/101", 7},  /* safe only by its last liberty */
    };
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        Grid patch = grid_of(0, shapes[i].rows);
        for (uint32_t row = 128 - patch.shape.rows; row <= 128; row++) {
            Grid grid = wall_of(140, 4096);
            put_pair(&grid, 7);
            paste(&grid, &patch, row, 63);
            SolveOptions options = options_for("fast");
            options.split = SPLIT_BRANCH;
            assert_int_equal(solve_grid(&options, *state, &grid).value, shapes[i].answer);
            grid_free(&grid);
        }
        grid_free(&patch);
    }
}

/* A pair of 20 makes the take of 3 look useless, until the take of 19 turns up. */
static void goes_back_for_the_partner_of_a_late_take(void **state)
{
    Grid grid = wall_of(100, 100);
    put_pair(&grid, 20);
    Grid small = grid_of(0, "0222"), large = grid_of(0, "02222222222222222222");
    paste(&grid, &small, 40, 0);
    paste(&grid, &large, 90, 0);
    assert_int_equal(assert_fast_agrees(*state, &grid), 22);
    grid_free(&small);
    grid_free(&large);
    grid_free(&grid);
}

/* A few bars of like lengths, anywhere on a tall wall, so that the best play often ties with others
 * that lie far above or below it, or that have a point in each place. */
static void finds_the_first_of_plays_that_tie(void **state)
{
    enum { ROWS = 700, COLS = 64, FIRST_CUT = 256 };
    Random random = {4};
    for (uint32_t round = 0; round < rounds(4000); round++) {
        Grid grid = wall_of(ROWS, COLS);
        for (uint32_t left = random_between(&random, 2, 7); left--;) {
            size_t length = random_between(&random, 1, 2) * (round % 3 ? 14 : 2);
            size_t step = random_below(&random, 2) ? 1 : COLS;
            uint32_t row =
                round % 2 ? random_below(&random, ROWS - 30) : FIRST_CUT - random_below(&random, 6);
            uint8_t *bar = grid_at(&grid, row, random_below(&random, COLS - 30));
            for (size_t i = 1; i <= length; i++) bar[i * step] = THEIRS;
            bar[0] = EMPTY;
            if (random_below(&random, 2)) bar[(length + 1) * step] = EMPTY;
        }
        assert_fast_agrees(round % 4 < 2 ? NULL : *state, &grid);
        grid_free(&grid);
    }
}

/* Counted work stands in for time. Ties must not change it much when the play is wanted. */
static void passes_over_most_of_a_random_board(void **state)
{
    (void)state;
    const Family *const families[] = {&go_noise,   &go_tight, &go_open, &go_blobs,
                                      &go_checker, &go_atari, &go_pairs};
    SolveOptions options = options_for("fast");
    options.counts_cells = true;
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        Grid grid = family_grid(families[i], 800, 800, 0);
        for (int with_play = 0; with_play < 2; with_play++) {
            options.first_play = with_play;
            assert_in_range(solve_grid(&options, NULL, &grid).work.cells, 0,
                            count_cells(&grid, THEIRS) / 10);
        }
        grid_free(&grid);
    }
}

static void stops_at_the_deadline_with_a_bound(void **state)
{
    Error error;
    const Family *family = puzzle_family(&go_puzzle, "winding", &error);
    Grid large = family_grid(family, 1200, 1200, 0);
    Grid small = family_grid(puzzle_family(&go_puzzle, "worst", &error), 30, 30, 0);

    for (const Variant *const *variant = go_puzzle.variants; *variant; variant++) {
        const Grid *grid = (*variant)->refusal ? &small : &large;
        SolveOptions options = options_for((*variant)->name);
        options.deadline = clock_now() - 1;
        Answer answer = solve_grid(&options, *state, grid);
        assert_false(answer.proven);
        assert_true(go_puzzle.replay(grid, &answer.play) >= answer.value);
    }
    grid_free(&large);
    grid_free(&small);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_on_both_sides_of_each_word_boundary),
        cmocka_unit_test(agrees_on_tall_and_narrow_boards),
        cmocka_unit_test(agrees_on_every_family_across_bands),
        cmocka_unit_test(finds_a_play_that_wins_by_one_stone),
        cmocka_unit_test(finds_a_thin_path_that_leaves_its_window),
        cmocka_unit_test(finds_a_full_diamond),
        cmocka_unit_test(joins_groups_across_a_cut),
        cmocka_unit_test(goes_back_for_the_partner_of_a_late_take),
        cmocka_unit_test(finds_the_first_of_plays_that_tie),
        cmocka_unit_test(passes_over_most_of_a_random_board),
        cmocka_unit_test(stops_at_the_deadline_with_a_bound),
    };
    return cmocka_run_group_tests(tests, set_up_pool, tear_down_pool);
}
