"""Trees, graphs, words and the other forms, through the commands."""

import unittest
from collections import Counter

from files import FilesTest

TREE = "N: 2..2000\ne: N - 1 lines of u: 1..N, v: 1..N"
GRAPH = "N: 2..400, M: 1..3000\ne: M lines of u: 1..N, v: 1..N\n[promises]\nsimple(e.u, e.v)"
QUERIES = """Q: 1..50
ops: Q lines of either
    op: word "push", x: 1..100
    op: word "pop"
"""
BRACKETS = 's: 1..9 of "()[]"\n[promises]\nbalanced(s)'
TEAMS = "M: 1..20\nteams: M lines of k: 1..9, who: k of 1..9\n[promises]\ndistinct(teams.who)"

# Vertex i has the parent p[i], and so d[i] edges above it. The edges may come in any order.
DEPTHS = """p[1] = 1
    for (round = 0; round < n[0]; round++) for (i = 1; i < c; i += 2) for (j = 0; j < 2; j++)
        if (p[n[i + j]] && !p[n[i + 1 - j]]) {
            p[n[i + 1 - j]] = n[i + j]; d[n[i + 1 - j]] = d[n[i + j]] + 1
            if (d[n[i + j]] >= 3) deep = 1
        }
"""


class Graph:
    def __init__(self, text: str) -> None:
        head, *rows = ([int(word) for word in line.split()] for line in text.splitlines())
        self.edges = [(u, v) for u, v in rows]
        self.neighbours: dict[int, list[int]] = {v: [] for v in range(1, head[0] + 1)}
        for u, v in self.edges:
            self.neighbours[u].append(v)
            self.neighbours[v].append(u)
        self.degrees = Counter(map(len, self.neighbours.values()))

    def distances(self, start: int) -> dict[int, int]:
        found, queue = {start: 0}, [start]
        for u in queue:
            for v in self.neighbours[u]:
                if v not in found:
                    found[v] = found[u] + 1
                    queue.append(v)
        return found


class Structure(FilesTest):
    def graph(self, path: str, family: str, seed: int = 1) -> Graph:
        return Graph(self.output("gen", path, "--family", family, "--seed", seed))

    def test_trees_have_their_shapes_at_full_size(self) -> None:
        path = self.problem(TREE + "\n[promises]\ntree(e.u, e.v)")
        for family, degrees in {
            "path": {1: 2, 2: 1998},
            "star": {1: 1999, 1999: 1},
            "broom": {1: 1000, 2: 999, 1000: 1},
            "binary": {1: 1000, 2: 2, 3: 998},
        }.items():
            self.assertEqual(self.graph(path, family).degrees, degrees, family)
        for family in "caterpillar", "random", "uniform", "dense", "equal":
            self.assertEqual(len(self.graph(path, family).distances(1)), 2000, family)
        in_order = [(v - 1, v) for v in range(2, 2001)]
        orders = {self.graph(path, "path", seed).edges == in_order for seed in range(12)}
        self.assertEqual(orders, {True, False})

    def test_graphs_have_theirs(self) -> None:
        path = self.problem(GRAPH)
        self.assertEqual(self.graph(path, "cycle").degrees, {2: 400})
        self.assertEqual(self.graph(path, "grid").degrees, {2: 4, 3: 72, 4: 324})
        self.assertLess(len(self.graph(path, "pieces").distances(1)), 400)
        self.assertEqual(len(self.graph(path, "sparse").edges), 450)
        dense = self.graph(path, "dense")
        self.assertEqual((len(set(map(frozenset, dense.edges))), max(dense.degrees)), (3000, 77))
        whole = self.problem(GRAPH + "\nconnected(e.u, e.v)")
        self.assertIn("unknown family", self.refusal("gen", whole, "--family", "pieces"))

    def test_a_validator_that_wants_a_tree_gets_large_ones(self) -> None:
        find = "function f(x) { while (p[x]) x = p[x]; return x }\n"
        self.write("v", find + "NR > 1 { if (f($1) == f($2)) exit 1; p[f($1)] = f($2) }")
        path = self.problem(TREE, "validator = cmd:awk -f v")
        self.assertEqual(self.graph(path, "path").degrees, {1: 2, 2: 1998})
        large = self.awk("w", "print (n[0] > 40)")
        self.assertEqual(self.shrunk(path, large, "--reference", "cmd:echo 0").split()[0], "41")

    def test_shrinking_keeps_a_tree(self) -> None:
        path = self.problem(TREE.replace("2000", "60") + "\n[promises]\ntree(e.u, e.v)")
        wrong = self.awk("w", DEPTHS + "print deep + 0")
        text = self.shrunk(path, wrong, "--reference", "cmd:echo 0")
        self.assertEqual(text, "5\n1 2\n2 3\n3 4\n4 5\n")


