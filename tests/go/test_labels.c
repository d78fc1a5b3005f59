/* fast against bfs, on boards that it labels. */
#include "go/boards.h"

#include "lib/go/fast/examine.h"

enum { ROWS = 330, COLS = 4100 }; /* so wide that a band is 64 rows */

/* Has empty points in every band. */
static Grid wall_with_eyes(void)
{
    Grid grid = wall_of(ROWS, COLS);
    for (uint32_t row = 0; row < ROWS; row++) *grid_at(&grid, row, COLS - 1) = EMPTY;
    return grid;
}

/* Grows a tree of up to `size` stones that touches no other, within the first `cols` columns. The
 * higher `straight`, the further it reaches. */
static void grow_tree(Grid *grid, Random *random, uint32_t cols, uint32_t size, uint32_t straight)
{
    static uint32_t stones[4 * MOST_EXAMINED];
    const uint32_t steps[] = {1, COLS, -1U, -COLS};
    uint32_t next = random_below(random, ROWS) * COLS, count = 0, heading = 0;
    next += random_below(random, cols);

    for (uint32_t tries = 0; count < size && tries < 20 * size; tries++) {
        bool fits = next > COLS && next < (ROWS - 1) * COLS && next % COLS - 1 < cols;
        uint32_t joined = 0;
        for (int side = 0; fits && side < 4; side++)
            joined += grid->cells[next + steps[side]] != OURS;
        fits = fits && grid->cells[next] == OURS && joined == (count > 0);
        if (fits) grid->cells[stones[count++] = next] = THEIRS;
        if (count == 0) return;
        if (!fits || !random_below(random, straight)) heading = random_below(random, 4);
        next = stones[fits ? count - 1 : random_below(random, count)] + steps[heading];
    }
}

/* Empties points beside stones, or only those between two. */
static void add_liberties(Grid *grid, Random *random, uint32_t cols, uint32_t count, int touching)
{
    for (int tries = 0; count > 0 && tries < 100000; tries++) {
        uint32_t row = random_between(random, 1, ROWS - 2);
        uint8_t *at = grid_at(grid, row, random_between(random, 1, cols));
        int stones =
            (at[-COLS] == THEIRS) + (at[-1] == THEIRS) + (at[1] == THEIRS) + (at[COLS] == THEIRS);
        if (*at != OURS || stones < touching) continue;
        *at = EMPTY;
        count--;
    }
}

/* Trees on both sides of each limit that share liberties, and are surrounded or safe. */
static void agrees_on_thickets_at_any_thread_count(void **state)
{
    (void)state;
    Random random = {1};
    for (uint32_t round = 0; round < rounds(40); round++) {
        Grid grid = round % 4 ? wall_with_eyes() : wall_of(ROWS, COLS);
        uint32_t cols = random_between(&random, 60, 400), trees = random_between(&random, 5, 150);
        uint32_t largest = (uint32_t[]){40, MOST_EXAMINED + 8, 4 * MOST_EXAMINED}[round % 3];
        for (uint32_t i = 0; i < trees; i++) {
            uint32_t size =
                i % 2 ? largest - random_below(&random, 16) : random_between(&random, 1, largest);
            grow_tree(&grid, &random, cols, size, 1 + i % 5 * 20);
        }
        add_liberties(&grid, &random, cols, random_below(&random, trees), 2);
        add_liberties(&grid, &random, cols, 2 + random_below(&random, trees), 1);

        Error error;
        Pool *pool = pool_create(1 + round % 5, NULL, &error);
        assert_non_null(pool);
        assert_fast_agrees(pool, &grid);
        pool_destroy(pool);
        grid_free(&grid);
    }
}

/* Surrounded pairs of stones, which change no play but use up labels. */
static void put_ballast(Grid *grid, Random *random, uint32_t from_col)
{
    uint32_t one_in = random_between(random, 1, 3);
    for (uint32_t row = 0; row < grid->shape.rows; row += 2)
        for (uint32_t col = from_col; col + 2 < grid->shape.cols; col += 3)
            if (!random_below(random, one_in)) memset(grid_at(grid, row, col), THEIRS, 2);
}

/* On a whole random board, a wrong tally of most groups would not change the answer. So a small
 * patch has all the plays. It lies across words, the seam at row 128, and the rows at which the
 * ballast has the labels settled. A large group in the corner turns the filter away. */
