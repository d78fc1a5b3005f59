#include "lib/go/fast/groups.h"

#include <string.h>

/* Two steps nearly always suffice, and taking them regardless spares a mispredicted branch. */
static inline uint32_t root_of(Part *parts, uint32_t label)
{
    label = parts[label].parent = parts[parts[label].parent].parent;
    while (parts[label].parent != label)
        label = parts[label].parent = parts[parts[label].parent].parent;
    return label;
}

bool groups_prepare(Groups *groups, size_t parts, size_t links)
{
    if (!vector_reserve(groups->parts, parts) || !vector_reserve(groups->links, links))
        return false;
    typedef uint32_t Fields __attribute__((vector_size(sizeof(Part))));
    size_t label = MAX(groups->blank_end, groups->parts.count), end = groups->parts.count + parts;
    Fields blank = {0, NO_LIBERTY, 0, (uint32_t)label};
    for (Part *all = groups->parts.items; label < end; label++, blank += (Fields){0, 0, 0, 1})
        memcpy(all + label, &blank, sizeof blank);
    groups->blank_end = label;
    return true;
}

bool groups_unite(Groups *groups)
{
    if (!vector_reserve(groups->joined, groups->links.count + 1)) return false;
    Part *parts = groups->parts.items;
    uint32_t *joined = groups->joined.items + groups->joined.count;
    FOR_EACH (link, groups->links) {
        uint32_t a = root_of(parts, link->labels[0]), b = root_of(parts, link->labels[1]);
        *joined = MAX(a, b);
        parts[*joined].parent = MIN(a, b);
        joined += a != b;
    }
    groups->joined.count = (size_t)(joined - groups->joined.items);
    groups->links.count = 0;
    return true;
}

/* A part that has been moved is left SAFE, so that nothing counts it again. */
static void move_parts_to_roots(Groups *groups)
{
    Part *parts = groups->parts.items;
    FOR_EACH (label, groups->joined) {
        Part *part = &parts[*label], *root = &parts[root_of(parts, *label)];
        root->stones += part->stones;
        if (part->first != NO_LIBERTY) {
            part_add_liberty(root, part->first);
            part_add_liberty(root, part->last);
        }
        part->first = SAFE;
    }
    groups->joined.count = 0;
}

/* Moves their groups to `open`. Each leaves its new label behind in place of its stones. */
static void move_open_groups(Groups *groups, Frontier frontier)
{
    const Spot moved = UINT32_MAX;
    Part *parts = groups->parts.items, *open = groups->open.items;
    uint32_t count = 0;
    for (size_t i = 0; i < frontier.count; i++) {
        Part *root = &parts[root_of(parts, frontier.labels[i])];
        bool is_new = root->last != moved;
        open[count] = (Part){root->stones, root->first, root->last, count};
        frontier.labels[i] = root->stones = is_new ? count : root->stones;
        root->first = SAFE;
        root->last = moved;
        count += is_new;
    }
    groups->open.count = count;
}

static inline bool has_one_or_two_liberties(const Part *part)
{
    return part->first - 1 < part->last;
}

/* Points need no hashing. Each word that holds a liberty is given a place for all its empty points,
 * in the order in which groups come, which is about that of the board. */
static inline void add_word(Groups *groups, Spot spot)
{
    uint32_t word = spot / WORD_BITS, *first = &groups->first_points[word];
    if (*first) return;
    *first = (uint32_t)groups->points.count;
    groups->points.count += count_bits(groups->board->words[word].empty);
    groups->words.items[groups->words.count++] = word;
}

static inline Point *point_at(const Groups *groups, Spot spot)
{
    size_t word = spot / WORD_BITS;
    uint64_t earlier = groups->board->words[word].empty & (spot_bit(spot) - 1);
    return groups->points.items + groups->first_points[word] + count_bits(earlier);
}

/* Lets those that can be captured wait with the others. */
static void take_whole_groups(Groups *groups, Tally *tally)
{
    Part *end = groups->waiting.items + groups->waiting.count;
    uint32_t surrounded = 0;
    FOR_EACH (part, groups->parts) {
        surrounded += part->stones & -(part->first == NO_LIBERTY);
        *end = *part;
        end += has_one_or_two_liberties(part);
    }
    tally->surrounded += surrounded;
    groups->waiting.count = (size_t)(end - groups->waiting.items);
}

