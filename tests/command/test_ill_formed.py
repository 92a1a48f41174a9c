"""Each ill-formed program gets exactly one error, at its line, and no output."""

import re
import unittest
from pathlib import Path
from subprocess import CompletedProcess

from tests.harness.tools import CLFRONT, attempt, read


def errors_of(source: str) -> tuple["CompletedProcess[str]", list[tuple[str, str]]]:
    done = attempt(CLFRONT, "-", input=source)
    return done, re.findall(r":(\d+):\d+: error: (.*)", done.stderr)


class IllFormed(unittest.TestCase):
    def test_each_program_gets_its_error(self) -> None:
        lines = read(Path(__file__).with_name("ill_formed.txt")).splitlines()[1:]
        for source, message in zip(lines[::2], lines[1::2]):
            with self.subTest(source):
                done, errors = errors_of(source)
                self.assertEqual((done.returncode, done.stdout), (1, ""))
                self.assertEqual(errors, [("1", message.strip())])

    def test_several_errors_come_in_one_run_without_cascades(self) -> None:
        _, errors = errors_of("""struct Ray { Vector origin; float length; };
            float reach(const Ray &ray) { return ray.origin.x + ray.length; }
            int main() {
                auto ray = make_ray();
                int bounces = 1 +;
                float far = ray.length * bounces;
                return reach(far, far);
            }""")
        self.assertEqual([line for line, _ in errors], ["1", "4", "5", "7"])

    def test_an_error_in_a_template_leads_to_the_users_call(self) -> None:
        done, errors = errors_of("""template <class T> int size(T item) { return item.size(); }
            template <class T> int twice(T item) { return 2 * size(item); }
            int main() { return twice(1.5f); }""")
        self.assertEqual([line for line, _ in errors], ["1"])
        self.assertEqual(re.findall(r":(\d+):\d+: note: in '(.*?)'", done.stderr),
                         [("2", "size<float>"), ("3", "twice<float>")])

    def test_a_failed_call_says_why_for_each_candidate(self) -> None:
        done, _ = errors_of("""void paint(int *pixel); void paint(int, int);
            template <class T> void paint(T *, T *);
            template <class T, class = typename T::colour> void paint(T);
            int main() { paint(1.5f); }""")
        for reason in ("argument 1, 'float', does not convert to 'int *'",
                       "'paint(int, int)' does not fit: it takes 2 arguments, not 1",
                       "'float' is not a class"):
            self.assertIn(reason, done.stderr)

    def test_limits_are_named(self) -> None:
        for source, limit in (
                ("int x = " + "(" * 5000 + "1" + ")" * 5000 + ";", "limit of 1000"),
                ("void f() " + "{" * 5000 + "}" * 5000, "limit of 1000"),
                ("struct A {" + "struct B { struct A {" * 1000 + "};" * 2001, "limit of 1000"),
                ("int x = 1" + " + 1" * 20000 + ";", "10000 operators"),
                ("void f(int x) {" + "if (x) x++; else " * 20000 + "; }", "10000 else-ifs"),
                ("template <int N, int M> struct T : T<N - 1, 2 * M>, T<N - 1, 2 * M + 1> {};"
                 "template <int M> struct T<0, M> {}; T<28, 0> t;", "4096 paths"),
                ("template <int N, int M> constexpr int v = v<N - 1, 2 * M> + v<N - 1, 2 * M + 1>;"
                 "template <int M> constexpr int v<0, M> = 1; int a[v<28, 0>];", "500000"),
                ("char huge[1L << 30][1L << 30];", "too large")):
            with self.subTest(limit):
                done, _ = errors_of(source)
                self.assertEqual(done.returncode, 1)
                self.assertIn(limit, done.stderr)
