#include "report/profile/figures.h"

#include "report/markup.h"
#include "report/profile/wording.h"
#include "report/svg.h"
#include "text/show.h"

#include <math.h>

enum { HEIGHT = 300, TOP = 14, BOTTOM = 256, LAW_SEGMENTS = 40 };
static const double LEFT = 14, RIGHT = 94; /* in percent */

static const char SOURCE_STYLE[] =
    "<style>.source td{padding:0 .6em}.source code{white-space:pre;tab-size:4}"
    ".source td:last-child{width:100%}</style>\n";

static void draw_axes(Writer *out, Scale x, Scale y, const char *size_name)
{
    double ticks[MAX_TICKS];
    for (size_t i = 0, count = scale_ticks(y, 5, ticks); i < count; i++) {
        double at = scale_at(y, ticks[i]);
        svg_line(out, LEFT, at, RIGHT, at, "grid");
        svg_text(out, LEFT - 1, at + 4, "minor end", show_time(ticks[i]).text);
    }
    for (size_t i = 0, count = scale_ticks(x, 4, ticks); i < count; i++) {
        double at = scale_at(x, ticks[i]);
        if (ticks[i] != floor(ticks[i])) continue;
        svg_line(out, at, TOP, at, BOTTOM, "grid");
        svg_text(out, at, BOTTOM + 16, "minor middle", show_count((uint64_t)ticks[i]).text);
    }
    svg_text(out, (LEFT + RIGHT) / 2, HEIGHT - 8, "middle", size_name);
}

/* From the foot of the ladder up, as far as the curve is above start-up and within the chart. */
static void draw_law(Writer *out, const Growth *growth, Scale x, Scale y)
{
    double from_x = 0, from_y = 0;
    for (int i = 0; i <= LAW_SEGMENTS; i++) {
        double size = x.low * pow(x.high / x.low, (double)i / LAW_SEGMENTS);
        double seconds = fmax(forecast_at(&growth->time, size), growth->rungs.items[0].seconds);
        if (seconds > y.high) break;
        if (i) svg_line(out, from_x, from_y, scale_at(x, size), scale_at(y, seconds), "law");
        from_x = scale_at(x, size);
        from_y = scale_at(y, seconds);
    }
}

static void draw_limit(Writer *out, const Forecast *time, double limit, Scale x, Scale y)
{
    double level = scale_at(y, limit);
    svg_line(out, LEFT, level, RIGHT, level, "guide");
    svg_text(out, LEFT + 1, level - 5, "minor", phrase(_("limit: %g s"), limit).text);
    if (time->limit != LIMIT_REACHED) return;
    double at = scale_at(x, (double)time->reaches_limit_at);
    svg_line(out, at, level, at, BOTTOM, "guide");
    svg_text(out, at - 1, BOTTOM - 6, "minor end", show_roughly(time->reaches_limit_at).text);
}

void draw_growth(Writer *out, const Profile *profile, const SourceProfile *source,
                 const Growth *growth)
{
    if (growth->rungs.count < 2) return;
    const Rung *first = growth->rungs.items, *top = rungs_top(&growth->rungs);
    const char *size = profile->problem->sizes[growth->size].name;
    double limit = source->facts->allowed.seconds, least = INFINITY, most = limit;
    for (const Rung *rung = first; rung <= top; rung++) {
        least = fmin(least, fmax(rung->seconds, 1e-4));
        most = fmax(most, rung->seconds);
    }
    Scale x = {(double)first->size, (double)growth->most, LEFT, RIGHT, true};
    Scale y = {least / 1.5, fmax(2.5 * most, 8 * least), BOTTOM, TOP, true};
    svg_open(out, HEIGHT,
             phrase(_("Time against %s: %s"), size, name_law(&growth->law, size).text).text,
             phrase(_("Dots are runs with their start-up, up to '%s'. The dotted line is the law."),
                    name_input(profile, &top->input).text)
                 .text,
             false);
    draw_axes(out, x, y, size);
    if (limit > 0) draw_limit(out, &growth->time, limit, x, y);
    svg_series_open(out, 1, 0, 1);
    if (growth->time.has_curve) draw_law(out, growth, x, y);
    for (const Rung *rung = first; rung <= top; rung++)
        svg_circle(out, scale_at(x, (double)rung->size), scale_at(y, rung->seconds), 4, "point");
    svg_series_close(out);
    svg_close(out, false);
}

void draw_source(Writer *out, const SourceProfile *source)
{
    const LineTable *table = &source->table;
    write_format(out,
                 "%s<div class=\"table\"><table class=\"source\">\n<tr><th class=\"number\">%s</th>"
                 "<th class=\"number\">%s</th><th class=\"number\">%s</th><th></th></tr>\n",
                 SOURCE_STYLE, _("line"), _("runs"), _("time"));
    Span rest = span_of_text(source->facts->text), text;
    for (size_t number = 1; span_next_line(&rest, &text); number++) {
        const LineCost *line = &table->lines.items[number];
        double share = line_table_has_shares(table) ? line_table_share(table, line->samples) : 0;
        write_text(out, "<tr");
        if (share > 0)
            write_format(out, " style=\"background:rgba(230,110,0,%.2f)\"", 0.5 * sqrt(share));
        write_format(out, "><td class=\"number faint\">%zu</td><td class=\"number\">%s</td>",
                     number, line->is_code ? show_count(line->steps).text : "");
        write_text(out, "<td class=\"number\">");
        if (share >= 0.005) write_format(out, "%.0f%%", 100 * share);
        write_text(out, "</td><td><code>");
        Writer harmless = {0};
        write_harmless(&harmless, text.at, span_length(text));
        write_markup(out, MARKUP_HTML, writer_text(&harmless));
        writer_release(&harmless, out);
        write_text(out, "</code></td></tr>\n");
    }
    write_text(out, "</table></div>\n");
}
