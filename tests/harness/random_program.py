"""Writes seeded random programs whose output C++17 fully defines.

They mix pointers into every storage, objects with observable lifetimes, virtual calls through
multiple and virtual bases, recursion and irregular control flow. Arithmetic is unsigned, and
effects occur only where their order is fixed. `python3 -m tests.harness.random_program SEED`
prints one.
"""

import random
import sys
from dataclasses import dataclass, field, replace

FUNCTIONS = 5
CLASSES = 6

PRELUDE = """#include <cstdio>
#include <cstring>
typedef unsigned u32;
u32 digest, fuel;
void note(u32 v) { digest = digest * 31 + v; }
struct Pod { u32 a; unsigned char b; u32 c[2]; unsigned short low : 5, high : 9; };
struct Link { u32 *to; const u32 *from; };
struct Life {
    u32 v;
    const Life *self;
    Life(u32 v) : v(v), self(this) { note(v); }
    Life(const Life &o) : v(o.v + 1), self(this) { note(o.self == &o); }
    Life &operator=(const Life &o) { v = o.v * 3; return *this; }
    ~Life() { note(v + (self == this)); }
};
u32 shared[4];
const u32 table[4] = {11, 22, 33, 44};
Pod shared_pod;
const Pod fixed_pod = {1, 2, {3, 4}, 5, 6};
u32 *owned;
Link *saved;
Pod mix(Pod x, const Pod &y) { x.a += y.c[1]; x.c[0] ^= y.a; x.high += y.b; return x; }
u32 *either(u32 *x, u32 *y, u32 which) { return which & 1 ? x : y; }
Life grow(const Life &l, u32 n) { return Life(l.v + n); }
struct Root {
    u32 own = 7;
    virtual ~Root() { note(own); }
    virtual u32 work(u32 depth, u32 *p) { return *p += own + depth; }
    virtual const u32 *peek() const { return &own; }
};
struct Side { u32 side = 9; virtual u32 turn(u32 v) { return side += v; } };
"""


@dataclass
class Scope:
    """What a statement may name."""

    numbers: list[str] = field(default_factory=list)
    pointers: list[str] = field(default_factory=list)
    pods: list[str] = field(default_factory=list)
    lives: list[str] = field(default_factory=list)
    roots: list[str] = field(default_factory=list)
    jumps: list[str] = field(default_factory=list)
    result: str = "u32"

    def inner(self, *jumps: str) -> "Scope":
        return replace(self, numbers=self.numbers[:], pointers=self.pointers[:], pods=self.pods[:],
                       lives=self.lives[:], roots=self.roots[:], jumps=self.jumps + list(jumps))