static bool make_points(Groups *groups)
{
    groups->points.count = 1;
    FOR_EACH (group, groups->waiting) add_word(groups, group->first), add_word(groups, group->last);
    FOR_EACH (group, groups->parts)
        if (has_one_or_two_liberties(group))
            add_word(groups, group->first), add_word(groups, group->last);
    size_t count = groups->points.count;
    groups->points.count = 0;
    if (!vector_reserve(groups->points, count)) return false;
    memset(groups->points.items, 0, count * sizeof(Point));
    return true;
}

/* Adds the groups with one liberty to the takes, and lists those with two as waiting. There
 * `parent` chains the ones that have the same first liberty, and ones with the same two are added
 * up. */
NEVER_INLINE void enter_groups(Groups *groups)
{
    Part *pairs = groups->waiting.items;
    Spot *taker = groups->takers.items;
    uint32_t listed = 0;
    for (const Part *group = pairs, *end = pairs + groups->waiting.count; group < end; group++) {
        Point *point = point_at(groups, group->first);
        if (group->first == group->last) {
            *taker = group->first;
            taker += !point->take;
            point->take += group->stones;
            continue;
        }
        uint32_t twin = point->pair;
        while (twin && pairs[twin - 1].last != group->last) twin = pairs[twin - 1].parent;
        if (twin) {
            pairs[twin - 1].stones += group->stones;
        } else {
            pairs[listed] = *group;
            pairs[listed].parent = point->pair;
            point->pair = ++listed;
        }
    }
    groups->waiting.count = listed;
    groups->takers.count = (size_t)(taker - groups->takers.items);
}

/* A point is *open* if a group that is not yet whole may be captured there. Plays at an open point
 * will be tallied again, so the groups that touch it go on waiting, and so do the takes of the
 * points that they pair it with. Tallying a play twice, or too low at first, does no harm. */
NEVER_INLINE void tally_plays(Groups *groups, Frontier frontier, Tally *tally)
{
    Parts *waiting = &groups->waiting;
    Part *kept = waiting->items;
    uint64_t captured = 0;
    for (const Part *pair = kept, *end = pair + waiting->count; pair < end; pair++) {
        Point *last = point_at(groups, pair->last), *first = point_at(groups, pair->first);
        uint32_t stones = pair->stones + first->take + last->take;
        captured += stones;
        tally_keep_best(tally, pair->first, pair->last, stones);
        if (first->is_open || last->is_open || pair->first < frontier.before ||
            pair->last >= frontier.from) {
            first->has_open_partner = last->has_open_partner = true;
            *kept++ = *pair;
        }
    }
    work_add(&tally->work, (Work){waiting->count, captured});

    FOR_EACH (spot, groups->takers) {
        const Point *point = point_at(groups, *spot);
        tally_take(tally, (Take){point->take, *spot});
        if (point->is_open || point->has_open_partner || *spot < frontier.before ||
            *spot >= frontier.from)
            *kept++ = (Part){point->take, *spot, *spot};
    }
    waiting->count = (size_t)(kept - waiting->items);
}

static bool make_room(Groups *groups, size_t open)
{
    size_t most = groups->waiting.count + groups->parts.count + 1;
    return vector_reserve(groups->open, open + 1) &&
           vector_reserve(groups->waiting, groups->parts.count + 1) &&
           vector_reserve(groups->words, 2 * most) && vector_reserve(groups->takers, most);
}

bool groups_settle(Groups *groups, Frontier frontier, Tally *tally)
{
    Parts *parts = &groups->parts;
    if (!make_room(groups, frontier.count)) return false;
    move_parts_to_roots(groups);
    move_open_groups(groups, frontier);

    take_whole_groups(groups, tally);
    parts->count = groups->blank_end = 0;
    FOR_EACH (group, groups->open) parts->items[parts->count++] = *group;

    if (!make_points(groups)) return false;
    enter_groups(groups);
    FOR_EACH (group, *parts)
        if (has_one_or_two_liberties(group))
            point_at(groups, group->first)->is_open = point_at(groups, group->last)->is_open = true;
    tally_plays(groups, frontier, tally);

    FOR_EACH (word, groups->words) groups->first_points[*word] = 0;
    groups->open.count = groups->words.count = groups->takers.count = 0;
    return true;
}

void groups_free(Groups *groups)
{
    vector_free(groups->parts);
    vector_free(groups->links);
    vector_free(groups->joined);
    vector_free(groups->waiting);
    vector_free(groups->open);
    vector_free(groups->points);
    vector_free(groups->words);
    vector_free(groups->takers);
}
