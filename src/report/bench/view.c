#include "report/bench/view.h"

#include "text/show.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE_COLUMNS = 28, WORKLOAD_COLUMNS = 24, LONGEST_ADVICE = 180 };

bool view_open(View *view, const Study *study, Writer *out)
{
    *view = (View){study};
    bool ok = growth_of_study(&view->growth, study);
    FOR_EACH_TRIAL (trial, study) {
        ok = ok && labels_add(&view->workloads, trial->workload.name);
        FOR_EACH_ROW (row, trial) ok = ok && labels_add(&view->sides, row->side.name);
    }
    ok = ok && labels_shorten(&view->sides, SIDE_COLUMNS) &&
         labels_shorten(&view->workloads, WORKLOAD_COLUMNS);

    /* Every word of a generated workload's name is one of its sizes. */
    for (size_t i = 0; ok && i < study->trials.count; i++) {
        const Workload *workload = &study->trials.items[i].workload;
        Label *item = &view->workloads.items[labels_index(&view->workloads, workload->name)];
        if (!workload->family) continue;
        free(item->label);
        item->label = NULL;
    }
    if (!ok && !out->failure) out->failure = ENOMEM;
    return ok;
}

void view_close(View *view)
{
    labels_free(&view->sides);
    labels_free(&view->workloads);
    free(view->growth.items);
}

const char *row_outcome_label(const Row *row)
{
    static const char *const labels[] = {
        [ROW_TIMED] = "",
        [ROW_NOT_TIMED] = N_("not timed"),
        [ROW_TOO_SLOW] = N_("too slow"),
        [ROW_REFUSED_SIZE] = N_("refuses this size"),
        [ROW_NOT_BUILT] = N_("does not build"),
        [ROW_UNSAFE_ON_THREADS] = N_("unsafe on threads"),
    };
    return row->result.outcome == ROW_REJECTED ? verdict_label(row->result.verdict)
                                               : _(labels[row->result.outcome]);
}

void write_row_label(Writer *out, const View *view, const Row *row)
{
    if (row->threads > 1)
        write_format(out, _("%s, %u threads"), side_label(view, row), row->threads);
    else
        write_text(out, side_label(view, row));
}

void write_curve_setting(Writer *out, const Curve *curve)
{
    const Trial *trial = curve->trial;
    write_text(out, trial->workload.family);
    for (size_t i = 0; i < trial->axis_count; i++)
        if (i != curve->axis)
            write_format(out, ", %s %lld", trial->axes[i].name, (long long)trial->axes[i].value);
}

const Trial *group_end(const Study *study, const Trial *first)
{
    const Trial *end = first;
    while (end < study->trials.items + study->trials.count &&
           strcmp(trial_problem(end)->name, trial_problem(first)->name) == 0 &&
           strcmp(end->rows->side.name, first->rows->side.name) == 0)
        end++;
    return end;
}

const Row *timed_row(const Trial *trial, const Row *side, unsigned threads)
{
    const Row *row = trial_row_of(trial, &side->side, threads);
    return row && row_is_timed(row) ? row : NULL;
}

unsigned fewest_threads(const Trial *trial)
{
    unsigned fewest = 0;
    FOR_EACH_ROW (row, trial) {
        bool has_more = false;
        FOR_EACH_ROW (other, trial)
            has_more |= other->threads > row->threads && timed_row(trial, row, other->threads);
        if (row_is_timed(row) && has_more && (!fewest || row->threads < fewest))
            fewest = row->threads;
    }
    return fewest;
}

double thread_speed_up(const Trial *trial, const Row *row, const Row *base)
{
    return row_is_timed(trial->rows) ? base->result.ratio.value / row->result.ratio.value
                                     : base->result.median.seconds / row->result.median.seconds;
}

/* With the decimals that suit a ratio the size of `like`. */
static Shown show_like(double ratio, double like)
{
    if (like >= 99.95) return show_count((uint64_t)fmin(round(ratio), 1e18));
    int decimals = like >= 9.995 ? 1 : like >= 1.2 ? 2 : 3;
    while (decimals < 12 && like * pow(10, decimals) < 99.95) decimals++;
    Shown shown;
    snprintf(shown.text, sizeof shown.text, "%.*f", decimals, ratio);
    return shown;
}

Shown show_ratio(double ratio)
{
    return show_like(ratio, ratio);
}

Shown show_rate(double rate)
{
    double step = pow(10, floor(log10(rate)) - 2);
    return show_ratio(step * round(rate / step));
}

Phrase show_interval(Ratio ratio)
{
    if (!ratio_is_bounded(ratio)) return phrase(_("too few rounds"));
    return phrase(_("%s to %s"), show_like(ratio.low, ratio.value).text,
                  show_like(ratio.high, ratio.value).text);
}

