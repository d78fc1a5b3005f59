/* The sieve and the window rule out nearly all of each band of rows, and what is left is examined.
 * That depends on few plays coming near the best, so the filter keeps an account, and gives up when
 * it has spent more than labelling the same rows would. It also gives up at a large group. */
#include "lib/go/fast/band.h"
#include "lib/go/fast/examine.h"
#include "lib/go/fast/fast.h"

#include <string.h>

enum { BANDS_PER_POLL = 4, FIRST_STEP_WORDS = 64 };
enum { SKIM_NEED = 13 }; /* the least for which the sieve suspects deep stones alone */

/* The account, in about the time that a flood takes for one stone. A worker starts with credit,
 * since the filter is weak until good plays are known, and with more for the rows of ties. */
enum { EARNED_BY_ROW = 30, EARNED_BY_WORD = 12, SUSPECT_COST = 4 };
enum { FIRST_CREDIT = 40000, FIRST_CREDIT_BY_WORD = 20, TIE_CREDIT_BY_WORD = 4 };

/* What a worker has gone by in passing over plays, to be checked against the final tally. */
typedef struct {
    uint32_t needs[2];   /* the greatest, without ties and with them */
    uint32_t untied_row; /* the first that was filtered without */
    uint32_t best;       /* the ties are with this */
} Premises;

typedef struct {
    _Alignas(CACHE_LINE) Examiner examiner;
    uint64_t *room;    /* for a band's planes */
    Premises premises; /* in this pass */
    bool is_ready;
} Worker;

typedef struct {
    Search *search;
    const Board *board;
    Worker *workers;
    atomic_bool has_given_up;
    pthread_mutex_t lock; /* over the tally */
    Tally tally, start;
} Filter;

/* A regular board may hold millions of equally good plays, so a tie matters only if the play is
 * wanted and it comes earlier. If a group joins its points, all that it captures is near the first.
 * If none does, its second point is before the best play's, or has more than half of the stones and
 * is found anyway, or else its first point has the largest take. */
static bool ties_matter(const Filter *filter, const Tally *tally, uint32_t row)
{
    Take top = tally->top[0];
    return filter->search->wants_play &&
           (row <= tally->pair[1] / WORD_BITS / filter->board->stride + tally->best ||
            (2 * top.stones >= tally->best && top.point < tally->pair[0]));
}

/* Of a pair that reaches the target, one point weighs at least half of it. If a group joins the
 * two, that point leads to the other. If none does, the other has to be found too, and its take is
 * at least the target less the largest take. */
static Limits limits_of(const Tally *tally, bool with_ties)
{
    uint32_t target = tally->best + !with_ties;
    return (Limits){target, MAX(MIN((target + 1) / 2, target - tally->top[0].stones), 1)};
}

/* Rows that sought to beat a lesser play have missed no tie with this one. */
static Premises *premises_for(Worker *worker, const Tally *tally)
{
    Premises *it = &worker->premises;
    if (tally->best > it->best)
        *it = (Premises){{0, MAX(it->needs[0], it->needs[1])}, UINT32_MAX, tally->best};
    return it;
}

static Limits limits_from(const Filter *filter, Worker *worker, uint32_t row)
{
    bool with_ties = ties_matter(filter, &worker->examiner.tally, row);
    Limits limits = limits_of(&worker->examiner.tally, with_ties);
    Premises *premises = premises_for(worker, &worker->examiner.tally);
    premises->needs[with_ties] = MAX(premises->needs[with_ties], limits.need);
    if (!with_ties) premises->untied_row = MIN(premises->untied_row, row);
    return limits;
}

/* A worker tallies by itself, and now and then trades its best plays for everyone's. */
static void catch_up(Filter *filter, Examiner *examiner)
{
    pthread_mutex_lock(&filter->lock);
    tally_add(&filter->tally, &examiner->tally);
    examiner->tally = filter->tally;
    pthread_mutex_unlock(&filter->lock);
    examiner->tally.work = (Work){0};
    examiner->tally.surrounded = 0;
}

