#include "lib/input/reader.h"

#include "lib/base/memory.h"
#include "lib/base/message.h"
#include "lib/input/blocks.h"
#include "lib/input/skipped.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Reader {
    ReaderOptions options;
    const Format *format;
    Lines lines;
    Skipped skipped;
    bool failed;

    size_t cases;

    /* Of this sample. Most inputs are one. */
    size_t earlier_cases, promised, count_line;

    /* Of the last case. */
    Shape shape;
    size_t header_line;
    VECTOR(size_t) row_lines; /* only room, and only if they are kept */

    Header clean_header;
    char header_text[32];        /* opens with that; no clean one is longer */
    size_t clean_cases, repeats; /* in a row, and of those the last that have one header */

    RowParser rows;
};

static size_t cases_in_sample(const Reader *reader)
{
    return reader->cases - reader->earlier_cases;
}

/* "N W H" */
static Excerpt header_names(const Format *format)
{
    Excerpt names = {0};
    for (unsigned i = 0; i < format->header_length; i++) {
        size_t used = strlen(names.text);
        snprintf(names.text + used, sizeof names.text - used, "%s%s", i ? " " : "",
                 format->header[i].name);
    }
    return names;
}

/* For a line that has been refused as a header. Always false. */
static bool guess_at_bad_header(const Reader *reader, const Line *line, Error *error)
{
    if (line->kind != LINE_NUMBERS) return false;
    if (cases_in_sample(reader) && line->count == reader->shape.cols)
        error_add_hint(error, "does case %zu have more rows than %s says?", reader->cases,
                       format_field_name(reader->format, offsetof(Shape, rows)));
    for (const Puzzle *const *other = reader->options.others; !reader->cases && other && *other;
         other++)
        if (*other != reader->options.puzzle && line->count == (*other)->format.header_length)
            error_add_hint(error, "is this a %s file?", (*other)->name);
    return false;
}

static bool parse_header(Reader *reader, const Line *line, Error *error)
{
    const Format *format = reader->format;
    if (line->kind != LINE_NUMBERS || line->count != format->header_length)
        return fail_on_line(&reader->lines, error, "expected the header '%s' of case %zu, not '%s'",
                            header_names(format).text, reader->cases + 1,
                            span_excerpt(line->text).text) ||
               guess_at_bad_header(reader, line, error);

    Shape next = {0};
    Span rest = line->text, digits;
    for (const HeaderField *field = format->header; span_take_digits(&rest, &digits); field++) {
        uint64_t value = span_value(digits);
        if (value < field->min || value > field->max)
            return fail_on_line(&reader->lines, error, "%s is %s, but must be from %u to %u",
                                field->name, span_excerpt(digits).text, field->min, field->max) ||
                   guess_at_bad_header(reader, line, error);
        *shape_field(&next, field) = (uint32_t)value;
    }
    reader->shape = next;
    return true;
}

static bool count_is_met(const Reader *reader)
{
    return reader->count_line && cases_in_sample(reader) == reader->promised;
}

static bool take_clean_header(Reader *reader)
{
    if (!reader->cases || count_is_met(reader)) return false;
    const char *text = reader->lines.source.at;
    Header *last = &reader->clean_header;
    if (reader->repeats && memcmp(text, reader->header_text, last->size) == 0) {
        reader->repeats++;
    } else {
        Header header = read_clean_header(reader->format, text);
        if (!header.size) return false;
        reader->repeats = is_same_header(header, *last);
        *last = header;
        memcpy(reader->header_text, text, sizeof reader->header_text);
    }
    reader->clean_cases++;
    reader->shape = last->shape;
    reader->lines.source.at += last->size;
    reader->lines.line++;
    reader->lines.after_cr = false;
    return true;
}

/* `line` is the first of a sample. Takes the count, if it is one, and reads on. */
static bool open_sample(Reader *reader, Line *line, Error *error)
{
    reader->earlier_cases = reader->cases;
    reader->count_line = 0;
    bool has_count = line->kind == LINE_NUMBERS && line->count == 1;
    if (has_count != reader->format->counted)
        lines_note_oddity(&reader->lines,
                          has_count ? N_("a count of cases") : N_("no count of cases"));
    if (!has_count) return true;

    Span rest = line->text, digits;
    span_take_digits(&rest, &digits);
    reader->promised = span_value(digits);
    reader->count_line = reader->lines.line;
    if (span_value(digits) > PTRDIFF_MAX)
        return fail_on_line(&reader->lines, error, "the count of cases, %s, is too large",
                            span_excerpt(digits).text);
    return lines_next(&reader->lines, line, error);
}

