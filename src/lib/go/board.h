/* A Go board as bit rows, the form in which a Case holds it.
 *
 * A row is `stride` words of 64 points, column 0 in the lowest bit. Each row ends with at least one
 * spare bit, and a spare row lies above and below. Spare bits look like our stones, so nothing
 * needs a test for the edge: the board is one long string of bits, in which a point's neighbours
 * are 1 bit and `stride` words away. */
#pragma once

#include "lib/puzzle/puzzle.h"

enum { EMPTY, OURS, THEIRS };
enum { MAX_SIDE = 32768, WORD_BITS = 64 };

typedef struct {
    uint64_t theirs, empty;
} Word;

/* A bit's number in the string. Spots sort as points do, and 0 is spare, so it can mean "none". */
typedef uint32_t Spot;

typedef struct {
    const Word *words;
    uint32_t rows, cols, stride;
} Board;

static inline uint32_t board_stride(uint32_t cols)
{
    return cols / WORD_BITS + 1;
}

static inline Board board_of(const Case *input)
{
    Shape shape = input->shape;
    return (Board){(const Word *)input->words, shape.rows, shape.cols, board_stride(shape.cols)};
}

/* The index of a row's first word. */
static inline uint32_t board_row(const Board *board, uint32_t row)
{
    return (row + 1) * board->stride;
}

/* With the spare rows. */
static inline uint32_t board_words(const Board *board)
{
    return board_row(board, board->rows + 1);
}

static inline uint64_t spot_bit(Spot spot)
{
    return UINT64_C(1) << spot % WORD_BITS;
}

static inline Spot lowest_spot(uint32_t index, uint64_t bits)
{
    return index * WORD_BITS + (Spot)__builtin_ctzll(bits);
}

/* Without the instruction, gcc would call a function. */
static inline unsigned count_bits(uint64_t bits)
{
#if defined __x86_64__ && !defined __POPCNT__
    bits -= bits >> 1 & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
    return (unsigned)(((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
#else
    return (unsigned)__builtin_popcountll(bits);
#endif
}

/* Spreads `seeds` to the high end of their runs in `runs`, as a carry ripples through a sum.
 *
 *     runs          0 1 1 1 1 0 1 1
 *     seeds         0 0 0 1 0 0 0 0
 *     runs + seeds  1 0 0 0 1 0 1 1
 *     result        0 1 1 1 0 0 0 0   the bits of `runs` that the sum cleared */
static inline uint64_t spread_up(uint64_t seeds, uint64_t runs)
{
    return (runs & ~(runs + seeds)) | seeds;
}

/* Downwards no carry helps, so the reach doubles. A bit of `joined` hangs on the one below. */
static inline uint64_t spread_down(uint64_t seeds, uint64_t joined)
{
    for (int reach = 1; reach < WORD_BITS; reach *= 2) {
        seeds |= (seeds & joined) >> reach;
        joined &= joined << reach;
    }
    return seeds;
}

/* Returns how many there were, up to `wanted`. */
unsigned board_first_empties(const Board *board, Spot *first, unsigned wanted);

Play board_play(const Board *board, const Spot stones[2]);

void board_unpack_row(const Case *input, uint32_t row, uint8_t *cells);
