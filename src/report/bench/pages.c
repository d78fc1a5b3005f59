/* The forms for people: what goes on a page, and in which order. */
#include "report/bench/report.h"

#include "build_info.h"
#include "report/bench/view.h"

#include <string.h>

static const char *method_of(const Study *study)
{
    size_t together = 0, by_wall = 0, timed = 0;
    FOR_EACH_TRIAL (trial, study) {
        if (!trial->result.rounds) continue;
        timed++;
        together += trial_runs_together(trial);
        by_wall += trial->clock == BY_WALL;
    }
    if (study->plan.clock == BY_INSTRUCTIONS)
        return _("Counted by Valgrind, which sees no cache miss, missed branch or system call");
    if (by_wall)
        return by_wall < timed ? _("Each workload is on the clock of its baseline")
                               : _("Wall-clock time, with the sides in turn");
    if (!together) return _("CPU time, with the sides in turn");
    return together < timed
               ? _("CPU time, with the sides at once on one CPU where that suits them")
               : _("CPU time: ratios from runs at once on one CPU, and times from runs alone");
}

static void show_origin(Page *page, const Study *study)
{
    size_t fewest = SIZE_MAX, most = 0;
    bool has_failure = false;
    FOR_EACH_TRIAL (trial, study) {
        if (trial->result.rounds) fewest = MIN(fewest, trial->result.rounds);
        most = MAX(most, trial->result.rounds);
        FOR_EACH_ROW (row, trial) has_failure |= row_has_failed(row);
    }
    page_line(page, n_("%s, %u usable CPU, %s", "%s, %u usable CPUs, %s", study->host.cpus),
              study->host.cpu, study->host.cpus, isa_name(study->plan.isa));
    page_line(page, _("brickstone %s, %s %s, seed %llu"), BRICKSTONE_VERSION, BRICKSTONE_COMPILER,
              BRICKSTONE_FLAGS, (unsigned long long)study->plan.seed);
    Phrase rounds = fewest < most ? phrase(_("%zu to %zu"), fewest, most) : phrase("%zu", most);
    if (most)
        page_line(page,
                  has_failure
                      ? n_("The timed rows' answers agree (checksum %s); %s paired round in %s",
                           "The timed rows' answers agree (checksum %s); %s paired rounds in %s",
                           most)
                      : n_("All answers agree (checksum %s); %s paired round in %s",
                           "All answers agree (checksum %s); %s paired rounds in %s", most),
                  show_checksum(study_checksum(study)).text, rounds.text,
                  show_time(study->result.elapsed).text);
    if (most) page_line(page, "%s", method_of(study));
    if (study->result.interrupted) page_line(page, _("The run was interrupted."));
    page_command(page, study->plan.command);
}

/* From sentence number `first` on. */
static void show_sentences(Page *page, const Writer *sentences, size_t first)
{
    for (size_t at = 0, i = 0; !sentences->failure && at < sentences->length; i++) {
        if (i >= first) page_line(page, "%s", sentences->data + at);
        at += strlen(sentences->data + at) + 1;
    }
}

/* A comparison ends with the sentence that its page begins with. */
void report_page(Page *page, const Study *study)
{
    View view;
    Writer sentences = {0};
    if (view_open(&view, study, page->out)) {
        table_of_times(page, &view);
        tables_of_details(page, &view);
        show_origin(page, study);
        write_conclusions(&sentences, &view);
        page_gap(page);
        if (!study->plan.is_comparison) page_heading(page, _("In short"));
        show_sentences(page, &sentences, study->plan.is_comparison);
        if (study->plan.is_comparison) page_line(page, "%s", writer_text(&sentences));
    }
    writer_release(&sentences, page->out);
    view_close(&view);
}

static bool has_same_reason_before(const Study *study, const Row *wanted)
{
    FOR_EACH_TRIAL (trial, study)
        FOR_EACH_ROW (row, trial)
            if (row->result.reason && strcmp(row->result.reason, wanted->result.reason) == 0)
                return row != wanted;
    return false;
}

/* What the command says on standard error, which a reader of the page does not see. */
static void show_notes(Page *page, const Study *study)
{
    FOR_EACH_TRIAL (trial, study) {
        FOR_EACH_ROW (row, trial) {
            const char *reason = row->result.reason;
            if (!reason || has_same_reason_before(study, row)) continue;
            size_t length = strcspn(reason, "\n");
            page_line(page, "%.*s", (int)length, reason);
            if (reason[length]) page_block(page, reason + length + 1);
        }
    }
    for (const char *note = NULL; (note = study_next_note(study, note));)
        page_line(page, _("Note: %s"), note);
}

static void show_html(Page *page, const View *view)
{
    const Study *study = view->study;
    Writer sentences = {0}, *out = page->out;
    bool leads_with_growth = has_growth(view);
    write_conclusions(&sentences, view);
    page_open(page, study->plan.is_comparison ? "brickstone compare" : "brickstone bench");
    page_lead(page, writer_text(&sentences));
    if (leads_with_growth) chart_growth(out, view);
    chart_ratios(out, view, false);
    show_sentences(page, &sentences, 1);

    table_of_times(page, view);
    tables_of_details(page, view);
    if (!leads_with_growth) chart_growth(out, view);
    chart_thread_scaling(out, view);
    chart_layouts(out, view);
    chart_samples(out, view);

    page_heading(page, _("About this run"));
    show_notes(page, study);
    page_line(page, "%s", study->host.date);
    show_origin(page, study);
    page_close(page);
    writer_release(&sentences, out);
}

void report_html(Writer *out, const Study *study)
{
    View view;
    if (view_open(&view, study, out)) show_html(&(Page){out, MARKUP_HTML}, &view);
    view_close(&view);
}

void report_svg(Writer *out, const Study *study)
{
    View view;
    if (view_open(&view, study, out)) chart_ratios(out, &view, true);
    view_close(&view);
}
