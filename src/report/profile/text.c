#include "report/profile/profile.h"

#include "report/profile/figures.h"
#include "report/profile/sentences.h"
#include "report/profile/tables.h"

void report_slowness(Writer *out, const Profile *profile)
{
    const SourceProfile *source = profile->sources;
    Page page = {out, MARKUP_TEXT};
    const Growth *growth = source->growths;
    if (growth->time.limit == LIMIT_REACHED ||
        (growth_is_known(&growth->law) && growth->time.limit == LIMIT_UNKNOWN))
        page_line(&page, "%s", growth_headline(profile->problem, source).text);
    if (line_table_has_shares(&source->table)) write_line_notes(&page, profile->problem, source);
}

static void write_source(Page *page, const Profile *profile, const SourceProfile *source)
{
    bool is_html = page->markup == MARKUP_HTML, is_alone = profile->count == 1;
    if (source->growth_count && is_alone)
        page_lead(page, growth_headline(profile->problem, source).text);
    else if (source->growth_count)
        page_line(page, "%s", growth_headline(profile->problem, source).text);
    write_line_notes(page, profile->problem, source);
    write_growth_causes(page, profile, source);
    write_caveats(page, profile, source);
    page_gap(page);

    if (source->growth_count) write_growth_table(page, profile, source);
    for (size_t i = 0; is_html && i < source->growth_count; i++)
        draw_growth(page->out, profile, source, &source->growths[i]);
    if (is_html && is_alone) page_heading(page, "%s", _("Where the time goes"));
    write_inputs_used(page, profile, source);
    if (source->hot_count) write_hot_table(page, source);
    if (is_alone) write_function_table(page, profile);
    if (is_html && is_alone) page_heading(page, "%s", name_source(source).text);
    if (is_html) draw_source(page->out, source);
}

void report_profile(Page *page, const Profile *profile, const char *command)
{
    const SourceProfile *sources = profile->sources;
    page_open(page, phrase(_("Profile on %s"), name_text(profile->problem->title).text).text);
    if (profile->count > 1) {
        page_lead(page, difference_headline(profile).text);
        page_line(page, _("A is %s, which takes %s, and B is %s, which takes %s."),
                  name_source(&sources[0]).text, show_time(sources[0].seconds).text,
                  name_source(&sources[1]).text, show_time(sources[1].seconds).text);
        page_gap(page);
        write_function_table(page, profile);
    }
    for (size_t i = 0; i < profile->count; i++) {
        if (profile->count > 1) page_heading(page, "%s", name_source(&sources[i]).text);
        write_source(page, profile, &sources[i]);
    }
    if (page->markup == MARKUP_HTML) page_command(page, command);
    page_close(page);
}
