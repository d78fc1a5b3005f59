#include "lib/go/go.h"
#include "lib/engine/search.h"
#include "lib/go/board.h"
#include "lib/puzzle/case.h"
#include "lib/puzzle/pluggable.h"

#include <string.h>

static size_t packed_words(Shape shape, uint32_t rows)
{
    return (size_t)(rows + 2) * board_stride(shape.cols) * (sizeof(Word) / sizeof(uint64_t));
}

/* A small board's is one word, which is not worth a call. */
static inline void clear_row(Word *row, uint32_t stride)
{
    row[0] = (Word){0};
    if (stride > 1) memset(row, 0, stride * sizeof *row);
}

static uint32_t pack(Isa isa, Case *into, uint32_t first, uint32_t count, const char *text,
                     size_t stride)
{
    static const GoPack *const packers[ISA_COUNT] = {SIMD_BY_ISA(go_pack)};
    Board board = board_of(into);
    Word *words = (Word *)into->words;

    if (first == 0) clear_row(words, board.stride);
    if (first + count == board.rows) clear_row(words + board_row(&board, board.rows), board.stride);
    return packers[isa]->rows(words + board_row(&board, first), board.cols, count, text, stride);
}

typedef long Solve(const uint8_t *points, int rows, int cols);

static int64_t call(AnyFunction *function, unsigned which, uint8_t *cells, Shape shape,
                    uint32_t move)
{
    (void)which, (void)move;
    return ((Solve *)function)(cells, (int)shape.rows, (int)shape.cols);
}

static const Pluggable pluggable = {.names = {"go_solve"}, .array_name = "points", .call = call};

static bool solve_fast(Search *search, const Case *input)
{
    static const GoFast *const solvers[ISA_COUNT] = {SIMD_BY_ISA(go_fast)};
    return solvers[search->isa]->solve(search, input);
}

static double cost_of_fast(Shape shape)
{
    if (go_is_small(shape)) return 50 + 2 * (double)shape_area(shape);
    return 5000 + 25.0 * shape.rows * board_stride(shape.cols);
}

const Variant go_fast = {
    .name = "fast",
    .description = N_("linear time on bit rows: labels the groups, or filters where that pays"),
    .solve = solve_fast,
    .cost = cost_of_fast,
    .uses_isa = true,
};

static const Variant *const variants[] = {&go_brute, &go_bfs, &go_dfs, &go_fast, NULL};

static const Family *const families[] = {
    &go_noise, &go_tight,   &go_open,    &go_blobs,  &go_checker, &go_atari,  &go_pairs,
    &go_snake, &go_winding, &go_thorns,  &go_spiral, &go_comb,    &go_maze,   &go_giant,
    &go_worst, &go_bars,    &go_stripes, &go_tiled,  &go_ties,    &go_specks, NULL,
};

const Puzzle go_puzzle = {
    .name = "go",
    .description = N_("BOJ 16988 and 16989: place two stones to capture the most"),
    .format =
        {
            .header =
                {
                    {"ROWS", "rows", offsetof(Shape, rows), 1, MAX_SIDE},
                    {"COLS", "cols", offsetof(Shape, cols), 1, MAX_SIDE},
                },
            .header_length = 2,
            .max_cell = THEIRS,
            .packed_words = packed_words,
            .pack = pack,
            .unpack_row = board_unpack_row,
        },
    .maximises = true,
    .play_name = "stones",
    .plays_points = true,
    .moves_name = N_("pairs tried"),
    .removed_name = N_("stones captured"),
    .variants = variants,
    .families = families,
    .default_variant = &go_fast,
    .default_family = &go_noise,
    .default_shape = {.rows = 20, .cols = 20},
    .default_cases = 1,
    .reference = go_reference,
    .replay = go_replay,
    .pluggable = &pluggable,
};