class Forms(FilesTest):
    def test_check_names_the_fault(self) -> None:
        graph = "N: 1..9, M: 0..9\ne: M lines of u: 1..N, v: 1..N\n[promises]\n"
        for layout, text, message in [
            (graph + "tree(e.u, e.v)", "4 3\n1 2\n2 3\n3 1\n", ":4: .*from 3 to 1 closes a cycle"),
            (graph + "connected(e.u, e.v)", "4 2\n1 2\n2 4\n", "no path leads from 1 to 3"),
            (graph + "simple(e.u, e.v)", "3 2\n1 2\n2 1\n", ":3: .*earlier edge joins 2 and 1"),
            (graph + "acyclic(e.u, e.v)", "3 3\n1 2\n2 1\n1 3\n", "closes a cycle"),
            (TEAMS, "2\n2 1 2\n3 1 2 1\n", r":3: .*teams.who\[1\]\[2\] is 1, in a repeat"),
            (QUERIES, "2\npop\npush 101\n", r":3: .*ops.x\[1\] is 101, but .* 1..100"),
            (QUERIES, "2\npop\npeek\n", ":3: .*'peek' has none of the forms of ops"),
            ('s: 1..3 of "ab"', "abab\n", r"len\(s\) is 4"),
            (BRACKETS, "([)]\n", r's\[2\] is "\)"'),
            (BRACKETS, "(()[]\n", r's\[0\] is "\("'),
            (BRACKETS, "())\n", r's\[2\] is "\)"'),
            ("x: -9.99..9.99", "-10\n", "x is -10.00, but the problem allows -9.99..9.99"),
            ("x: -9.99..9.99", "0.125\n", "more places"),
            ("a: 3 of 1..9\n[promises]\nsum(a) <= 9", "4 4 4\n", r"sum\(a\) is 12"),
        ]:
            said = self.output("check", self.problem(layout), stdin=text, status=1)
            self.assertRegex(said, message)
        said = self.refusal("check", self.problem(TEAMS), stdin="1\n3 1 2\n")
        self.assertIn(":2: row 1 of teams is too short", said)

    def test_strings_are_read_as_they_stand(self) -> None:
        path = self.problem('a: 1..9 of "ab, "\nb: 0..3 of "ab"\nk: 1..9', "reference = cmd:cat")
        text = "a,  b\n\n7\n"
        self.assertEqual(self.output("solve", path, stdin=f"예제 입력 1\n{text}"), text)

    def test_records_shrink_with_their_lists_and_forms(self) -> None:
        zero = "--reference", "cmd:echo 0"
        self.write("w", '$2 > 76 { big = 1 } $1 == "pop" && big { k = 1 } END { print k + 0 }')
        text = self.shrunk(self.problem(QUERIES), "cmd:awk -f w", *zero)
        self.assertEqual(text, "2\npush 77\npop\n")
        self.write("w", "{ for (i = 2; i < NF; i++) k += $i > 7 } END { print (k > 0) }")
        self.assertEqual(self.shrunk(self.problem(TEAMS), "cmd:awk -f w", *zero), "1\n2 8 1\n")
        path = self.problem('N: 1..9\nwords: N lines of 1..30 of "abc"')
        wrong = self.awk("w", "print (n[c - 1] ~ /cab/)")
        self.assertEqual(self.shrunk(path, wrong, *zero), "1\ncab\n")

    def test_a_remainder_is_met_at_full_size_and_in_shrinking(self) -> None:
        layout = "N: 3..100, d: -360..360\ng: N x N of 0..1\n[promises]\nN % 2 = 1\nd % 45 = 0"
        path = self.problem(layout)
        heads = [self.output("gen", path, "--family", "uniform", "--seed", seed).split()[:2]
                 for seed in range(12)]
        self.assertEqual({(int(n) % 2, int(d) % 45) for n, d in heads}, {(1, 0)})
        self.assertEqual(max(int(n) for n, _ in heads), 99)
        wrong = self.awk("w", "print (n[0] > 5 && n[1] > 50)")
        text = self.shrunk(path, wrong, "--reference", "cmd:echo 0")
        self.assertEqual(text.split()[:2], ["7", "90"])

    def test_a_sum_of_terms_takes_in_every_form_and_keeps_the_size(self) -> None:
        forms = ' op: word "a", x: 1..9\n op: word "b", x: 1..9\n op: word "c"'
        layout = f"Q: 1..5\nq: Q lines of either\n{forms}\n[promises]\nsum(2 * q.x) = 20"
        path = self.problem(layout)
        self.assertIn("legal", self.output("check", path, stdin="3\na 4\nc\nb 6\n"))
        self.assertIn("is broken", self.output("check", path, stdin="2\na 5\nb 6\n", status=1))
        layout = "N: 1..9999\ne: N lines of a: 1..99, b: 1..99\n[promises]\nsum(e.a * e.b) <= 100"
        text = self.output("gen", self.problem(layout), "--family", "uniform")
        self.assertEqual(text, "100\n" + "1 1\n" * 100)

    def test_abs_cannot_double_the_work_without_end(self) -> None:
        path = self.problem("N: 1..9\n[promises]\n" + "abs(" * 40 + "N" + ")" * 40 + " >= 1")
        self.assertIn("terms and operations", self.refusal("gen", path))

    def test_a_failure_on_the_edge_of_the_stack_stays_shrunk(self) -> None:
        """A warm runtime has a few frames more, so the smallest that fails there passes afresh."""
        body = "sys.setrecursionlimit(50)\nf = lambda k: k and f(k - 1)\nprint(f(n[0]))"
        path = self.problem("N: 1..5000\na: N of 0")
        (self.dir / "large.in").write_text("5000\n" + "0 " * 5000)
        options = "--reference", "cmd:echo 0", "--input", "large.in"
        size = int(self.shrunk(path, self.script("deep.py", body), *options).split()[0])
        self.assertIn(size, range(48, 200))
        self.assertNotIn("flaky", self.report)

    def test_an_ending_follows_the_cases_and_is_none_of_them(self) -> None:
        path = self.problem("a: 0..1, b: 0..1", "cases = 1..30 until 0 0")
        *cases, last = self.output("gen", path).splitlines()
        self.assertEqual((len(cases), set(cases), last), (30, {"0 1", "1 0", "1 1"}, "0 0"))
        self.assertIn("without its last line", self.refusal("check", path, stdin="1 1\n"))
        self.assertIn("more follows", self.refusal("check", path, stdin="1 1\n0 0\n1 1\n"))
        right, wrong = "cmd:awk '$1 + $2 { print $1 + $2 }'", "cmd:awk '$1 + $2 { print 1 }'"
        self.assertEqual(self.shrunk(path, wrong, "--reference", right), "1 1\n0 0\n")
        path = self.problem("a: 1..9", "cases = 1..3 until end")
        lines = self.output("solve", path, "--reference", "cmd:wc -l", stdin="4\n5\n")
        self.assertEqual(lines, "2\n")
        self.assertIn("count of cases is 4", self.output("check", path, stdin="1\n" * 4, status=1))

    def test_a_total_is_shared_among_the_cases(self) -> None:
        layout = "N: 2..1000\na: N of 0..1\n[promises]\ntotal(N) <= 1000"
        path = self.problem(layout, "cases = 1..1000")
        for count in 1, 8:
            lines = self.output("gen", path, "--family", "uniform", "--cases", count).splitlines()
            self.assertEqual(lines[1::2], [str(1000 // count)] * count)
        most = self.output("gen", path)
        self.assertIn("500 cases, legal", self.output("check", path, stdin=most))
        case = "600\n" + "0 " * 600 + "\n"
        said = self.output("check", path, stdin="2\n" + 2 * case, status=1)
        self.assertIn("the total is 1200", said)

    def test_a_tolerance_is_absolute_or_relative(self) -> None:
        path = self.problem("x: 0.00..5000.00", "tolerance = 1e-3\nreference = cmd:cat")
        near = self.awk("near", 'printf "%.6e\\n", n[0] * 1.0009')
        self.call("stress", path, near, "--cases", 60)
        self.assertEqual(self.shrunk(path, self.awk("far", "print n[0] * 1.0021")), "0.48\n")

    def test_released_names_and_strings_keep_their_meaning(self) -> None:
        names = "word: 2, sum: word + 1, tree: sum, either: 1\n"
        path = self.problem(names + "len: either lines of either")
        self.assertEqual(self.output("gen", path), "2 3 3 1\n1\n")
        result = self.call("gen", self.problem('op: "push" | "pop"'))
        self.assertRegex(result.stdout, "^[pusho]\n$")
        self.assertIn('word "push" | word "pop"', result.stderr)


class Series(FilesTest):
    def tried(self, layout: str, cases: int) -> list[str]:
        """The inputs that stress gives a solution, in order."""
        logger = "cmd:tr '\\n' / >>log; echo >>log; echo 0"
        args = "--reference", "cmd:echo 0", "--cases", cases, "--threads", 1
        self.call("stress", self.problem(layout), logger, *args)
        return (self.dir / "log").read_text().splitlines()

    def test_the_tiniest_cases_come_first(self) -> None:
        first = set(self.tried("N: 1..1000\na: N of 0..1", 14)[:16])
        self.assertLessEqual({"1/0/", "1/1/", "2/0 0/", "2/0 1/", "2/1 0/", "2/1 1/"}, first)

    def test_values_meet_however_wide_their_ranges(self) -> None:
        path = self.problem("N: 5..99, K: -1000000000..1000000000\na: N of -1000000..1000000")
        meets = "for (i = 2; i < c; i++) k += n[i] == n[1]; print (k > 1 && n[1] > 1)"
        text = self.shrunk(path, self.awk("w", meets), "--reference", "cmd:echo 0")
        self.assertEqual(text.split().count(text.split()[1]), 3)


if __name__ == "__main__":
    unittest.main()
