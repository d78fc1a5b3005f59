"""Languages, compilers and flags, the cache, and code placement."""

import ctypes
import os
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

from driver import BOJ, DOUBLE_C, HELPER, LIBRARY, SWEA, ProgramTest, java, needs

PRINT_VALUE = '#include <stdio.h>\nint main(){printf("%d", VALUE);}\n'


class Languages(ProgramTest):
    def check(self, name, text, language, at_boj, **settings):
        """The statement allows 2 s and 512 MB."""
        report = self.assert_doubles(self.save(name, text), site=BOJ, **settings)
        self.assertEqual((report.language, report.seconds, report.megabytes), (language, *at_boj))
        self.assertEqual(report.notes, [])

    def test_c(self):
        self.check(
            "a.c", "#ifdef BOJ\n#ifdef ONLINE_JUDGE\n" + DOUBLE_C + "#endif\n#endif", "C", (2, 512)
        )

    @needs("javac")
    def test_java(self):
        body = "System.out.println(2 * new Scanner(System.in).nextInt());"
        self.check("Main.java", java(body), "Java", (5, 1040))

    def test_python(self):
        self.check("a.py", "print(2 * int(input()))", "Python", (8, 1056))
        self.assertEqual(self.drive("a.py", site=SWEA).seconds, 10)

    @needs("pypy3")
    def test_pypy(self):
        text = "import __pypy__\nprint(2 * int(input()))"
        self.check("a.py", text, "PyPy", (8, 1152), compiler="pypy3")
        self.check("b.py", "#!/usr/bin/env pypy3\n" + text, "PyPy", (8, 1152))

    @needs("node")
    def test_javascript(self):
        text = "console.log(2 * require('fs').readFileSync('./dev/stdin', 'utf8'))"
        self.check("a.js", text, "JavaScript", (8, 1024))

    @needs("rustc")
    def test_rust(self):
        text = (
            "fn twice<'a>(s: &'a str) -> i32 { 2 * s.trim().parse::<i32>().unwrap() }\n"
            "fn main() { let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap();\n"
            'println!("{}", twice(&s)); }'
        )
        self.check("my 1.rs", text, "Rust", (2, 512))

    @needs("kotlinc")
    def test_kotlin(self):
        text = "fun main(args: Array<String>) { println(2 * readLine()!!.toInt()) }"
        self.check("a.kt", text, "Kotlin", (5, 1040))

    def test_a_command_gets_its_languages_allowance(self):
        self.assertEqual(self.drive("cmd: /usr/bin/python3.11 a.py", site=BOJ).seconds, 8)
        self.assertEqual(self.drive("java", word=1, site=BOJ).seconds, 5)
        self.assertEqual(self.drive("./javanese", word=1, site=BOJ).seconds, 2)

    @needs("g++")
    def test_an_older_dialect(self):
        text = DOUBLE_C + "void f() throw(int) {}\n"
        for _ in ("built", "cached"):
            self.assertIn(
                "builds with -std=gnu++14", self.assert_doubles(self.save("a.cc", text)).notes[0]
            )


