#include "report/profile/sentences.h"

#include "lib/base/units.h"

static Shown show_whole(int64_t size)
{
    return show_count((uint64_t)size);
}

static Phrase lawless_headline(const Size *size, const Growth *growth, const char *name,
                               double limit)
{
    if (growth->time.limit == LIMIT_REACHED)
        return phrase(
            _("%s is past the limit of %g s at %s = %s, and no law fits how it grows; the "
              "judge allows %s."),
            name, limit, size->name, show_whole(growth->time.reaches_limit_at).text,
            show_whole(size->max).text);
    if (growth->law.law == LAW_NEITHER)
        return phrase(_("No law fits how %s grows with %s."), name, size->name);
    return phrase(
        _("Too few sizes could be measured to tell how %s grows with %s; more --time may help."),
        name, size->name);
}

Phrase growth_headline(const Problem *problem, const SourceProfile *source)
{
    const Growth *growth = source->growths;
    const Size *size = &problem->sizes[growth->size];
    const Forecast *time = &growth->time;
    Phrase name = name_source(source);
    double limit = source->facts->allowed.seconds;
    if (time->limit == LIMIT_REACHED && time->reaches_limit_at <= growth->rungs.items[0].size)
        return phrase(_("%s is past the limit of %g s even at %s = %s."), name.text, limit,
                      size->name, show_whole(time->reaches_limit_at).text);
    if (!growth_is_known(&growth->law)) return lawless_headline(size, growth, name.text, limit);
    if (growth_is_flat(&growth->law))
        return phrase(_("%s does hardly more work as %s grows."), name.text, size->name);

    Phrase law = name_formula(&growth->law, size->name);
    if (time->limit == LIMIT_REACHED)
        return phrase(_("%s grows as %s and reaches the limit of %g s at about %s = %s; the judge "
                        "allows %s."),
                      name.text, law.text, limit, size->name,
                      show_roughly(time->reaches_limit_at).text, show_whole(size->max).text);
    if (time->limit == LIMIT_NEVER && growth->is_at_full)
        return phrase(_("%s grows as %s and stays within the limit of %g s up to %s = %s."),
                      name.text, law.text, limit, size->name, show_whole(growth->most).text);
    return phrase(_("%s grows as %s."), name.text, law.text);
}

Phrase difference_headline(const Profile *profile)
{
    const Difference *difference = &profile->difference;
    size_t slower = difference->slower;
    Phrase slow = name_source(&profile->sources[slower]);
    Phrase fast = name_source(&profile->sources[!slower]);
    if (!difference->is_known)
        return phrase(_("There are too few samples to tell what sets %s and %s apart."), slow.text,
                      fast.text);
    if (!difference->is_clear)
        return phrase(_("No function sets %s and %s clearly apart; `brickstone compare` measures "
                        "small differences."),
                      name_source(&profile->sources[0]).text,
                      name_source(&profile->sources[1]).text);

    const char *function = difference->functions[slower], *match = difference->functions[!slower];
    Shown here = show_time(difference->seconds[slower]);
    Shown there = show_time(difference->seconds[!slower]);
    if (!match)
        return phrase(_("%s is slower than %s, and the difference is in %s: %s, in a function that "
                        "the other lacks."),
                      slow.text, fast.text, name_text(function).text, here.text);
    if (strcmp(function, match) != 0)
        return phrase(_("%s is slower than %s, and the difference is in %s: %s, against %s in the "
                        "other's %s."),
                      slow.text, fast.text, name_text(function).text, here.text, there.text,
                      name_text(match).text);
    return phrase(_("%s is slower than %s, and the difference is in %s: %s against %s."), slow.text,
                  fast.text, name_text(function).text, here.text, there.text);
}

static Phrase cost_of_line(const Problem *problem, const SourceProfile *source, unsigned number)
{
    const LineCost *line = &source->table.lines.items[number];
    double percent = 100 * line_table_share(&source->table, line->samples);
    bool has_share = line_table_has_shares(&source->table), is_loop = line->steps > 2 * line->count;
    uint64_t runs = is_loop ? line->steps : line->count;
    Shown count = show_count(runs);
    Phrase sizes = {0};
    if (source->counted.kind == INPUT_PLANNED) sizes = name_sizes(problem, &source->counted.plan);

    if (!line->is_code) return phrase(_("this line takes %.0f%% of the time"), percent);
    if (!has_share)
        return phrase(is_loop ? _("this loop turns %s times")
                              : n_("this line runs %s time", "this line runs %s times", runs),
                      count.text);
    if (!*sizes.text)
        return phrase(is_loop ? _("this loop turns %s times, and takes %.0f%% of the time")
                              : n_("this line runs %s time, and takes %.0f%% of the time",
                                   "this line runs %s times, and takes %.0f%% of the time", runs),
                      count.text, percent);
    return phrase(is_loop ? _("this loop turns %s times at %s, and takes %.0f%% of the time")
                          : n_("this line runs %s time at %s, and takes %.0f%% of the time",
                               "this line runs %s times at %s, and takes %.0f%% of the time", runs),
                  count.text, sizes.text, percent);
}

static void write_note(Page *page, const SourceProfile *source, unsigned line, const char *text)
{
    page_line(page, "%s:%u:1: note: %s", name_source(source).text, line, text);
}

void write_line_notes(Page *page, const Problem *problem, const SourceProfile *source)
{
    for (const HotLine *hot = source->hot; hot < source->hot + source->hot_count; hot++) {
        unsigned line = hot->source.number;
        if (hot == source->hot || hot->advice)
            write_note(page, source, line, cost_of_line(problem, source, line).text);
        if (hot->advice) write_note(page, source, line, _(hot->advice));
    }
}