class Writer:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.names = 0
        self.results = [self.random.choice(["u32", "u32", "Pod", "Life"]) for _ in range(FUNCTIONS)]

    def pick(self, *choices: object) -> str:
        """Takes one choice that is not false, and calls it if it is a function."""
        choice = self.random.choice([each for each in choices if each])
        return str(choice() if callable(choice) else choice)

    def fresh(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def place(self, scope: Scope, depth: int = 2) -> str:
        return self.pick(*scope.numbers, f"shared[{self.random.randrange(4)}]",
                         depth and (lambda: f"(*{self.pointer(scope, depth - 1)})"),
                         depth and (lambda: f"{self.pod(scope)}.c[{self.value(scope, 0)} & 1]"),
                         lambda: f"{self.pod(scope)}.a", *[f"{life}.v" for life in scope.lives],
                         *[f"{root}->own" for root in scope.roots])

    def pod(self, scope: Scope) -> str:
        return self.pick(*scope.pods, "shared_pod")

    def pointer(self, scope: Scope, depth: int = 2) -> str:
        def other() -> str:
            return self.pointer(scope, depth - 1)

        return self.pick(*scope.pointers, lambda: f"&{self.place(scope, 0)}", "(owned + 1)",
                         depth and (lambda: f"either({other()}, {other()}, depth)"),
                         depth and (lambda: f"(depth & 2 ? {other()} : {other()})"),
                         depth and (lambda: f"(u32 *)((unsigned long)({other()}) ^ 0)"))

    def source(self, scope: Scope) -> str:
        return self.pick(lambda: self.pointer(scope, 1), "table + 2", "fixed_pod.c",
                         *[f"{root}->peek()" for root in scope.roots])

    def value(self, scope: Scope, depth: int = 2) -> str:
        def other() -> str:
            return self.value(scope, depth - 1)

        if not depth:
            return self.pick(*scope.numbers, f"{self.random.randrange(100)}u", "depth")
        return self.pick(lambda: self.place(scope, 1), lambda: f"*({self.source(scope)})",
                         lambda: f"({other()} {self.random.choice('+-*^|&')} {other()})",
                         lambda: f"({other()} % 3 ? {other()} : {other()})",
                         lambda: f"u32({other()} < {other()} || {other()} == 5)",
                         lambda: f"({other()} >> ({other()} & 7))",
                         lambda: f"u32({self.pod(scope)}.{self.pick('b', 'low', 'high')})",
                         lambda: f"u32({self.pointer(scope, 1)} == ({self.source(scope)}))")

    def call(self, scope: Scope) -> tuple[str, str]:
        index = self.random.randrange(FUNCTIONS)
        pods = [*scope.pods, "fixed_pod", "shared_pod"]
        return self.results[index], (f"f{index}(depth - 1, {self.pointer(scope)}, "
                                     f"{self.random.choice(pods)}, {self.random.choice(pods)})")

    def effect(self, scope: Scope) -> str:
        """An expression with side effects, whose value is a u32."""
        def called() -> str:
            result, text = self.call(scope)
            return text + {"u32": "", "Pod": ".a", "Life": ".v"}[result]

        return self.pick(
            called, called, lambda: f"grow(Life({self.value(scope, 0)}), 2).v",
            lambda: f"({self.value(scope)} & 1 ? {called()} : Life(4).v)",
            lambda: f"u32({called()} & 1 && {called()} & 2)",
            *[lambda root=root: f"{root}->work(depth - 1, {self.pointer(scope)})"
              for root in scope.roots],
            *[f"(dynamic_cast<Side *>({root}) ? dynamic_cast<Side *>({root})->turn(3) : 1)"
              for root in scope.roots])

    def declaration(self, scope: Scope) -> str:
        def declare(kind: list[str], text: str) -> str:
            name = self.fresh("v")
            kind.append(name)
            return text.replace("@", name)

        def called() -> str:
            result, text = self.call(scope)
            kinds = {"u32": scope.numbers, "Pod": scope.pods, "Life": scope.lives}
            return declare(kinds[result], f"{result} @ = {text};")

        def linked() -> str:
            link = f"Link @_in[2] = {{{{{self.pointer(scope)}, {self.source(scope)}}}}};"
            carry = self.pick("@_in[1] = @_in[0];", "*saved = @_in[0]; @_in[1] = *saved;",
                              "memcpy(@_in + 1, @_in, sizeof(Link));")
            return declare(scope.pointers,
                           f"{link} {carry} note(*@_in[1].from); u32 *@ = @_in[1].to;")

        kind = f"K{self.random.randrange(CLASSES)}"
        return self.pick(
            called, linked, lambda: declare(scope.numbers, f"u32 @ = {self.value(scope)};"),
            lambda: declare(scope.numbers, f"u32 &@ = {self.place(scope)};"),
            lambda: declare(scope.pointers, f"u32 *@ = {self.pointer(scope)};"),
            lambda: declare(scope.pods, f"Pod @ = mix({self.pod(scope)}, {self.pod(scope)});"),
            lambda: declare(scope.lives, f"Life @ = {self.pick(*scope.lives, 'Life(depth)')};"),
            lambda: declare(scope.roots, f"{kind} @_on_stack; Root *@ = &@_on_stack;"),
            lambda: declare(scope.roots, f"Owner @_owner{{new {kind}}}; Root *@ = @_owner.root;"))

    def returned(self, scope: Scope) -> str:
        result, text = self.call(scope)
        if result == scope.result and self.random.random() < 0.5:
            return f"return {text};"
        return {"u32": f"return {self.value(scope)};", "Pod": f"return {self.pod(scope)};",
                "Life": f"return Life({self.value(scope)});"}[scope.result]

    def compound(self, scope: Scope, depth: int) -> str:
        def block(*jumps: str) -> str:
            return self.block(scope.inner(*jumps), depth - 1)

        name = self.fresh("n")
        return self.pick(
            lambda: f"if ({self.value(scope)} & 1) {block()} else {block()}",
            lambda: f"if ({self.effect(scope)} & 1) {block()}",
            lambda: f"for (u32 {name} = 0; {name} < 2; {name}++) {block('break', 'continue')}",
            lambda: f"{{ u32 {name} = 0; do {block('break', 'continue')} "
                    f"while (++{name} < 2 && {self.effect(scope)} & 1); }}",
            lambda: f"switch ({self.value(scope)} % 4) {{ case 0: {block('break')} "
                    f"default: {block('break')} break; case 2: {block()} }}",
            lambda: f"{{ {block(f'goto {name}')} {name}:; }}",
            lambda: f"{{ u32 {name}_ = 0; {name}: {block()} if (!{name}_++) goto {name}; }}")

    def statement(self, scope: Scope, depth: int) -> str:
        def jump() -> str:
            action = self.pick(*[f"{each};" for each in scope.jumps], lambda: self.returned(scope))
            return f"if ({self.value(scope)} % 5 == 1) {action}"

        return self.pick(
            lambda: self.declaration(scope), lambda: self.declaration(scope), jump,
            lambda: f"{self.place(scope)} {self.pick('=', '+=', '^=')} {self.value(scope)};",
            lambda: f"{self.place(scope)} += {self.effect(scope)};",
            lambda: f"note({self.value(scope)});",
            lambda: f"{self.pod(scope)} = mix({self.pod(scope)}, {self.pod(scope)});",
            lambda: f"{self.pod(scope)}.{self.pick('b', 'low', 'high')} += {self.value(scope)};",
            scope.lives and (lambda: f"{self.pick(*scope.lives)} = {self.pick(*scope.lives)};"),
            depth and (lambda: self.compound(scope, depth)),
            depth and (lambda: self.compound(scope, depth)))

    def block(self, scope: Scope, depth: int) -> str:
        count = self.random.randint(1 + 2 * depth, 3 + 2 * depth)
        return "{\n" + "\n".join(self.statement(scope, depth) for _ in range(count)) + "\n}"

    def body(self, scope: Scope, depth: int, nothing: str) -> str:
        return (f"{{\nif (!depth || !fuel) return {nothing};\nfuel--;\n"
                f"{self.block(scope.inner(), depth)}\n{self.returned(scope)}\n}}\n")

    def classes(self) -> str:
        text = ""
        for index in range(CLASSES):
            bases = self.pick("virtual Root", "Side, Root", "Root, Side", "Root",
                              index and f"K{self.random.randrange(index)}")
            peek = self.pick("&extra", "table", "shared", "&own")
            text += (f"struct K{index} : {bases} {{\n"
                     f"    u32 extra = {index};\n    Life life{{{index}}};\n"
                     f"    K{index}() {{ note(*peek()); }}\n"
                     f"    ~K{index}() {{ note(extra); }}\n"
                     f"    const u32 *peek() const override {{ return {peek}; }}\n"
                     "    u32 work(u32 depth, u32 *p) override;\n};\n")
        return text + "struct Owner { Root *root; ~Owner() { delete root; } };\n"

    def program(self) -> str:
        heads = [f"{result} f{index}(u32 depth, u32 *p, Pod copy, const Pod &seen)"
                 for index, result in enumerate(self.results)]
        text = PRELUDE + self.classes() + "".join(f"{head};\n" for head in heads)
        for head, result in zip(heads, self.results):
            scope = Scope(pointers=["p"], pods=["copy"], result=result)
            nothing = {"u32": "*p", "Pod": "seen", "Life": "seen.a"}[result]
            text += head + self.body(scope, 2, nothing)
        for index in range(CLASSES):
            scope = Scope(numbers=["extra"], pointers=["p"], roots=["((Root *)this)"])
            text += f"u32 K{index}::work(u32 depth, u32 *p)" + self.body(scope, 0, "extra")
        calls = "".join(
            f"fuel = 300;\nf{index}(5, {self.pick('&mine', 'owned', 'shared')}, {{}}, fixed_pod);\n"
            'printf("%u %u %u %u\\n", digest, mine, shared[0] + owned[1], shared_pod.a);\n'
            for index in range(FUNCTIONS))
        return (f"{text}int main() {{\nu32 mine = 1;\nowned = new u32[2]();\nsaved = new Link;\n"
                f"{calls}}}\n")


if __name__ == "__main__":
    print(Writer(int(sys.argv[1])).program(), end="")
