/* What the reports of a study share: its labels and fitted laws, short phrases, tables and charts.
 */
#pragma once

#include "bench/growth.h"
#include "lib/base/memory.h"
#include "lib/base/message.h"
#include "lib/base/units.h"
#include "report/labels.h"
#include "report/page.h"
#include "report/phrase.h"

typedef struct {
    const Study *study;
    Labels sides, workloads;
    Growth growth;
} View;

/* When memory runs out it is false, and the failure sticks to `out`. Close it even then. */
MUST_CHECK bool view_open(View *view, const Study *study, Writer *out);
void view_close(View *view);

static inline const char *side_label(const View *view, const Row *row)
{
    return label_of(&view->sides, row->side.name);
}

/* From 0, by the order in which the study first meets the side. */
static inline size_t side_number(const View *view, const Row *row)
{
    return labels_index(&view->sides, row->side.name);
}

static inline const char *workload_label(const View *view, const Trial *trial)
{
    return label_of(&view->workloads, trial->workload.name);
}

/* A or B, in a comparison. */
static inline char row_letter(const Trial *trial, const Row *row)
{
    return row == &trial->rows[1] ? 'B' : 'A';
}

/* Why a row was not timed: "does not build". */
const char *row_outcome_label(const Row *row);

/* "dfs", or "dfs, 2 threads". */
void write_row_label(Writer *out, const View *view, const Row *row);

/* What stays the same along a curve: "low", or "low, shots 3". */
void write_curve_setting(Writer *out, const Curve *curve);

/* The trial after the last one, from `first` on, that has its problem and its reference. */
const Trial *group_end(const Study *study, const Trial *first);

/* The row of the trial with the same side on this many threads, if it was timed; else NULL. */
const Row *timed_row(const Trial *trial, const Row *side, unsigned threads);

/* The fewest threads of a side that was timed on several counts; 0 if none was. */
unsigned fewest_threads(const Trial *trial);

/* How many times as fast the row is as its side on `base`, by their paired ratios if it can. */
double thread_speed_up(const Trial *trial, const Row *row, const Row *base);

/* 0.987, 12.3 or 1,234. */
Shown show_ratio(double ratio);
Phrase show_interval(Ratio ratio);

/* To three figures: 1,430,000. */
Shown show_rate(double rate);

/* How much longer the slower side takes, so that swapping sides keeps it: "25%" or "3.10x". */
Shown show_gap(double ratio);

/* The spread of a row's layouts, as a gap; empty where that is unknown. */
Phrase show_spread(const Row *row);

/* "9.0% faster" or "3.10x slower", of a ratio of times; "level" where it rounds to none. */
Phrase show_direction(double ratio);

/* A time, or on that clock a count of instructions. */
Shown show_figure(const Trial *trial, double figure);

/* The time or count to show beside a ratio. Medians that are close can order two sides otherwise
 * than their paired rounds do, so it is then the reference's times the ratio. */
double figure_agreeing(double own, double reference, double ratio);
double figure_beside(const Trial *trial, const Row *row);

/* "B is 25% slower" */
Phrase verdict_phrase(Ratio ratio);

/* "grows as side^2.0" or "grows as 12.1^shots"; or why there is no law. */
void write_law(Writer *out, const Curve *curve);

/* A round figure for the --time that should settle an unclear comparison of this workload alone;
 * 0 if that is longer than anyone would wait. */
double seconds_to_settle(const Study *study, const Trial *trial);

/* Where it is placement that leaves a comparison unclear, which no more rounds can mend, the
 * --layouts to try: more than MAX_LAYOUTS if none would do. Else 0. */
unsigned layouts_to_settle(const Trial *trial);

Shown show_checksum(uint64_t checksum);

#define say(out, ...) (write_format(out, __VA_ARGS__), write_char(out, '\0'))

/* Of a comparison: which side is faster, and what would settle the rest. */
void write_verdict(Writer *out, const View *view);

/* What the study showed, in a few sentences with a NUL after each: the weightiest first, and always
 * at least one. */
void write_conclusions(Writer *out, const View *view);

/* Whether any side was timed at enough sizes for a law. */
bool has_growth(const View *view);

/* The times and ratios. */
void table_of_times(Page *page, const View *view);

/* The laws, the work, the counters, the programs' runs and the sides' full names, as far as the
 * study has any. */
void tables_of_details(Page *page, const View *view);

/* Each chart is SVG elements: none where the study has nothing of the kind to show. */

/* Every ratio with its interval. */
void chart_ratios(Writer *out, const View *view, bool own_file);

/* Every round's ratio. */
void chart_samples(Writer *out, const View *view);

/* The time of every layout, for the rows that have several. */
void chart_layouts(Writer *out, const View *view);

/* A chart for each workload in which a side was timed on several thread counts. */
void chart_thread_scaling(Writer *out, const View *view);

/* A chart for each set of curves. */
void chart_growth(Writer *out, const View *view);