static bool read_opening(Reader *reader, Line *line, Error *error)
{
    if (!skip_titles(&reader->lines, line, &reader->skipped, error)) return false;
    if (line->kind != LINE_END) return open_sample(reader, line, error);
    if (!reader->skipped.titles) return fail_on_line(&reader->lines, error, "the input is empty");
    return fail_on_line(&reader->lines, error, "there is text, but no case");
}

static bool ends_sample(const Reader *reader, const Line *line)
{
    if (line->kind == LINE_END || count_is_met(reader)) return true;
    return cases_in_sample(reader) && !reader->count_line && may_open_answers(line);
}

/* `line` is the first that follows a sample's cases, and becomes the first after its answers. */
static bool close_sample(Reader *reader, Line *line, Error *error)
{
    if (reader->count_line && !count_is_met(reader))
        return fail_on_line(&reader->lines, error,
                            n_("the count on line %zu promises %zu case, but they end after %zu",
                               "the count on line %zu promises %zu cases, but they end after %zu",
                               reader->promised),
                            reader->count_line, reader->promised, cases_in_sample(reader));
    if (line->kind == LINE_END) return true;
    if (!may_open_answers(line))
        return fail_on_line(&reader->lines, error,
                            n_("the count on line %zu promises %zu case, but more follows: '%s'",
                               "the count on line %zu promises %zu cases, but more follows: '%s'",
                               reader->promised),
                            reader->count_line, reader->promised, span_excerpt(line->text).text) ||
               guess_at_bad_header(reader, line, error);
    size_t row_digits = reader->rows.unspaced || reader->shape.cols == 1 ? reader->shape.cols : 0;
    return skip_answers(&reader->lines, line, cases_in_sample(reader), row_digits, &reader->skipped,
                        error);
}

static ReadResult read_header(Reader *reader, Error *error)
{
    if (take_clean_header(reader)) return READ_CASE;

    /* Someone who has typed the last case expects no more questions. */
    Source *source = &reader->lines.source;
    if (count_is_met(reader) && !source_buffered(source) && source->input.is_terminal)
        return READ_END;

    Line line;
    if (!(reader->cases ? lines_next(&reader->lines, &line, error)
                        : read_opening(reader, &line, error)))
        return READ_FAILED;
    while (ends_sample(reader, &line)) {
        if (!close_sample(reader, &line, error)) return READ_FAILED;
        if (line.kind == LINE_END) return READ_END;
        if (!open_sample(reader, &line, error)) return READ_FAILED;
    }
    return parse_header(reader, &line, error) ? READ_CASE : READ_FAILED;
}

/* Moves on by at least one row, on the fast path if it can. */
static bool read_some_rows(Reader *reader, Case *into, uint32_t *row, Error *error)
{
    const ReaderOptions *options = &reader->options;
    Lines *lines = &reader->lines;
    uint32_t first = *row;

    if (first == 0 && !take_rows_in_strips(options, lines, into, row, error)) return false;
    if (*row == first && !take_buffered_rows(options, lines, into, row, error)) return false;
    if (*row == first &&
        !(lines_await(lines, error) && take_buffered_rows(options, lines, into, row, error)))
        return false;
    if (*row > first) return true;
    reader->clean_cases = 0;
    return parse_row(&reader->rows, reader->cases + 1, into, (*row)++, error);
}

static bool read_rows(Reader *reader, Case *into, Error *error)
{
    into->shape = reader->shape;
    reader->header_line = reader->lines.line;
    reader->rows.unspaced = false;
    bool keeps_lines = reader->options.keeps_lines;
    if (keeps_lines && !vector_reserve(reader->row_lines, into->shape.rows))
        return fail_memory(error);

    for (uint32_t row = 0, noted = 0; row < into->shape.rows;) {
        if (!read_some_rows(reader, into, &row, error)) return false;
        for (; keeps_lines && noted < row; noted++)
            reader->row_lines.items[noted] = reader->lines.line - (row - 1 - noted);
    }
    reader->cases++;
    return true;
}

