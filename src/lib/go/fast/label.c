/* Labels the board in sections of rows, each on one worker, and joins them at their seams. */
#include "lib/base/platform.h"
#include "lib/go/fast/fast.h"
#include "lib/go/fast/strips.h"

#include <stdlib.h>
#include <string.h>

/* Some rows, and what they leave for joining them to the others. */
typedef struct {
    _Alignas(CACHE_LINE) Groups groups;
    uint32_t first, end;
    Search *search;
    uint64_t *room; /* for a band */
    Tally tally;
    Column *columns;
    VECTOR(uint32_t) labels; /* at the seam above and then at that below; see list_seam */
    size_t above;            /* so many are the former */
    bool lacks_memory;
} Section;

/* Lists a label for each run of columns in which both this row and the one above have a stone. The
 * sections on either side list the same runs, so their lists pair up. */
static bool list_seam(Section *section, uint32_t row)
{
    const Board *board = section->groups.board;
    if (!vector_reserve(section->labels, board->cols / 2 + board->stride)) return false;
    const Word *below = board->words + board_row(board, row), *above = below - board->stride;
    for (size_t i = 0; i < board->stride; i++) {
        Column *column = &section->columns[i];
        uint64_t both = above[i].theirs & below[i].theirs;
        for (both &= ~(both << 1); both; both &= both - 1)
            section->labels.items[section->labels.count++] =
                column_labels(column)[piece_at(column->starts, both)];
    }
    return true;
}

/* The first point that a stone from this row on can touch. */
static Spot reach_from(const Board *board, uint32_t row)
{
    return row < board->rows ? board_row(board, row - 1) * WORD_BITS : UINT32_MAX;
}

/* Settles the section's rows before `end`, with its labels as the frontier. */
static bool settle(Section *section, uint32_t end)
{
    const Board *board = section->groups.board;
    Spot before = section->first ? board_row(board, section->first + 1) * WORD_BITS : 0;
    Frontier frontier = {section->labels.items, section->labels.count, before,
                         reach_from(board, end)};
    return groups_settle(&section->groups, frontier, &section->tally);
}

/* The same in the middle of a section, where every piece of the last strip stays open. */
static bool settle_and_go_on(Section *section, uint32_t end)
{
    const Board *board = section->groups.board;
    if (!vector_reserve(section->labels, board->cols)) return false;
    Column *columns = section->columns;
    uint32_t *labels = section->labels.items;
    for (Column *column = columns; column < columns + board->stride; column++) {
        size_t count = count_bits(column->starts);
        memcpy(labels + section->labels.count, column_labels(column), count * sizeof *labels);
        section->labels.count += count;
    }
    if (!settle(section, end)) return false;
    labels += section->labels.count = section->above;
    for (Column *column = columns; column < columns + board->stride; column++) {
        size_t count = count_bits(column->starts);
        memcpy(column_labels(column), labels, count * sizeof *labels);
        labels += count;
    }
    return true;
}

static bool label_rows(Section *section)
{
    /* Settling costs in proportion to what it must keep, so that must be the smaller part. */
    enum { FEWEST_TO_SETTLE = 2048, SETTLED_FOR_EACH_KEPT = 6, BANDS_PER_POLL = 4 };
    Groups *groups = &section->groups;
    const Board *board = groups->board;
    size_t most_labels = FEWEST_TO_SETTLE + board->cols;

    for (uint32_t row = section->first, bands = 1; row < section->end; bands++) {
        if (bands % BANDS_PER_POLL == 0 && search_poll(section->search)) return true;
        uint32_t rows = MIN(band_rows(board), section->end - row);
        Band band = band_load(board, row, rows, 1, section->room);
        Contacts contacts = band_find_contacts(&band);
        section->tally.surrounded += contacts.surrounded;

        for (size_t i = 0; i < rows; i += 2, row += 2) {
            if (groups->parts.count > most_labels) {
                if (!settle_and_go_on(section, row)) return false;
                size_t kept = groups->parts.count + groups->waiting.count;
                most_labels = FEWEST_TO_SETTLE + SETTLED_FOR_EACH_KEPT * kept;
            }
            if (!label_strip(groups, section->columns, &band, contacts, i * board->stride) ||
                (row == section->first && !list_seam(section, row)))
                return false;
            section->above = section->labels.count;
        }
    }
    for (size_t i = 0; i < board->stride; i++)
        column_count_repeats(&section->columns[i], groups->parts.items);
    return list_seam(section, section->end) && settle(section, section->end);
}