static void write_worst_family(Page *page, const Problem *problem, const Growth *growth)
{
    const FamilySearch *search = &growth->families;
    if (!search->has_worse || !growth->rungs.count) return;
    size_t climbed = growth->rungs.items[0].input.family;
    Phrase worst = name_families(problem, family_set_of(search->worst));
    Phrase meaning = name_text(_(problem->methods->family_meaning(problem, search->worst)));
    if (climbed == search->worst)
        page_line(page, _("That is on the family '%s' (%s), the worst of those tried."), worst.text,
                  meaning.text);
    else
        page_line(page,
                  _("That is on the usual family. The worst for it is '%s' (%s), but such input "
                    "defeats accepted solutions too."),
                  worst.text, meaning.text);
    if (search->as_bad)
        page_line(page, _("About as bad: %s."), name_families(problem, search->as_bad).text);
}

void write_growth_causes(Page *page, const Profile *profile, const SourceProfile *source)
{
    const Problem *problem = profile->problem;
    if (source->growth_count) write_worst_family(page, problem, source->growths);
    for (size_t i = 0; i < source->growth_count; i++) {
        const Forecast *memory = &source->growths[i].memory;
        const char *size = problem->sizes[source->growths[i].size].name;
        if (memory->limit == LIMIT_REACHED && memory->has_curve)
            page_line(
                page,
                _("Its peak memory grows as %s and reaches the limit of %s at about %s = %s."),
                name_formula(&memory->law, size).text, show_size(source->facts->allowed.bytes).text,
                size, show_roughly(memory->reaches_limit_at).text);
    }
}

static void write_basis(Page *page, const Problem *problem, const Growth *growth)
{
    if (!growth_is_known(&growth->law) && growth->basis == BASIS_HIDDEN_WORK)
        page_line(page, _("Its time outgrows the lines' counts, which grow as %s."),
                  name_formula(&growth->counted, problem->sizes[growth->size].name).text);
    if (!growth_is_known(&growth->law)) return;
    if (growth->basis == BASIS_HIDDEN_WORK)
        page_line(
            page,
            _("The lines' counts grow only as %s, so this law is by the clock: a library call "
              "may hide the work."),
            name_formula(&growth->counted, problem->sizes[growth->size].name).text);
    if (growth->basis == BASIS_KNOWN_LOG)
        page_line(page,
                  _("The logarithm is not measured: it is the known cost of the call on line %u."),
                  growth->line);
    if (growth->basis == BASIS_TIME)
        page_line(page, "%s",
                  _("This law is by the clock alone, which cannot tell N from N log N."));
}

static void write_growth_caveats(Page *page, const Profile *profile, const SourceProfile *source)
{
    const Problem *problem = profile->problem;
    const Growth *growth = source->growths;
    if (profile->has_no_sizes)
        page_line(page, "%s",
                  _("Growth needs a size that can be set, as in a problem file with an [input]."));
    if (!source->growth_count) return;
    write_basis(page, problem, growth);
    FamilySet untried = profile->families & ~growth->families.tried;
    if (growth->rungs.count && untried && untried != profile->families)
        page_line(page, _("These families were not tried; give it more --time: %s."),
                  name_families(problem, untried).text);
    for (size_t i = 0; i < problem->size_count; i++)
        if (source->unvaried >> i & 1)
            page_line(page, _("There was no time to vary %s; give it more --time."),
                      problem->sizes[i].name);
}

void write_caveats(Page *page, const Profile *profile, const SourceProfile *source)
{
    static const char *const reasons[] = {
        [COUNTS_NO_TOOL] = N_("The lines of %s cannot be counted here, so there is only its time."),
        [COUNTS_RUN_FAILED] =
            N_("The counting run of %s did not end normally, so there is only its "
               "sampled time."),
        [COUNTS_TOO_SLOW] = N_("Counting the lines of %s would take too long; give it more --time, "
                               "or a smaller input."),
        [COUNTS_CHANGE_OUTPUT] = N_("Counting changed what %s prints, so there is only its sampled "
                                    "time."),
    };
    Phrase name = name_source(source);
    write_growth_caveats(page, profile, source);
    if (source->counts != COUNTS_TAKEN) page_line(page, _(reasons[source->counts]), name.text);
    if (source->mishap.has_happened || source->has_failed)
        page_line(page, _("%s fails on the input '%s'; `brickstone stress` can tell why."),
                  name.text,
                  (source->mishap.has_happened ? name_input(profile, &source->mishap.input)
                                               : name_input_used(profile, &source->sampled))
                      .text);
    if (line_table_has_shares(&source->table) && is_mostly_start_up(source))
        page_line(
            page,
            _("%s is so quick that most of its time is start-up, which the shares partly show."),
            name.text);
    if (!line_table_has_shares(&source->table))
        page_line(page,
                  source->has_sampler ? _("%s gave too few samples to tell where its time goes.")
                                      : _("The time of %s cannot be sampled here."),
                  name.text);
}

void write_inputs_used(Page *page, const Profile *profile, const SourceProfile *source)
{
    const InputUsed *counted = &source->counted, *sampled = &source->sampled;
    page_line(page,
              source->was_stopped
                  ? _("Times are of the start of a run on '%s', which was stopped after %s.")
                  : _("Times are of a run on '%s', which takes %s."),
              name_input_used(profile, sampled).text, show_time(source->seconds).text);
    if (counted->kind && !input_plan_equals(&counted->plan, &sampled->plan))
        page_line(page, _("Counts are of a run on '%s'."), name_input_used(profile, counted).text);
}
