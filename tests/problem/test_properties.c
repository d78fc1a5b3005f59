/* What is generated is legal, and stays so when it is shrunk or mutated. */
#include "support/support.h"

#include "described/language/description.h"
#include "described/package/package.h"
#include "problem/properties.h"

static Description *parse(const char *text)
{
    Error error;
    Description *description = description_parse("test", text, strlen(text), &error);
    if (!description) fail_msg("%s\n%s", error.message, text);
    return description;
}

static Description *parse_input(const char *input)
{
    Writer text = {0};
    write_format(&text, "schema = 1\n[input]\n%s", input);
    Description *description = parse(writer_text(&text));
    writer_free(&text);
    return description;
}

/* Returns how many of the cases were found. */
static unsigned try_series(const Description *description, uint64_t seed, unsigned cases,
                           size_t *changes)
{
    Error error;
    uint64_t most_values;
    unsigned found = 0;
    assert_true(measure_largest(description, &most_values, &error));
    for (unsigned index = 0; index < cases; index++) {
        Random random = random_stream(seed, "test", index);
        Values *values;
        assert_true(values_generate(description, style_in_series(index, most_values, &random),
                                    &random, &values, &error));
        if (!values) return found;
        found++;
        const char *failed =
            check_changes(values, most_values > 5000 && index >= 92 ? 2 : 6, &random, changes);
        if (failed) fail_msg("seed %d, case %u: %s", (int)seed, index, failed);
    }
    return found;
}

static void expect_whole_series(Description *description, const char *name)
{
    enum { CASES = 110 };
    size_t changes = 0;
    if (try_series(description, 1, CASES, &changes) != CASES) fail_msg("no case of %s", name);
    if (changes < CASES) fail_msg("only %zu changes of %s were legal", changes, name);
    description_free(description);
}

static void shipped_problems_keep_their_promises(void **state)
{
    (void)state;
    for (const Shipped *shipped = shipped_problems; shipped->name; shipped++)
        expect_whole_series(parse(shipped->text), shipped->name);
}

