/* `fast` picks its way with a board, and reports the play. */
#include "lib/go/fast/fast.h"

static uint64_t count_stones(const Board *board)
{
    uint64_t stones = 0;
    for (uint32_t i = 0; i < board_words(board); i++) stones += count_bits(board->words[i].theirs);
    return stones;
}

/* The filter is weak until it knows good plays. */
static bool filter_may_pay(const Board *board)
{
    enum { FEWEST_POINTS = 10000, FEWEST_ROWS = 256 };
    return board->rows * board->cols >= FEWEST_POINTS || board->rows >= FEWEST_ROWS;
}

static bool solve(Search *search, const Case *input)
{
    Board board = board_of(input);
    Tally tally;
    bool is_small = go_is_small(input->shape);
    bool is_filtered = !is_small && filter_may_pay(&board) && filter_board(search, &board, &tally);
    if (!is_filtered && !(is_small ? tally_small_board : label_board)(search, &board, &tally))
        return false;

    /* The board has no two empty points, or the search was stopped before it met them. */
    Spot first[2];
    if (tally.pair[1] >= NOWHERE && board_first_empties(&board, first, 2) == 2)
        tally = tally_start(first);
    if (tally.pair[1] >= NOWHERE) {
        search_offer(search, 0, &(Play){0});
        return true;
    }
    Play play = board_play(&board, tally.pair);
    search_offer(search, tally.surrounded + tally.best, &play);
    if (!is_filtered) tally.work.cells = search->counts_cells ? count_stones(&board) : 0;
    search_count(search, tally.work);
    return true;
}

const GoFast SIMD_NAME(go_fast) = {solve};
