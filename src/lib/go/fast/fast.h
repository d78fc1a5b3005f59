/* The three ways in which `fast` tallies a board; docs/go-internals.md tells the whole story.
 * Every file in this folder is compiled once for each instruction set. */
#pragma once

#include "lib/engine/search.h"
#include "lib/go/go.h"
#include "lib/go/tally.h"

#define label_board SIMD_NAME(label_board)
#define filter_board SIMD_NAME(filter_board)
#define tally_small_board SIMD_NAME(tally_small_board)

/* Labels every group, at a cost that no shape and no tie can raise much. False means that memory
 * ran out. */
MUST_CHECK bool label_board(Search *search, const Board *board, Tally *tally);

/* Looks only where a better play could be, which on most boards is almost nowhere. False as soon as
 * that proves dearer than labelling, and then the tally means nothing. */
MUST_CHECK bool filter_board(Search *search, const Board *board, Tally *tally);

/* For a board on which those two would spend their time setting up. False if memory ran out. */
MUST_CHECK bool tally_small_board(Search *search, const Board *board, Tally *tally);

/* Stands for an empty point that has not been found, and comes after all that have. */
#define NOWHERE (UINT32_MAX - 1)

static inline Tally tally_from_nowhere(void)
{
    return tally_start((Spot[]){NOWHERE, NOWHERE + 1});
}

/* Where fewer than two points capture anything, the play is made up from the first empty ones. */
static inline void tally_first_empties(Tally *tally, const Board *board, uint32_t first,
                                       uint32_t rows)
{
    Spot skipped = first * board->stride * WORD_BITS, found[2];
    if (tally->top[1].stones || tally->top[1].point < skipped) return;
    Board band = {board->words + skipped / WORD_BITS, rows, board->cols, board->stride};
    for (unsigned i = board_first_empties(&band, found, 2); i-- > 0;)
        tally_take(tally, (Take){0, skipped + found[i]});
}