static bool append_parts(Parts *all, const Parts *more)
{
    if (!more->count) return true;
    if (!vector_reserve(*all, more->count)) return false;
    memcpy(all->items + all->count, more->items, more->count * sizeof(Part));
    all->count += more->count;
    return true;
}

static void label_section(void *sections, size_t index, unsigned worker)
{
    (void)worker;
    Section *section = (Section *)sections + index;
    if (index && search_poll(section->search)) return;
    size_t stride = section->groups.board->stride;
    /* Not by calloc: a page that is read before it is written interrupts every other thread. */
    memset(section->groups.first_points + section->first * stride, 0,
           (section->end - section->first + 2) * stride * sizeof(uint32_t));
    section->columns = allocate(stride, sizeof(Column));
    section->lacks_memory = !section->columns || !label_rows(section);
}

/* Adds a section's groups to those of all above it, links them at the seam, and settles them. */
static bool join_section(Groups *groups, Section *section, Tally *tally)
{
    const uint32_t *above = section[-1].labels.items + section[-1].above;
    uint32_t offset = (uint32_t)groups->parts.count, *labels = section->labels.items;
    FOR_EACH (label, section->labels) *label += offset;
    FOR_EACH (part, section->groups.parts) part->parent += offset;
    for (size_t i = 0; i < section->above; i++)
        if (!vector_push(groups->links, (Link){{above[i], labels[i]}})) return false;
    Frontier below = {labels + section->above, section->labels.count - section->above, 0,
                      reach_from(groups->board, section->end)};
    return append_parts(&groups->parts, &section->groups.parts) &&
           append_parts(&groups->waiting, &section->groups.waiting) && groups_unite(groups) &&
           groups_settle(groups, below, tally);
}

/* A seam costs as much as dozens of strips, mostly in fresh memory, so a worker gets one section.
 * The sections' indexes of words lie two rows apart, for the liberties above and below them. */
bool label_board(Search *search, const Board *board, Tally *tally)
{
    enum { FEWEST_ROWS = 128 };
    uint32_t rows = MAX(FEWEST_ROWS, (board->rows / search->workers + 2) / 2 * 2);
    size_t count = (board->rows - 1) / rows + 1, stride = board->stride;
    size_t room = band_room_words(board), words = (board->rows + 2 * count) * stride;
    Section *all = search_scratch(search, count * (sizeof *all + room * sizeof(uint64_t)));
    uint32_t *indexes = all ? platform_allocate(words * sizeof *indexes) : NULL;
    if (!indexes) return false;
    for (uint32_t i = 0, first = 0; i < count; i++, first += rows)
        all[i] = (Section){{board, indexes + 2 * i * stride},    first,
                           MIN(first + rows, board->rows),       search,
                           (uint64_t *)(all + count) + i * room, *tally};
    search_branches(search, count, label_section, all);

    bool ok = !all->lacks_memory;
    *tally = all->tally;
    for (Section *next = all + 1; ok && next < all + count; next++) {
        tally_add(tally, &next->tally);
        ok = !next->lacks_memory &&
             (search_stopped(search) || join_section(&all->groups, next, tally));
    }
    for (Section *section = all; section < all + count; section++) {
        free(section->columns);
        vector_free(section->labels);
        groups_free(&section->groups);
    }
    platform_free(indexes);
    return ok;
}
