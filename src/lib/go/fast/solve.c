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
    Spot first[2] = {UINT32_MAX - 1, UINT32_MAX}; /* stand-ins, which come after all points */
    Tally tally = tally_start(first);
    bool is_small = go_is_small(input->shape);
    bool is_filtered = !is_small && filter_may_pay(&board) && filter_board(search, &board, &tally);
    if (!is_filtered && !(is_small ? tally_small_board : label_board)(search, &board, &tally))
        return false;

    /* Seeking the first empty points may mean reading the whole board, so it waits until here. */
    if (!tally.top[1].stones && tally.top[0].stones >= tally.best) {
        if (board_first_empties(&board, first, 2) < 2) {
            search_offer(search, 0, &(Play){0});
            return true;
        }
        for (int i = 0; i < 2; i++) tally_take(&tally, (Take){0, first[i]});
    }
    Play play = board_play(&board, tally.pair);
    search_offer(search, tally.surrounded + tally.best, &play);
    if (!is_filtered) tally.work.cells = search->counts_cells ? count_stones(&board) : 0;
    search_count(search, tally.work);
    return true;
}

const GoFast SIMD_NAME(go_fast) = {solve};
