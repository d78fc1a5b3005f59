#include "program/adaptation.h"

#include "lib/base/message.h"
#include "lib/base/span.h"
#include "lib/base/text.h"
#include "program/cache.h"
#include "program/complaint.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_WAYS = 24, MAX_REFUSED_LINES = 4, MAX_SHOWN_DIAGNOSTICS = 1400, MAX_MEMO = 1 << 20 };

/* Spares a later run the ways that failed: the number of the way, a line end, and the objection. */
static const char MEMO_FILE[] = "way";

typedef struct {
    Build *build;
    const Source *source;
    const ProgramOptions *options;
    Adaptation ways[MAX_WAYS];
    size_t count;
    const char *judges_version; /* that the first way stands for, or NULL */
    Writer objection;           /* the complaint against the first language and dialect */
    Writer shown;               /* the one that is most to the point */
    Adaptation shown_way;
} Search;

static bool are_alike(Adaptation a, Adaptation b)
{
    return a.language == b.language && strcmp(a.dialect, b.dialect) == 0;
}

static void add_way(Search *search, const Language *language, const char *dialect)
{
    Adaptation way = search->options->adaptation;
    way.language = language->id;
    way.dialect = dialect;
    for (size_t i = 0; dialect && i < search->count; i++)
        if (are_alike(search->ways[i], way)) return;
    for (int repairs = 0; dialect && repairs < 2 && search->count < MAX_WAYS; repairs++) {
        way.is_repaired = repairs;
        search->ways[search->count++] = way;
    }
}

static Site site_of(const ProgramOptions *options)
{
    return options->role == ROLE_SOLUTION ? options->limits.site : SITE_NONE;
}

static void add_ways(Search *search, const Language *language)
{
    add_way(search, language, search->options->dialect);
    add_way(search, language, language->at[site_of(search->options)].dialect);
    for (size_t i = 0; i < COUNT_OF(language->dialects); i++)
        add_way(search, language, language->dialects[i]);
}

static void list_ways(Search *search)
{
    const ProgramOptions *options = search->options;
    if (options->adaptation.is_known) {
        search->ways[search->count++] = options->adaptation;
        return;
    }
    const Language *own = toolchain_language(language_of_path(search->source->path),
                                             search->source->text.data, options);
    bool is_free = options->role == ROLE_SOLUTION && !toolchain_is_chosen(own, options);
    const Language *judges = language_by_id(own->at[site_of(options)].stand_in);
    const Language *fallback = language_by_id(own->fallback);
    bool stands_in = is_free && judges && !options->needs_cpython && toolchain_is_installed(judges);
    if (stands_in) add_ways(search, judges);
    add_ways(search, own);
    if (is_free && fallback && toolchain_is_installed(fallback)) add_ways(search, fallback);
    search->judges_version = (stands_in ? judges : own)->at[site_of(options)].version;
}

static bool plan(Search *search, size_t way, Error *error)
{
    build_free(search->build);
    return build_plan(search->build, search->source, search->options, search->ways[way], error);
}

static void copy_words(Writer *to, const Writer *from)
{
    to->length = 0;
    if (from->length) write_bytes(to, from->data, from->length);
}

static Span span_of(const Writer *text)
{
    return span_of_bytes(text->data, text->length);
}

static bool holds(const Writer *text, const char *words)
{
    return span_find(span_of(text), words) != NULL;
}

static bool names_source(const Writer *complaint, Adaptation way)
{
    return complaint->length && holds(complaint, language_by_id(way.language)->copy_name);
}

/* The usual dialect's complaint comes first, as the judge's older one may refuse sound lines too.
 * But a compiler that gave up at a header has not seen the source's own language. */
static void weigh(Search *search, Adaptation way, const Writer *complaint)
{
    if (are_alike(way, search->ways[0])) copy_words(&search->objection, complaint);
    const Writer *shown = &search->shown;
    bool is_better = !names_source(shown, search->shown_way) || are_alike(way, search->shown_way);
    if (!is_better && way.language == search->shown_way.language)
        is_better = !search->options->dialect &&
                    strcmp(way.dialect, language_by_id(way.language)->dialects[0]) == 0;
    else if (!is_better)
        is_better = holds(shown, "fatal error: ") && !holds(complaint, "fatal error: ");
    if (!is_better) return;
    copy_words(&search->shown, complaint);
    search->shown_way = way;
}

/* Sets `*way` to the first from there on that builds, or to `count`. */
static bool try_ways(Search *search, size_t *way, Error *error)
{
    SCOPED(writer_free) Writer last_key = {0};
    for (; *way < search->count; ++*way) {
        const Writer *key = &search->build->key;
        if (!plan(search, *way, error)) return false;
        if (span_equals(span_of(&last_key), span_of(key)))
            continue; /* there was nothing to repair */
        copy_words(&last_key, key);

        Complaint complaint = {0};
        bool ok = build_make(search->build, search->options, &complaint, error);
        bool is_built = !complaint.words.length;
        if (ok && !is_built) weigh(search, search->ways[*way], &complaint.words);
        writer_free(&complaint.words);
        if (!ok || is_built) return ok;
        if (complaint.is_final) break;
    }
    *way = search->count;
    return true;
}

static size_t recall_way(Search *search, const Writer *key)
{
    SCOPED(writer_free) Writer memo = {0};
    Path folder;
    Error ignored;
    if (!cache_find(key, &folder) ||
        !file_read(path_join(folder.text, MEMO_FILE).text, MAX_MEMO, &memo, &ignored))
        return 0;
    char *rest;
    size_t way = strtoul(writer_text(&memo), &rest, 10);
    if (way >= search->count || *rest != '\n') return 0;
    write_text(&search->objection, rest + 1);
    return way;
}

