/* What the parts of the go puzzle offer each other. */
#pragma once

#include "lib/go/board.h"

/* reference.c: the rules, written to be checked by eye. See Puzzle.reference and Puzzle.replay. */
int64_t go_reference(const Grid *grid);

/* The play is two different empty points, or none where the board does not have two. */
int64_t go_replay(const Grid *grid, const Play *play);

/* Every variant reports the same play: of the best pairs of empty points, the first in reading
 * order. With fewer than two empty points that is no play at all, and the answer is 0. */
extern const Variant go_brute, go_bfs, go_dfs, go_fast;

/* fast/solve.c */
typedef struct {
    bool (*solve)(Search *search, const Case *input);
} GoFast;

DECLARE_SIMD(GoFast, go_fast);

/* A small board's row fits a word with its spare bit, and all its rows so many bytes. */
enum { SMALL_COLS = WORD_BITS - 1, SMALL_BYTES = 1024 };

static inline bool go_is_small(Shape shape)
{
    return shape.cols <= SMALL_COLS && shape.rows * (shape.cols / 8 + 1) <= SMALL_BYTES;
}

/* pack.c turns clean text into bit rows. */
typedef struct {
    /* Returns how many rows from the first on were clean. */
    uint32_t (*rows)(Word *into, uint32_t cols, uint32_t count, const char *text, size_t stride);
} GoPack;

DECLARE_SIMD(GoPack, go_pack);

/* At every size from 3x3, each family has two empty points and no surrounded group.
 * What a seed gives is frozen: add a family rather than change one. */

/* Many groups: families/scatter.c */
extern const Family go_noise, go_tight, go_open, go_blobs, go_checker, go_atari, go_pairs, go_bars,
    go_stripes, go_tiled, go_ties, go_specks;

/* One large group: families/figures.c */
extern const Family go_snake, go_winding, go_thorns, go_spiral, go_comb, go_maze, go_giant,
    go_worst;
