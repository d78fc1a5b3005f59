#include "support/support.h"

#include "described/language/description.h"
#include "problem/properties.h"

#define INPUT "schema = 1\n[input]\n"
#define PROMISES                                                                                   \
    INPUT "N: 1..9\ng: N x N of 0..2\ns: N of \"ab\"\np: N lines of r: 1..N, c: "                  \
          "1..N\n[promises]\n"

static void expect_error(const char *text, const char *start, const char *cause)
{
    Error error;
    uint64_t most_values;
    Description *description = description_parse("f", text, strlen(text), &error);
    Values *values = description && measure_largest(description, &most_values, &error)
                         ? values_find_any(description, &error)
                         : NULL;
    if (values) fail_msg("accepted: %s", text);
    if (strncmp(error.message, start, strlen(start)) != 0 || !strstr(error.message, cause))
        fail_msg("%.200s\ngave: %s\nnot: %s ... %s", text, error.message, start, cause);
    assert_int_equal(error.status, STATUS_BAD_INPUT);
    description_free(description);
}

static void errors_name_the_line_and_the_cause(void **state)
{
    static const char *const cases[][3] = {
        {"", "f:1:", "schema = 1"},
        {"name = x\n[input]\nN: 1", "f:1:", "schema = 1"},
        {"schema = 2", "f:1:", "reads schema 1, not 2"},
        {"schema = 1\r\n\r\nrefrence = a.c", "f:3:", "did you mean 'reference'"},
        {"schema = 1\ntime = 1\ntime = 2", "f:3:", "already, on line 2"},
        {"schema = 1\ntime = soon", "f:2:", "such as 2s"},
        {"schema = 1\nmemory = 512", "f:2:", "such as 512M"},
        {"schema = 1\ncases = 0..5", "f:2:", "1..50"},
        {"schema = 1\nN: 1..5", "f:2:", "[input] missing"},
        {"schema = 1\n[inputs]", "f:2:", "did you mean '[input]'"},
        {"schema = 1\n[promises]", "f:2:", "[input] comes"},
        {INPUT "# nothing\n[promises]", "f:2:", "is empty"},
        {INPUT "N: 8..3", "f:3:", "8..3 is empty"},
        {INPUT "N: 1..M\nM: 1..3", "f:3:", "only earlier names"},
        {INPUT "N: 1..3, N: 1..3", "f:3:", "taken, on line 3"},
        {INPUT "N: 1..3 # size", "f:3:", "a comment takes a whole line"},
        {INPUT "N: 1..1e9", "f:3:", "write the number out"},
        {INPUT "N: 1..3\nK: 1..2N", "f:4:", "needs a *"},
        {INPUT "g: 10x10 of 0..1", "f:3:", "spaces around the x"},
        {INPUT "g: 3 x 3 0..1", "f:3:", "expected 'of'"},
        {INPUT "g: 3 rows of 0..1", "f:3:", "'lines of'"},
        {INPUT "g: 1..3 lines of 0..1", "f:3:", "a count is one number"},
        {INPUT "N: 1..3, g: N x N of 1..3", "f:3:", "a line of their own"},
        {INPUT "a: 1..3 of 1..3, b: 2 of 1", "f:3:", "must be last on its line"},
        {INPUT "op: word \"a\" | \"b\"", "f:3:", "write word before each"},
        {INPUT "op: word \"a b\"", "f:3:", "holds no spaces"},
        {INPUT "s: 3 of \"a \"", "f:3:", "only a string of free length"},
        {INPUT "q: 3 lines of either\nN: 1", "f:3:", "an indented line"},
        {INPUT "N: 0.5..2.5\na: N of 1", "f:4:", "a whole number"},
        {INPUT "N: 4..9\ne: 2 lines of u: 1..N, v: 1..N\n[promises]\ntree(e.u, e.v)",
         "f:6:", "'tree(e.u, e.v)' within"},
        {INPUT "a: 5 of 3..4\n[promises]\nsum(a) < 15", "f:5:", "'sum(a) < 15' within"},
        {"schema = 1\ncases = 1..5 until", "f:2:", "until 0 0"},
        {"schema = 1\ntolerance = small", "f:2:", "1e-6"},
        {"schema = 1\ntime.pyton = 2s", "f:2:", "did you mean 'python'"},
        {PROMISES "tree(p.r)", "f:8:", "the two ends"},
        {PROMISES "total(N) = 5", "f:8:", "takes a bound"},
        {PROMISES "symmetric(s)", "f:8:", "takes a grid"},
        {INPUT "s: 3 of \"ab", "f:3:", "never closed"},
        {INPUT "s: 3 of \"ab\" | 1", "f:3:", "not both"},
        {INPUT "N: 1..9223372036854775808", "f:3:", "past the limit"},
        {INPUT "N: 1..4000000000, M: 1..N * N", "f:3:", "arithmetic could pass"},
        {INPUT "N: 1..5 / (2 - 2)", "f:3:", "divides by zero"},
        {INPUT "N: 1..5001\ng: N x N of 0..1", "f:4:", "25,000,000 values"},
        {"schema = 1\ncases = 26..30\n[input]\na: 1000000 of 1", "f:4:", "25,000,000 values"},
        {INPUT "N: 1..3\ng: NxN of 0..1", "f:4:", "spaces around the x"},
        {INPUT "g: 3 x 3 of 0-2", "f:3:", "a range is written 1..9"},
        {INPUT "g: 3 x 3 of 0, 1", "f:3:", "expected '|'"},
        {INPUT "N: 1..100,000", "f:3:", "a number has no commas"},
        {INPUT "a: 5 of 1..4\n[promises]\ndistinct(a)", "f:5:", "'distinct(a)' within"},
        {INPUT "p: 3 lines of r: 1..3\nK: 1..p.r", "f:4:", "only a promise"},
        {INPUT "N: 1..3\nK: 4..N + 1\nM: K + N..6", "f:5:", "no values were found"},
        {PROMISES "count(g, 2)", "f:8:", "compare it"},
        {PROMISES "cuont(g, 2) > 1", "f:8:", "did you mean 'count'"},
        {PROMISES "N == 1", "f:8:", "write ="},
        {PROMISES "g > 1", "f:8:", "g[r][c]"},
        {PROMISES "r > 1", "f:8:", "did you mean 'p.r'"},
        {PROMISES "N and N > 1", "f:8:", "join comparisons"},
        {PROMISES "(N > 1) + 1 > 1", "f:8:", "a condition stands"},
        {PROMISES "count(s, 1) > 1", "f:8:", "put them in quotes"},
        {PROMISES "s[0] = 1", "f:8:", "a character with a number"},
        {PROMISES "border(s, \"a\")", "f:8:", "takes a grid"},
        {PROMISES "distinct(p.r, g)", "f:8:", "the same records"},
        {PROMISES "count(g, p.r) > 1", "f:8:", "cannot differ"},
        {PROMISES "N > 9", "f:8:", "'N > 9' within the bounds"},
        {PROMISES "count(g, 2) >= 5\nN > 1\ncount(g, 1..2) <= 4",
         "f:10:", "'count(g, 1..2) <= 4' together with 'count(g, 2) >= 5' (line 8)"},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_error(cases[i][0], cases[i][1], cases[i][2]);
}

static void deep_nesting_is_refused(void **state)
{
    static const char *const pieces[] = {"(", "-", "1 + ", "min(1, ", "g[0]["};
    (void)state;
    for (size_t i = 0; i < COUNT_OF(pieces); i++) {
        Writer text = {0};
        write_text(&text, PROMISES);
        for (int count = 0; count < 100000; count++) write_text(&text, pieces[i]);
        expect_error(writer_text(&text), "f:8:", "nests at most 200 deep");
        writer_free(&text);
    }
}

static void bounds_hold_every_value(void **state)
{
    static const struct {
        const char *set;
        Range bounds;
    } cases[] = {
        {"9 | -4..2 | 5", {-4, 9}},        {"N - 3..N + N", {-5, 14}},
        {"N * -2..N * N", {-14, 49}},      {"-100 / N..100 / 7", {-100, 14}},
        {"min(N, 3)..max(N, 9)", {-2, 9}}, {"\"ca\" | \"x\"", {'a', 'x'}},
        {"N % 2..100 % N", {-1, 6}},       {"N % 100..abs(N - 9)", {-2, 11}},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        SCOPED_FREE char *text = format_text(INPUT "N: -2..7, x: %s", cases[i].set);
        Description *description = description_parse("f", text, strlen(text), &error);
        assert_non_null(description);
        assert_memory_equal(&description->variables[1].domain->bounds, &cases[i].bounds,
                            sizeof(Range));
        description_free(description);
    }
}

/* The line of the first violation in this case, or 0. */
static uint64_t judge_promise(const char *promise)
{
    static const char input[] = "3\n0 1 2\n1 1 0\n2 2 2\naba\n1 1\n2 1\n2 3\n";
    Writer file = {0}, text = {0};
    Error error;
    Reading reading;
    Violation violation = {0};
    size_t count = 0;
    write_format(&file, PROMISES "%s", promise);
    write_text(&text, input);
    Description *description = description_parse("f", file.data, file.length, &error);
    if (!description || !values_read(description, "in", &text, &reading, &error) ||
        !values_validate(reading.cases.items[0], MAX_BLOCKS, &violation, 1, &count, &error))
        fail_msg("%s: %s", promise, error.message);
    reading_free(&reading);
    description_free(description);
    writer_free(&file);
    writer_free(&text);
    return count ? violation.line : 0;
}

static void promises_mean_what_they_say(void **state)
{
    static const struct {
        const char *promise;
        uint64_t broken_line;
    } cases[] = {
        {"1 + 2 * N = 7 and (1 + 2) * N = 9 and 10 - N - 2 = 5 and 20 / N / 2 = 3"},
        {"-7 / 2 = -N and min(N, 2) = 2 and max(N, 2, 5) = 5"},
        {"7 % N = 1 and -7 % N = -1 and 2 * 7 % -4 = 2 and abs(1 - N) = 2 and abs(N) = 3"},
        {"N % 2 = 0", 1},
        {"N % g[0][0] = 0", 2},
        {"1 < N <= 3 != 4 >= 4 > N"},
        {"1 < N < 3", 1},
        {"N = 1 and N = 2 or N = 3"},
        {"N = 1 and (N = 2 or N = 3)", 1},
        {"count(g, 2) = 4 and count(g, 0 | 2..9) = 6 and count(p.r, 2) = 2 and count(s, 'a') = 2"},
        {"count(g, 2) < 4", 2},
        {"g[0][2] = 2 and g[1][2] = 0 and s[1] = \"b\" and max(g) = 2 and min(p.c) = 1"},
        {"g[2][0] = 0", 4},
        {"g[N][0] = 0", 2},
        {"1 / g[0][0] = 1 or N = 3"},
        {"border(g, 0..2)"},
        {"border(g, 1..2)", 2},
        {"distinct(p.r, p.c)"},
        {"distinct(p.r)", 8},
        {"distinct(p.c)", 7},
        {"distinct(g)", 3},
        {"increasing(p.r)", 8},
        {"sorted(p.r) and sorted(p.c) and sum(g) = 11 and sum(p.c) = 5 and len(s) = 3"},
        {"sorted(s)", 5},
        {"symmetric(g)", 4},
        {"diagonal(g, 0..2)"},
        {"diagonal(g, 0..1)", 4},
        {"connected(g, 1) and connected(g, 1..2) and connected(p.r, p.c)"},
        {"connected(g, 2)", 4},
        {"connected(g, 5)", 2},
        {"regions(g, 2) = 2 and regions(g, 1) = 1 and regions(g, 0) = 2 and regions(g, 7) = 0"},
        {"joins(g, 1..2, 0, 2, 2, 2) and joins(g, 0, 0, 0, 0, 0)"},
        {"joins(g, 2, 0, 2, N - 1, 2)", 4},
        {"joins(g, 1, 0, 0, 0, 1)", 2},
        {"joins(g, 0..2, 0, 0, 0, N)", 2},
        {"sum(p.r * p.c) = 9 and sum(min(p.r, p.c) - 1) = 1 and balanced(s)"},
        {"sum(p.r - p.c) > 0", 6},
        {"simple(p.r, p.c)", 6},
        {"acyclic(p.r, p.c)", 6},
        {"tree(p.r, p.c)", 6},
        {"joins(p.r, p.c, 1, N) and reaches(p.r, p.c, 2, 3) and reaches(p.r, p.c, 3, 3)"},
        {"reaches(p.r, p.c, 1, N)", 6},
        {"unique(p.r, p.c)", 6},
        {"p.r <= index(p) + 1"},
        {"p.r >= p.c", 8},
        {"g[p.r - 1][p.c - 1] != 1", 7},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        uint64_t line = judge_promise(cases[i].promise);
        if (line != cases[i].broken_line) fail_msg("%s: line %d", cases[i].promise, (int)line);
    }
}

static void sets_agree_with_bit_masks(void **state)
{
    Random random = {1};
    (void)state;
    for (int round = 0; round < 2000; round++) {
        ValueSet sets[2] = {0};
        uint32_t masks[2] = {0};
        for (int i = 0; i < 8; i++) {
            int64_t low = random_below(&random, 26), high = low + random_below(&random, 5) - 1;
            set_add(&sets[i % 2], (Range){low, high});
            for (; low <= high; low++) masks[i % 2] |= 1U << low;
        }
        (round % 2 ? set_subtract : set_intersect)(&sets[0], &sets[1]);
        uint32_t mask = masks[0] & (round % 2 ? ~masks[1] : masks[1]);
        assert_int_equal(set_size(sets), __builtin_popcount(mask));
        for (int value = 0; value < 31; value++) {
            assert_int_equal(set_contains(sets, value), mask >> value & 1);
            assert_int_equal(set_rank(sets, value), __builtin_popcount(mask & ((1U << value) - 1)));
            if (mask >> value & 1) assert_int_equal(set_member(sets, set_rank(sets, value)), value);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(errors_name_the_line_and_the_cause),
        cmocka_unit_test(deep_nesting_is_refused),
        cmocka_unit_test(bounds_hold_every_value),
        cmocka_unit_test(promises_mean_what_they_say),
        cmocka_unit_test(sets_agree_with_bit_masks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
