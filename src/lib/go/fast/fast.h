/* The three ways in which `fast` tallies a board; docs/go-internals.md tells the whole story.
 * Each adds to a tally that has been started, and may leave out points that capture nothing.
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
 * that proves dearer than labelling, and then the tally is as it was. */
MUST_CHECK bool filter_board(Search *search, const Board *board, Tally *tally);

/* For a board on which those two would spend their time setting up. False if memory ran out. */
MUST_CHECK bool tally_small_board(Search *search, const Board *board, Tally *tally);