class Failures(ProgramTest):
    def check(self, name, text, place):
        report = self.refusal(self.save(name, text))
        self.assertIn(f"{name} does not build", report.error)
        for words in (report.error, report.diagnostics):
            self.assertIn(place, words)
            self.assertNotIn("ubmitted", words)
        self.assertEqual(list(self.cache.glob("*/*/*")), [])

    def test_compile_errors_name_the_users_file_and_line(self):
        self.check("my work/-a 1.c", "int main(){\r\n\r\nreturn nope;}", "my work/-a 1.c:3:")
        self.check("a.py", "\nprint(1\n", "a.py:2:1: error: SyntaxError: ")
        self.check("a.py", "x = 1\n\n  y = 2\n", "a.py:3:1: error: IndentationError: ")

    @needs("node")
    def test_in_javascript(self):
        self.check("a.js", "\nlet x = ;\n", "a.js:2:1: error: SyntaxError: ")

    @needs("javac")
    def test_in_java(self):
        self.check("[1] b.java", "package x;\n" + java("nope();"), "[1] b.java:4:")
        self.check("c.java", "class A {}", "no class has a method")

    def test_a_missing_tool_is_no_compile_error(self):
        self.environment["PATH"] = str(self.dir)
        for name, package in (
            ("a.cpp", "g++"),
            ("A.java", "default-jdk-headless"),
            ("a.py", "python3"),
        ):
            report = self.refusal(self.save(name, ""))
            self.assertIn(f"apt install {package}", report.error)
            self.assertEqual(report.diagnostics, "")
        self.assertIn("cannot find 'cc9'", self.refusal("a.cpp", compiler="cc9").error)

    def tool(self, name, script):
        (self.dir / self.save(name, f"#!/bin/sh\n{script}\n")).chmod(0o755)
        return f"./{name}"

    def check_not_tested(self, name, words, *inputs, **settings):
        report = self.refusal(name, *inputs, **settings)
        self.assertIn(words, report.error)
        self.assertEqual(report.diagnostics, "")

    def test_a_broken_compiler_is_no_compile_error(self):
        compiler = self.tool("cc", "echo 'cc: cannot execute cc1' >&2; exit 1")
        self.check_not_tested(self.save("a.c", DOUBLE_C), "cannot execute cc1", compiler=compiler)

    def test_a_missing_library_is_no_compile_error(self):
        for header, words in ("boost/absent.hpp", "libboost-dev"), ("bits/stdc++.h", "GCC's"):
            self.save("a.cpp", f"#include <{header}>\n")
            self.check_not_tested("a.cpp", words, compiler="cc", flags="-nostdinc -I.")

    def test_a_python_that_is_too_old_is_no_compile_error(self):
        """The complaints are those of Python 3.11."""
        def python(line, cause):
            words = f'  File "submitted.py", line 1\n    {line}\nSyntaxError: f-string{cause}\n'
            script = f'cat {self.dir / self.save("words", words)} >&2; exit 1'
            return self.tool("python3", f'grep -qs print submitted.py || exit 0; {script}')

        for line, cause in (
            ('print(f"{d["a"]}")', ": unmatched '['"),
            ("print(f'{' '.join(a)}')", ": expecting '}'"),
            ('print(f"{a}\\n")', " expression part cannot include a backslash"),
        ):
            self.check_not_tested(self.save("a.py", line), "3.12", compiler=python(line, cause))
        for line, cause in (
            ('print(f"{a")', ": expecting '}'"),
            ("print(f'{a[0')", ": unmatched '['"),
        ):
            report = self.refusal(self.save("a.py", line), compiler=python(line, cause))
            self.assertIn("does not build", report.error)

    @needs("javac")
    def test_a_jvm_that_cannot_start_is_no_crash(self):
        self.check_not_tested(self.save("Main.java", java("")), "cannot start", "1", flags="-Xmx1k")

    def test_a_cache_that_runs_nothing_is_no_crash(self):
        """As on a disk mounted with noexec, what is built may not run."""
        compiler = self.tool("cc", f'{shutil.which("cc")} "$@" && chmod -x program')
        self.check_not_tested(self.save("a.c", DOUBLE_C), "noexec", "1", compiler=compiler)

    def test_no_source(self):
        self.assertIn("cannot open a.c", self.refusal("a.c").error)
        self.assertIn("not a source file", self.refusal(self.save("a.txt", "")).error)
        self.assertIn("not C or C++", self.refusal(self.save("a.py", ""), role=LIBRARY).error)