Shown show_gap(double ratio)
{
    double gap = fmax(ratio, 1 / ratio), percent = 100 * (gap - 1);
    Shown shown;
    if (gap < 2)
        snprintf(shown.text, sizeof shown.text, "%.*f%%", percent < 9.95, percent);
    else
        snprintf(shown.text, sizeof shown.text, "%.30sx", show_ratio(gap).text);
    return shown;
}

Phrase show_spread(const Row *row)
{
    if (!row_has_spread(row)) return (Phrase){""};
    if (row->result.layout_spread <= 1) return phrase(_("none seen"));
    return phrase("%s", show_gap(row->result.layout_spread).text);
}

Phrase show_direction(double ratio)
{
    if (fabs(log(ratio)) < 0.0005) return phrase(_("level"));
    return phrase(ratio < 1 ? _("%s faster") : _("%s slower"), show_gap(ratio).text);
}

Shown show_figure(const Trial *trial, double figure)
{
    return trial->clock == BY_INSTRUCTIONS ? show_count((uint64_t)round(figure))
                                           : show_time(figure);
}

double figure_agreeing(double own, double reference, double ratio)
{
    bool is_close = fmin(fabs(log(ratio)), fabs(log(own / reference))) < log(2) ||
                    (ratio < 1) != (own < reference);
    return is_close ? reference * ratio : own;
}

double figure_beside(const Trial *trial, const Row *row)
{
    Ratio ratio = trial->schedule.pairing == PAIRING_TOGETHER_WARM ? row->result.alone_ratio
                                                                   : row->result.ratio;
    double own = row_median(trial, row);
    return row_has_ratio(trial, row)
               ? figure_agreeing(own, row_median(trial, trial->rows), ratio.value)
               : own;
}

Phrase verdict_phrase(Ratio ratio)
{
    switch (ratio_verdict(ratio)) {
    case RATIO_FASTER:
        return phrase(_("B is %s faster"), show_gap(ratio.value).text);
    case RATIO_SLOWER:
        return phrase(_("B is %s slower"), show_gap(ratio.value).text);
    case RATIO_SAME:
        return phrase(_("same"));
    default:
        return phrase(_("unclear"));
    }
}

void write_law(Writer *out, const Curve *curve)
{
    const Fit *fit = &curve->fit;
    const char *size = curve_size_name(curve);
    double rise =
        fit->law >= LAW_POWER ? fit_seconds(fit, fit->last) / fit_seconds(fit, fit->first) : 0;
    Phrase term = fit->law == LAW_POWER
                      ? phrase("%s^%.*f", size, fabs(fit->value) < 0.095 ? 2 : 1, fit->value)
                      : phrase("%s^%s", show_ratio(fit->value).text, size);
    if (fit->law == LAW_UNKNOWN)
        write_format(out, _("has too few values of %s for a law"), size);
    else if (fit->law == LAW_NEITHER)
        write_format(out, _("fits neither law in %s"), size);
    else if (fabs(log(rise)) < 0.1)
        write_format(out, _("hardly changes with %s"), size);
    else
        write_format(out, rise > 1 ? _("grows as %s") : _("falls as %s"), term.text);
}

double seconds_to_settle(const Study *study, const Trial *trial)
{
    double spent = fmax(study->result.elapsed, 0.25) / (double)study->trials.count;
    double seconds = ceil(spent * ratio_effort_to_settle(trial->rows[1].result.ratio));
    double step = seconds > 100 ? 60 : seconds > 10 ? 5 : 1;
    return seconds > LONGEST_ADVICE ? 0 : step * ceil(seconds / step);
}

/* A against itself meets the same noise as B against A, but has like layouts on both sides. */
unsigned layouts_to_settle(const Trial *trial)
{
    const Row *rows = trial->rows;
    unsigned layouts = MAX(rows[0].result.layouts, rows[1].result.layouts);
    Ratio ratio = rows[1].result.ratio, noise = rows[2].result.ratio;
    if (layouts < 2) return 0;
    if (layouts < DEFAULT_LAYOUTS) return DEFAULT_LAYOUTS;
    bool is_noise = row_is_timed(&rows[2])
                        ? log(ratio.high / ratio.low) <= 2 * log(noise.high / noise.low)
                        : trial->result.rounds < 4 * (size_t)layouts;
    bool is_placement = !is_noise && ratio_is_bounded(ratio) &&
                        fmax(rows[0].result.layout_spread, rows[1].result.layout_spread) > 1;
    if (!is_placement) return 0;
    return layouts < MAX_LAYOUTS ? MIN(2 * layouts, MAX_LAYOUTS) : MAX_LAYOUTS + 1;
}

Shown show_checksum(uint64_t checksum)
{
    Shown shown;
    snprintf(shown.text, sizeof shown.text, "%016" PRIx64, checksum);
    return shown;
}