/* The rows fit one band. A `least_need` above 1 makes this a mere skim. */
static void filter_rows(Filter *filter, Worker *worker, uint32_t first, uint32_t rows,
                        uint32_t least_need)
{
    if (filter->has_given_up) return;
    Examiner *examiner = &worker->examiner;
    Limits limits = limits_from(filter, worker, first);
    Suspects suspects =
        band_find_suspects(filter->board, first, rows, MAX(limits.need, least_need), worker->room);
    if (least_need == 1)
        examiner->credit +=
            (int64_t)rows * (EARNED_BY_ROW + EARNED_BY_WORD * filter->board->stride);

    while (suspects.next < suspects.end && !filter->has_given_up) {
        Spot survivors[MAX_SURVIVORS];
        unsigned count = band_next_survivors(&suspects, limits, survivors);
        examiner->credit -= SUSPECT_COST * suspects.taken;
        for (unsigned i = 0; i < count && examiner->credit >= 0; i++)
            examine(examiner, survivors[i]);
        if (count) limits = limits_from(filter, worker, first);
        if (examiner->credit < 0) filter->has_given_up = true;
    }
}

/* A worker skims the top of its first band for the larger groups, and then goes through it in
 * growing steps, so that the need has risen before it meets many suspects. */
static void filter_band(void *context, size_t index, unsigned number)
{
    Filter *filter = context;
    const Board *board = filter->board;
    Worker *worker = &filter->workers[number];
    Examiner *examiner = &worker->examiner;
    if (filter->has_given_up ||
        (index % BANDS_PER_POLL == BANDS_PER_POLL - 1 && search_poll(filter->search)))
        return;
    uint32_t first = (uint32_t)index * band_rows(board);
    uint32_t rows = MIN(band_rows(board), board->rows - first), step = rows;
    if (!worker->is_ready) {
        memset(examiner->marks, 0, sizeof examiner->marks);
        examiner->board = *board;
        examiner->tally = filter->start;
        worker->is_ready = true;
        step = FIRST_STEP_WORDS / board->stride + 1;
        filter_rows(filter, worker, first, MIN(4 * step, rows), SKIM_NEED);
        examiner->tally.surrounded = 0;
    }
    catch_up(filter, examiner);
    for (uint32_t done = 0; done < rows; done += step, step = done)
        filter_rows(filter, worker, first + done, MIN(step, rows - done), 1);
}

/* False if it must be done again: a large take that turns up late lowers the need, and may have its
 * partner among the points that were passed over. The first pass finds every take above half of the
 * best, so this ends soon. */
static bool filter_once(Filter *filter)
{
    const Board *board = filter->board;
    const Tally *tally = &filter->tally;
    Worker *end = filter->workers + filter->search->workers;
    filter->tally.surrounded = 0;
    for (Worker *it = filter->workers; it < end; it++)
        it->premises = (Premises){.untied_row = UINT32_MAX};
    search_branches(filter->search, (board->rows - 1) / band_rows(board) + 1, filter_band, filter);
    for (Worker *it = filter->workers; it < end; it++)
        if (it->is_ready) catch_up(filter, &it->examiner);
    for (Worker *it = filter->workers; it < end; it++) {
        const Premises *premises = premises_for(it, tally);
        if (premises->needs[false] > limits_of(tally, false).need ||
            premises->needs[true] > limits_of(tally, filter->search->wants_play).need ||
            (premises->untied_row < board->rows &&
             ties_matter(filter, tally, premises->untied_row)))
            return false;
    }
    return true;
}

bool filter_board(Search *search, const Board *board, Tally *tally)
{
    size_t count = search->workers, room = band_room_words(board);
    Worker *workers = search_scratch(search, count * (sizeof(Worker) + room * sizeof(uint64_t)));
    int64_t words = board_words(board);
    for (size_t i = 0; workers && i < count; i++) {
        workers[i].room = (uint64_t *)(workers + count) + i * room;
        workers[i].examiner.credit = MIN(FIRST_CREDIT, FIRST_CREDIT_BY_WORD * words) +
                                     search->wants_play * TIE_CREDIT_BY_WORD * words;
        workers[i].is_ready = false;
    }
    Filter filter = {search, board, workers, !workers, PTHREAD_MUTEX_INITIALIZER, *tally, *tally};
    while (!filter.has_given_up && !search_stopped(search) && !filter_once(&filter)) continue;
    if (!filter.has_given_up) *tally = filter.tally;
    pthread_mutex_destroy(&filter.lock);
    return !filter.has_given_up;
}