class Choices(ProgramTest):
    def counting_compiler(self):
        """Returns a function that says how often it has run."""
        log = self.cache.parent / "log"
        log.touch()
        self.save("my cc", f"#!/bin/sh\necho >>'{log}'\nexec cc \"$@\"\n")
        (self.dir / "my cc").chmod(0o755)
        self.environment["BRICKSTONE_CC"] = "./my cc"
        return lambda: len(log.read_text())

    def test_flags_follow_the_judges(self):
        self.save("a.c", "#ifndef __OPTIMIZE__\n" + PRINT_VALUE + "#endif\n")
        self.environment["BRICKSTONE_CC_FLAGS"] = "-O0 -DVALUE=1"
        self.assertEqual(self.once("a.c").output, "1")
        self.assertEqual(self.once("a.c", flags="-UVALUE  -DVALUE=2").output, "2")

    def test_the_cache_goes_by_content(self):
        builds = self.counting_compiler()
        built = self.assert_doubles(self.save("a.c", DOUBLE_C)).built
        self.assert_doubles(self.save("elsewhere/b.c", DOUBLE_C))
        self.assertEqual(builds(), 1)
        os.remove(built)
        self.assert_doubles("a.c")
        self.assertEqual(self.once(self.save("a.c", DOUBLE_C.replace("2*", "3*"))).output, "3\n")
        self.assertEqual(builds(), 3)

    def test_a_damaged_build_is_made_again(self):
        built = Path(self.drive(self.save("a.c", DOUBLE_C)).built)
        for damage in (
            lambda: built.write_bytes(built.read_bytes()[:5000]),
            lambda: built.write_bytes(bytes(built.stat().st_size)),
            lambda: built.chmod(0o600),
            lambda: (built.parent / "seal").write_text(""),
        ):
            damage()
            self.assertEqual(self.assert_doubles("a.c").built, str(built))

    @needs("g++")
    def test_a_dialect_to_try_first(self):
        self.save("a.cpp", PRINT_VALUE.replace("VALUE", "__cplusplus > 201703"))
        self.assertEqual(self.once("a.cpp", dialect="-std=gnu++2a").output, "1")
        report = self.drive("a.cpp", "1", dialect="-std=gnu++99")
        self.assertEqual((report.runs[0].output, report.notes), ("0", []))

    def test_the_stores_stub_is_passed_over_for_an_installed_python(self):
        (self.dir / self.save("WindowsApps/python3", "#!/bin/sh\nexit 49\n")).chmod(0o755)
        home = self.dir / "Programs" / "Python" / "Python313"
        home.mkdir(parents=True)
        (home / "python").symlink_to(sys.executable)
        self.environment.update(PATH=str(self.dir / "WindowsApps"), LOCALAPPDATA=str(self.dir))
        self.assert_doubles(self.save("a.py", "print(2 * int(input()))"))

    @needs("javac")
    def test_an_editors_jdk(self):
        (self.dir / ".jdks").mkdir()
        (self.dir / ".jdks" / "own").symlink_to(Path(shutil.which("javac")).resolve().parents[1])
        self.environment.update(PATH=str(self.dir), USERPROFILE=str(self.dir), JAVA_HOME="")
        self.drive(self.save("Main.java", java("")))

    def test_a_changed_header_is_noticed(self):
        self.save("src/a.c", '#include "near.h"\n' + PRINT_VALUE)
        self.save("src/near.h", "#include <far.h>\n")
        for value, settings in enumerate([{"include": "inc"}] * 2 + [{"flags": "-I inc"}] * 2):
            self.save("inc/far.h", f"#define VALUE {value}\n")
            self.assertEqual(self.once("src/a.c", **settings).output, str(value))

    def test_builds_at_the_same_time(self):
        self.save("a.c", DOUBLE_C)
        reports = [self.finish(process) for process in [self.start("a.c", "4") for _ in range(6)]]
        self.assertEqual([report.runs[0].output for report in reports], ["8\n"] * 6)
        self.assertEqual(list(self.cache.glob("*/*/*")), [Path(reports[0].built).parent])

    def test_old_builds_go(self):
        old = Path(self.drive(self.save("a.c", DOUBLE_C)).built).parent
        os.utime(old, (0, 0))
        new = Path(self.drive("a.c", flags="-O1").built).parent
        self.assertEqual(list(self.cache.glob("*/*/*")), [new])

    def test_without_a_cache(self):
        self.cache.write_text("not a folder")
        self.assert_doubles(self.save("a.c", DOUBLE_C))

    def test_a_shim_is_asked_once(self):
        log = self.cache.parent / "log"
        self.save(
            "shims/python3", f"#!/bin/sh\necho >>'{log}'\nexec '{shutil.which('python3')}' \"$@\"\n"
        )
        (self.dir / "shims/python3").chmod(0o755)
        report = self.drive(self.save("a.py", "print(input())"), "1", "2", compiler="shims/python3")
        self.assertEqual([run.output for run in report.runs], ["1\n", "2\n"])
        self.assertEqual(log.read_text(), "\n")

    def test_a_helper_keeps_its_files_and_modules(self):
        self.save("tools/near.py", "WORD = 'near'")
        self.save(
            "tools/a.py",
            "import near, sys\n" f"print(near.WORD, sys.argv[1], open('{self.dir}/data').read())",
        )
        self.save("data", "kept")
        self.assertEqual(
            self.once("tools/a.py", role=HELPER, arguments="7").output, "near 7 kept\n"
        )