static bool remember_way(Search *search, const Writer *key, size_t way, Error *error)
{
    SCOPED(writer_free) Writer memo = {0};
    Path folder;
    write_format(&memo, "%zu\n%s", way, writer_text(&search->objection));
    if (!writer_flush(&memo, error) || !cache_begin(&folder, error)) return false;
    bool ok = file_write(path_join(folder.text, MEMO_FILE).text, memo.data, memo.length, error) &&
              cache_keep(key, &folder, error);
    if (!ok) folder_remove(folder.text);
    return ok;
}

bool fail_function_style(const Source *source, Error *error)
{
    return fail(error, STATUS_BAD_INPUT,
                "%s defines solution(...) for a judge to call, and that form is not supported; a "
                "program must read standard input and print its answer",
                source->path);
}

/* An editor links a line that starts as a compiler's does. */
static void lead_with_place(Writer *words, const Language *language)
{
    Span rest = span_of(words);
    Refusal refusal;
    if (language->runtime != RUNTIME_INTERPRETER ||
        !complaint_next_refusal(&rest, language, &refusal))
        return;
    Writer led = {0};
    write_format(&led, "%s:%u:1: error: %.*s\n%s", language->copy_name, refusal.line,
                 SPAN_ARGS(refusal.cause), writer_text(words));
    writer_release(words, &led);
    *words = led;
}

static bool fail_to_build(Search *search, Error *error)
{
    Build *build = search->build;
    Writer *words = &search->shown;
    if (complaint_is_of_tools(span_of(words), search->source->path, error) ||
        (!names_source(words, search->shown_way) &&
         !build_check_tools(build, search->options, error)))
        return false;
    if (build->code.defines_solution && !code_has(&build->code, code_whole(&build->code), "main") &&
        build->toolchain.language->runtime != RUNTIME_INTERPRETER)
        return fail_function_style(search->source, error);

    build->adaptation = search->shown_way;
    lead_with_place(words, language_by_id(search->shown_way.language));
    build_name_source(build, words);
    if (!writer_flush(words, error)) return false;
    if (search->options->diagnostics)
        write_bytes(search->options->diagnostics, words->data, words->length);
    size_t length = text_fit(words->data, words->length, MAX_SHOWN_DIAGNOSTICS);
    bool is_cut = length < words->length;
    for (size_t end = length; is_cut && end > MAX_SHOWN_DIAGNOSTICS / 2; end--) {
        if (words->data[end] != '\n') continue;
        length = end;
        break;
    }
    error_set(error, STATUS_BAD_INPUT, "%s does not build:", search->source->path);
    error_add_lines(error, words->data, length);
    if (is_cut) error_add_lines(error, "...", strlen("..."));
    return false;
}

static void list_refused_lines(Search *search)
{
    Code *code = &search->build->code;
    const Language *language = language_by_id(search->ways[0].language);
    Span rest = span_of(&search->objection);
    unsigned listed = 0;
    for (Refusal it; listed < MAX_REFUSED_LINES && complaint_next_refusal(&rest, language, &it);) {
        if (code_has_edit(code, it.line)) continue;
        code_edit_line(code, it.line, _("%s has %s, which refuses this line: %.*s%s%.*s"),
                       site_name(code->site), search->judges_version, SPAN_ARGS(it.cause),
                       span_length(it.symbol) ? ": " : "", SPAN_ARGS(it.symbol));
        listed++;
    }
}

static void explain(Search *search)
{
    Code *code = &search->build->code;
    Adaptation first = search->ways[0], taken = search->build->adaptation;
    const Language *language = search->build->toolchain.language;
    const AtJudge *judge = &language->at[site_of(search->options)];
    if (judge->is_refused)
        code_edit_line(code, 1, _("%s does not take %s."), site_name(code->site), language->name);
    if (judge->stand_in && first.language == language->id && !search->options->needs_cpython)
        words_format(&code->notes, _("%s runs %s, which is often faster; this ran on %s."),
                     site_name(code->site), language_by_id(judge->stand_in)->name, language->name);

    /* A compiler that does not know the dialect has not looked at the source. */
    if (are_alike(first, taken) || !names_source(&search->objection, first)) return;
    if (search->judges_version)
        list_refused_lines(search);
    else if (first.language != taken.language)
        code_note(code, 0, _("it builds only as %s, so submit it as that."), language->name);
    else
        code_note(code, 0, _("it builds with %s, but not with %s."), taken.dialect, first.dialect);
}

static bool search_ways(Search *search, Error *error)
{
    SCOPED(writer_free) Writer memo_key = {0};
    list_ways(search);
    if (!plan(search, 0, error)) return false;
    copy_words(&memo_key, &search->build->key);
    write_format(&memo_key, "the first of %zu ways\n", search->count);
    if (!writer_flush(&memo_key, error)) return false;

    size_t recalled = recall_way(search, &memo_key), way = recalled;
    if (!try_ways(search, &way, error)) return false;
    if (way == search->count) return fail_to_build(search, error);
    if (way && !recalled && !remember_way(search, &memo_key, way, error)) return false;
    explain(search);
    return writer_flush(&search->objection, error) && code_check(&search->build->code, error);
}

bool adaptation_build(Build *build, const Source *source, const ProgramOptions *options,
                      Error *error)
{
    Search search = {build, source, options};
    bool ok = search_ways(&search, error);
    writer_free(&search.objection);
    writer_free(&search.shown);
    return ok;
}