static void finds_the_play_in_a_patch_wherever_it_is_cut(void **state)
{
    Random random = {2};
    for (uint32_t round = 0; round < rounds(700); round++) {
        uint32_t rows = random_between(&random, 3, 30), cols = random_between(&random, 3, 20);
        Grid patch = round % 2 ? random_grid(&random, rows, cols, random_odds(&random))
                               : family_grid(nth_family(round / 2), rows, cols, round);
        Grid grid = wall_of(160 + round % 2, 400);
        for (uint32_t row = 0; row < 16; row++) memset(grid_at(&grid, row, 0), THEIRS, 16);
        memset(grid_at(&grid, 159, 0), EMPTY, 2);
        put_ballast(&grid, &random, 90);
        uint32_t row =
            round % 3 ? random_below(&random, 128) : 128 - random_below(&random, rows + 1);
        paste(&grid, &patch, row, random_between(&random, 40, 66));
        assert_false(is_filtered(&grid));
        assert_fast_agrees(round % 3 ? NULL : *state, &grid);
        grid_free(&patch);
        grid_free(&grid);
    }
}

/* Stripes that run down the board for long stretches, with a few bridges, gaps and liberties. */
static Grid striped_grid(Random *random, uint32_t rows, uint32_t cols)
{
    Grid grid = random_grid(random, rows, cols, (Odds){.theirs = 50});
    for (uint32_t row = 1; row < rows; row++) memcpy(grid_at(&grid, row, 0), grid.cells, cols);
    for (uint32_t i = random_below(random, 300); i > 0; i--)
        grid.cells[random_below(random, rows * cols)] = MIN(i % 4, THEIRS);
    return grid;
}

/* Boards of every kind, most of them with few liberties. */
static Grid varied_grid(Random *random, uint32_t round)
{
    uint32_t rows = random_between(random, 1, round % 3 ? 100 : 600);
    uint32_t cols = round % 7 ? random_between(random, 1, 400) : 2 * WORD_BITS;
    if (round % 4 == 0) return striped_grid(random, rows, cols);
    if (round % 4 == 1) return random_grid(random, rows, cols, random_odds(random));

    Grid grid = round % 4 == 2
                    ? random_grid(random, rows, cols, (Odds){0, random_between(random, 40, 100)})
                    : family_grid(nth_family(round / 4), MAX(rows, 3), MAX(cols, 3), round);
    for (uint32_t i = random_below(random, 40); i > 0; i--)
        grid.cells[random_below(random, shape_area(grid.shape))] = i % 4 ? OURS : EMPTY;
    return grid;
}

static void agrees_on_boards_of_every_kind(void **state)
{
    Random random = {3};
    for (uint32_t round = 0; round < rounds(300); round++) {
        Grid grid = varied_grid(&random, round);
        assert_fast_agrees(round % 5 ? *state : NULL, &grid);
        grid_free(&grid);
    }
}

/* Every play ties with many others, and the first must be reported. */
static void agrees_on_a_repeated_picture(void **state)
{
    Random random = {4};
    for (uint32_t round = 0; round < rounds(200); round++) {
        uint32_t height = random_between(&random, 1, 12), width = random_between(&random, 1, 12);
        Grid tile = random_grid(&random, height, width, random_odds(&random));
        Grid grid = wall_of(height * (270 / height), width * (200 / width));
        for (uint32_t row = 0; row < grid.shape.rows; row += height)
            for (uint32_t col = 0; col < grid.shape.cols; col += width)
                paste(&grid, &tile, row, col);
        assert_fast_agrees(round % 2 ? *state : NULL, &grid);
        grid_free(&tile);
        grid_free(&grid);
    }
}

/* Enough large groups in one chain for several bands. The best pair is the last. */
static void follows_a_chain_of_large_groups(void **state)
{
    enum { BARS = 880, PITCH = MOST_EXAMINED + 1, ACROSS = 12 };
    Grid grid = wall_of(2 * (BARS / ACROSS + 1), COLS);
    for (uint32_t i = 0; i < BARS; i++) {
        uint8_t *bar = grid_at(&grid, i / ACROSS * 2, i % ACROSS * PITCH);
        memset(bar + 1, THEIRS, MOST_EXAMINED);
        bar[0] = bar[PITCH] = EMPTY;
        if (i + 1 == BARS) memset(bar + PITCH + 1, THEIRS, 5);
    }
    assert_int_equal(assert_fast_agrees(*state, &grid), MOST_EXAMINED + 5);
    grid_free(&grid);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_on_thickets_at_any_thread_count),
        cmocka_unit_test(finds_the_play_in_a_patch_wherever_it_is_cut),
        cmocka_unit_test(agrees_on_boards_of_every_kind),
        cmocka_unit_test(agrees_on_a_repeated_picture),
        cmocka_unit_test(follows_a_chain_of_large_groups),
    };
    return cmocka_run_group_tests(tests, set_up_pool, tear_down_pool);
}