@needs("git")
class Revisions(ProgramTest):
    def setUp(self):
        super().setUp()
        self.save("src/a.c", '#include "value.h"\n' + PRINT_VALUE)
        for value in 1, 2:
            self.save("src/value.h", f"#define VALUE {value}\n")
            for words in "init -q", "add .", "-c user.name=a -c user.email=a commit -qm a":
                subprocess.run(["git", *words.split()], cwd=self.dir, check=True)
        self.save("src/value.h", "#define VALUE 3\n")

    def test_a_source_and_its_headers_come_from_the_revision(self):
        names = "git:HEAD~1:src/a.c", "git:HEAD:src/a.c", "src/a.c"
        self.assertEqual([self.once(name).output for name in names], ["1", "2", "3"])

    def test_a_path_starts_here_or_at_the_top(self):
        self.dir /= "src"
        for name in "git:HEAD:a.c", "git:HEAD:src/a.c":
            self.assertEqual(self.once(name).output, "2")

    def test_what_git_lacks(self):
        for name in "git:HEAD~2:src/a.c", "git:HEAD:b.c":
            self.assertIn(f"git cannot give {name}", self.refusal(name).error)
        for name in "git:a.c", "git:--help:a.c":
            self.assertIn("git:REVISION:PATH", self.refusal(name).error)


class Placement(ProgramTest):
    def test_layouts_cover_a_cache_line(self):
        text = (
            "#include <stdio.h>\n#include <stdint.h>\n"
            "__attribute__((noinline)) int f(int n)"
            "{int s=0; while(n>1) n=n%2?3*n+1:n/2,s++; return s;}\n"
            'int main(){int n; scanf("%d",&n);\n'
            'printf("%d %d %d", f(n), (int)((uintptr_t)f%64), (int)((uintptr_t)main%64));}'
        )
        self.save("a.c", text)
        outputs = [self.once("a.c", "27", layout=layout).output for layout in range(1, 6)]
        self.assertEqual(outputs, [f"111 {offset} {offset}" for offset in (0, 32, 16, 48, 8)])

    def test_a_shared_object(self):
        built = self.drive(
            self.save("a.c", "int twice(int n){return 2*n;}"), role=LIBRARY, layout=2
        ).built
        twice = ctypes.CDLL(built).twice
        self.assertEqual((twice(4), ctypes.cast(twice, ctypes.c_void_p).value % 64), (8, 32))


if __name__ == "__main__":
    unittest.main()