/* None of these is likely to hold by chance. */
static void hard_promises_are_met_by_repair(void **state)
{
    static const char *const inputs[] = {
        "g: 20 x 20 of 0..9\n[promises]\ncount(g, 9) = 1\ncount(g, 0) = 398",
        "N: 1..20, M: 1..20\ng: N x M of 0..1\n[promises]\ncount(g, 1) >= 399",
        "N: 1..30, M: 1..30\ng: N x M of 0..1\n[promises]\nN * M = 391",
        "N: 2..30, K: 0..N * N\ng: N x N of 0..3\n[promises]\ncount(g, 1 | 3) = K",
        "N: 1..300\np: N of 1..N\n[promises]\ndistinct(p)",
        "N: 1..200\np: N of 1..200\n[promises]\nincreasing(p)\ncount(p, 200) = 1",
        "N: 2..9\ng: N x N of 1..N * N\n[promises]\ndistinct(g)",
        "N: 2..12, M: 1..N * (N - 1) / 2\ne: M lines of a: 1..N, b: a + "
        "1..N\n[promises]\ndistinct(e.a, e.b)",
        "N: 2..12, M: 1..N * (N - 1)\ne: M lines of a: 1..N, b: 1..N\n[promises]\ndistinct(e.a, "
        "e.b)\ne.a != e.b",
        "N: 2..100\nK: 0..100\na: K lines of r: 1..N, c: 1..N\n[promises]\ndistinct(a.r, a.c)\na.r "
        "+ a.c > 2",
        "N: 3..50, M: 3..50\nr: 0..N - 1, c: 0..M - 1\ng: N x M of 0..1\n[promises]\nborder(g, "
        "1)\ng[r][c] = 0",
        "g: 20 x 20 of 0..1\nr: 0..19, c: 0..19\n[promises]\ncount(g, 0) = 1\ng[r][c] = 0",
        "g: 9 x 9 of \".#\"\np: 5 lines of r: 1..9, c: 1..9\n[promises]\ng[p.r - 1][p.c - 1] = "
        "'.'\ndistinct(p.r, p.c)",
        "a: 1..1000000000\nb: 1..1000000000, c: -5..5\n[promises]\na + b = 1000000000\nb / 2 * 2 = "
        "b or c = -5",
        "a: 9 of -1000000000000000000..1000000000000000000\n[promises]\nmax(a) = 7\nmin(a) < -7",
        "N: 1..9\ns: N of \"a\"..\"z\" | \",/\"\n[promises]\ns[0] = s[N - 1]\ncount(s, \"q\") >= 1",
        "f: 4 lines of a: 1..8, b: 1..8\n[promises]\ndistinct(f.a)\ndistinct(f.b)\ncount(f.a, 1) + "
        "count(f.b, 1) = 1\n"
        "count(f.a, 2) + count(f.b, 2) = 1\ncount(f.a, 3) + count(f.b, 3) = 1",
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        expect_whole_series(parse_input(inputs[i]), inputs[i]);
}

#define EDGES "e: M lines of u: 1..N, v: 1..N"
#define TREE "N: 1..300\ne: N - 1 lines of u: 1..N, v: 1..N"

static void every_form_is_made_read_and_changed(void **state)
{
    static const char *const inputs[] = {
        TREE ", w: 1..9\nc: N of 0..5\nroot: 1..N\n[promises]\ntree(e.u, e.v)",
        TREE "\n[promises]\ntree(e.u, e.v)\ne.u < e.v",
        TREE "\n[promises]\ntree(e.u, e.v)\ndistinct(e.v)\ne.v != 1\nsorted(e.u)",
        "N: 2..300\ne: N - 1 lines of u: 0..N - 2, v: u + 1..N - 1\n[promises]\ntree(e.u, e.v)",
        "N: 2..40, M: 1..900\n" EDGES "\n[promises]\nconnected(e.u, e.v)\nsimple(e.u, e.v)",
        "N: 1..300\nM: 0..200\n" EDGES "\n[promises]\nconnected(e.u, e.v)",
        "N: 1..30, M: 1..900\n" EDGES "\n[promises]\nsimple(e.u, e.v)\nacyclic(e.v, e.u)",
        "N: 2..30, M: 1..200\n" EDGES "\n[promises]\nacyclic(e.u, e.v) and connected(e.u, e.v)",
        "N: 2..1000000000, M: 1..50\n" EDGES "\n[promises]\nacyclic(e.u, e.v)\nsimple(e.u, e.v)",
        "M: 1..26\ne: M lines of u: \"a\"..\"z\", is: word \"is\", v: "
        "\"a\"..\"z\"\n[promises]\nacyclic(e.u, e.v)\ndistinct(e.u)\nM < 9",
        "N: 1..30\nc: N x N of 0..99\n[promises]\nsymmetric(c)\ndiagonal(c, 0)\ncount(c, 0) = N",
        "N: 3..30, M: 3..30\ng: N x M of \".#S\"\n[promises]\nborder(g, \"#\")\ncount(g, \"S\") = "
        "1\nconnected(g, \".S\")",
        "N: 1..500\na: N of 1..1000000\n[promises]\nsum(a) <= 300\nsorted(a)",
        "N: 1..100, M: 1..100000\na: N of 1..1000\n[promises]\nsum(a) >= M",
        "N: 1..50, S: -500..500\na: N of -9..9 | 20\n[promises]\nsum(a) = S",
        "N: 1..30, M: 1..30\nt: M lines of k: 0..N, who: k of "
        "1..N\n[promises]\ndistinct(t.who)\nsum(t.k) <= 200",
        "N: 1..30\nt: N lines of 0..9 of 1..99\nlast: 1..9\n[promises]\nincreasing(t)\nsum(t) <= "
        "300",
        "N: 1..400\np: N lines of name: 1..9 of \"abc\", age: 1..99\n[promises]\ndistinct(p.name)",
        "s: 1..200 of \"()\", t: 1..9 of \"xy\", k: 1..len(s)\n[promises]\ncount(s, \"(\") = "
        "count(s, \")\")",
        "line: 1..80 of \"ab, \"",
        "N: 1..99, a: N of -9.99..9.99\nx: 0..0.5, y: x..N\n[promises]\nsum(a) > 1.5",
        "N: 1..9, Q: 1..200\nq: Q lines of either\n op: word \"push\", x: 1..N\n op: word \"pop\"\n"
        " op: word \"add\", k: 1..3, y: k of 1..9\n[promises]\ncount(q.op, word \"pop\") <= "
        "count(q.op, word \"push\")",
        "N: 2..50\nq: N lines of either\n t: 0, a: 1..N, b: 1..N\n t: 1, a: 1..N, b: 1..N, c: "
        "-5..5\n[promises]\nq.a < q.b\ncount(q.t, 1) >= 1",
        "N: 1..30\njobs: N lines of time: 1..99, after: 0..index(jobs) of 1..N, end: -1",
        "N: 1..200\nt: N lines of a: 1..2 * N, b: 1..2 * N\n[promises]\nt.a < t.b\nunique(t.a, "
        "t.b)",
        "N: 2..90, M: 1..60\n" EDGES
        "\nS: 1..N, T: 1..N\n[promises]\nS != T\nreaches(e.u, e.v, S, T)",
        "N: 2..90, M: 1..60\n" EDGES "\n[promises]\nsimple(e.u, e.v)\njoins(e.u, e.v, 1, N)",
        "s: 2..400 of \"()\"\n[promises]\nbalanced(s)",
        "N: 1..20\nt: N lines of 1..99 of \"a()[]\"\n[promises]\nbalanced(t)",
        "N: 1..30, M: 3..30\ng: N x M of 0..1\n[promises]\n2 <= regions(g, 1) <= 6",
        "N: 2..60, M: 2..60\ng: N x M of \"01\"\n[promises]\njoins(g, \"1\", 0, 0, N - 1, M - 1)",
        "N: 1..30\ng: N x N of 0..1\na: 1..N, b: 1..N\nc: 1..N, d: 1..N\n[promises]\n"
        "g[a - 1][b - 1] = 0\njoins(g, 0, a - 1, b - 1, c - 1, d - 1)",
        "N: 3..100, K: 1..9999\nw: N lines of a: 1..999, b: 1..999\n[promises]\n"
        "sum(min(w.a, w.b)) <= K",
        "N: 1..50, D: 1..999\nr: N lines of a: 1..99, b: a..99, c: 1..a\n[promises]\n"
        "D <= sum((r.b - r.a) / r.c + 1)",
        "N: 1..500\na: N lines of x: -999..999\n[promises]\na.x % 7 = -3 or abs(a.x) < 2",
        "N: 2..9\ne: N x 2 of u: 1..N, v: 1..N\n[promises]\njoins(e.u, e.v, 1, N)",
        "N: 2..300\nparent: N - 1 of 1..index(parent) + 1",
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        expect_whole_series(parse_input(inputs[i]), inputs[i]);
    expect_whole_series(parse("schema = 1\ncases = 1..9 until 0 0\n[input]\na: 0..1, b: 0..1"),
                        "until 0 0");
}

static void given_sizes_are_kept(void **state)
{
    (void)state;
    Description *description = parse_input("N: 1..90, K: 1..N, M: 1..90\ng: N x M of 0..1");
    const int64_t sizes[][MAX_SIZES] = {{7, 31}, {INT64_MIN, 2}, {91, 1}};
    const size_t cells[] = {217, 180, 0};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        Error error;
        Values *values;
        Style style = {SCALE_LARGEST, .sizes = sizes[i]};
        assert_true(values_generate(description, style, &(Random){i}, &values, &error));
        assert_int_equal(values ? record_count(values, &description->blocks[1]) : 0, cells[i]);
        values_free(values);
    }
    description_free(description);
}

static const char *pick(Random *random, const char *const *words, size_t count)
{
    return words[random_below(random, (uint32_t)count)];
}

#define PICK(random, ...)                                                                          \
    pick(random, (const char *[]){__VA_ARGS__}, COUNT_OF(((const char *[]){__VA_ARGS__})))

static void write_random_number(Writer *out, Random *random, unsigned depth)
{
    if (!depth || random_chance(random, 2)) {
        write_text(out, PICK(random, "N", "K", "0", "2", "7", "count(g, 1)", "count(g, 0..K)",
                             "max(a)", "min(g)", "g[0][K]", "a[N - 1]", "p.x", "p.y",
                             "count(p.x, 2)", "sum(a)", "g[p.x][p.y]"));
        return;
    }
    const char *sign = PICK(random, "+", "-", "*", "/", ",");
    write_text(out, *sign == ',' ? PICK(random, "min(", "max(") : "(");
    write_random_number(out, random, depth - 1);
    write_text(out, sign);
    if (*sign == '/')
        write_text(out, "(N - 2))");
    else
        write_random_number(out, random, depth - 1);
    if (*sign != '/') write_char(out, ')');
}

static void write_random_promise(Writer *out, Random *random)
{
    if (random_chance(random, 4)) {
        write_text(out,
                   PICK(random, "border(g, 1)", "distinct(a)", "increasing(a)",
                        "distinct(p.x, p.y)", "increasing(p.x)", "sorted(a)", "connected(g, 0..1)",
                        "simple(p.x, p.y)", "acyclic(p.y, p.x)", "diagonal(g, 0)"));
    } else {
        write_random_number(out, random, 2);
        write_text(out, PICK(random, " < ", " <= ", " = ", " != ", " >= "));
        write_random_number(out, random, 1);
    }
    if (!random_chance(random, 4)) return;
    write_text(out, PICK(random, " or ", " and "));
    write_random_promise(out, random);
}

static void random_promises_are_kept_or_given_up(void **state)
{
    enum { DESCRIPTIONS = 60, CASES = 30 };
    unsigned found = 0;
    size_t changes = 0;
    (void)state;
    for (uint64_t seed = 0; seed < DESCRIPTIONS; seed++) {
        Random random = {seed};
        Writer text = {0};
        write_text(&text, "N: 1..7, K: 0..N\ng: N x K + 1 of 0..2 | 5\na: N of -3..9\n"
                          "p: K lines of x: 0..N - 1, y: 0..x + 1\n[promises]\n");
        for (uint32_t count = random_between(&random, 1, 3); count--; write_char(&text, '\n'))
            write_random_promise(&text, &random);
        Description *description = parse_input(writer_text(&text));
        found += try_series(description, seed, CASES, &changes);
        description_free(description);
        writer_free(&text);
    }
    assert_true(found > DESCRIPTIONS * CASES * 2 / 3);
    assert_true(changes > found);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shipped_problems_keep_their_promises),
        cmocka_unit_test(hard_promises_are_met_by_repair),
        cmocka_unit_test(every_form_is_made_read_and_changed),
        cmocka_unit_test(given_sizes_are_kept),
        cmocka_unit_test(random_promises_are_kept_or_given_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