ReadResult reader_next(Reader *reader, Case *into, Error *error)
{
    ReadResult result = read_header(reader, error);
    if (result == READ_CASE && !read_rows(reader, into, error)) result = READ_FAILED;
    reader->failed = result == READ_FAILED;
    return result;
}

bool reader_guess_pattern(Reader *reader, CasePattern *pattern)
{
    enum { CASES_BEFORE_A_BET = 512 };
    if (reader->clean_cases < CASES_BEFORE_A_BET) return false;
    Header next = read_clean_header(reader->format, reader->lines.source.at);
    bool has_one_header =
        reader->repeats >= CASES_BEFORE_A_BET / 2 && is_same_header(next, reader->clean_header);
    if (!find_case_pattern(pattern, &reader->options, &reader->lines, has_one_header)) return false;
    reader->clean_cases = reader->repeats = 0;
    return true;
}

bool reader_take_block(Reader *reader, const CasePattern *pattern, BlockLimits limits, Block *block)
{
    if (reader->count_line)
        limits.cases = MIN(limits.cases, reader->promised - cases_in_sample(reader));
    take_block(pattern, &reader->lines.source, limits, block);
    reader->cases += block->taken.cases;
    reader->lines.line += block->taken.lines;
    return block->taken.cases;
}

bool reader_close_block(Reader *reader, const Block *block)
{
    if (block->packed.cases) reader->shape = block->packed.last_shape;
    if (block->packed.cases == block->taken.cases) return true;
    reader->cases -= block->taken.cases - block->packed.cases;
    reader->lines.line -= block->taken.lines - block->packed.lines;
    return source_give_back(&reader->lines.source, &block->text, block->packed.bytes);
}

bool reader_all(Reader *reader, CaseList *list, Error *error)
{
    for (;;) {
        Case *input = case_list_add(list);
        if (!input) return fail_memory(error);
        ReadResult result = reader_next(reader, input, error);
        if (result == READ_CASE) continue;
        case_free(input);
        list->count--;
        return result == READ_END;
    }
}

static Reader *reader_create(const ReaderOptions *options, Error *error)
{
    Reader *reader = malloc(sizeof *reader);
    if (reader)
        *reader = (Reader){*options, &options->puzzle->format,
                           .rows = {&reader->options, &reader->lines}};
    else
        error_set_memory(error);
    return reader;
}

/* Ends the opening of the reader's source. */
static Reader *reader_start(Reader *reader, bool is_open)
{
    if (!is_open) {
        reader_close(reader);
        return NULL;
    }
    Source *source = &reader->lines.source;
    source->on_stall = reader->options.on_stall;
    source->context = reader->options.context;
    source->caller = reader->options.caller;
    source->deadline = reader->options.deadline;
    return reader;
}

Reader *reader_open(const ReaderOptions *options, const char *path, Error *error)
{
    Reader *reader = reader_create(options, error);
    return reader_start(reader, reader && source_open(&reader->lines.source, path, error));
}

Reader *reader_open_memory(const ReaderOptions *options, const char *name, const void *bytes,
                           size_t size, Error *error)
{
    Reader *reader = reader_create(options, error);
    return reader_start(
        reader, reader && source_open_memory(&reader->lines.source, name, bytes, size, error));
}

void reader_close(Reader *reader)
{
    if (!reader) return;
    if (!reader->options.quiet && !reader->failed) note_skipped(&reader->lines, reader->skipped);
    source_close(&reader->lines.source);
    writer_free(&reader->rows.clean);
    vector_free(reader->row_lines);
    free(reader);
}

const char *reader_name(const Reader *reader)
{
    return reader->lines.source.name;
}

uint64_t reader_header_line(const Reader *reader)
{
    return reader->header_line;
}

uint64_t reader_row_line(const Reader *reader, uint32_t row)
{
    return reader->row_lines.items[row];
}

uint64_t reader_first_oddity(const Reader *reader, const char **what)
{
    *what = reader->lines.oddity;
    return reader->lines.oddity_line;
}
