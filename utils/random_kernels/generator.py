"""Random statements and kernels.

Every loop is bounded, and no two work-items race. A kernel takes the buffers
"out", with SLOTS elements for each work-item, and "in" and "table", with
INPUTS each.
"""

import contextlib
import random
from collections.abc import Callable, Iterator

from .expressions import UINT, Expressions, Place, Type, cast

GROUP_SIZE = 72
GROUPS = 2
SLOTS = 8
INPUTS = 64


class Kernel:
    def __init__(self, seed: int, requires_size: bool) -> None:
        self.requires_size = requires_size
        self.name = f"k{seed}"
        self.random = random.Random(seed)
        self.make = Expressions(self.random)
        self.lines: list[str] = []
        self.helpers: list[str] = []
        self.count = 0
        self.in_loop = False
        self.fields = [self.make.any_type() for _ in range(3)]

    def fresh(self, prefix: str) -> str:
        self.count += 1
        return f"{prefix}{self.count}"

    @contextlib.contextmanager
    def block(self, head: str, is_loop: bool = False) -> Iterator[None]:
        outer = list(self.make.places), self.in_loop
        self.in_loop |= is_loop
        self.lines.append(head + " {")
        yield
        self.lines.append("}")
        self.make.places, self.in_loop = outer

    def struct_places(self, prefix: str) -> list[Place]:
        return [Place(prefix + "a", self.fields[0]),
                Place(prefix + "b[{}]", self.fields[1], (3,)),
                Place(prefix + "c", self.fields[2])]

    def assign(self, depth: int = 0) -> None:
        place = self.random.choice([p for p in self.make.places if p.writable])
        target, of = self.make.locate(place, 1), place.type
        if of.width > 1 and self.random.random() < 0.3:
            target += f".s{self.random.randrange(of.width)}"
            of = of.scalar()
        self.lines.append(f"{target} {self.random.choice(['=', '^='])} "
                          f"{self.make.value(of, self.random.randint(1, 3))};")

    def declare(self) -> None:
        name, of = self.fresh("v"), self.make.any_type()
        if self.random.random() < 0.75:
            self.lines.append(f"{of} {name} = {self.make.value(of, 2)};")
            self.make.places.append(Place(name, of))
            return
        size = self.random.choice([2, 3, 5, 8, 17, 17, 130])
        self.lines.append(
            f"{of} {name}[{size}]; for (int i = 0; i < {size}; i++) "
            f"{name}[i] = {self.make.value(of, 1)} ^ ({of})(({of.scalar()})i);")
        self.make.places.append(Place(name + "[{}]", of, (size,)))

    def branch(self, depth: int) -> None:
        with self.block(f"if ({self.make.condition(2)})"):
            self.statements(depth - 1)
            if self.in_loop and self.random.random() < 0.4:
                self.lines.append(self.random.choice(["break;", "continue;"]))
        if self.random.random() < 0.5:
            with self.block("else"):
                self.statements(depth - 1)

    def loop(self, depth: int) -> None:
        i = self.fresh("i")
        bound = self.random.choice(["2", "3", f"{self.make.value(UINT, 1)} % 5"])
        with self.block(f"for (uint {i} = 0; {i} < {bound}; {i}++)", True):
            self.make.places.append(Place(i, UINT, writable=False))
            self.statements(depth - 1)

    def switch(self, depth: int) -> None:
        with self.block(f"switch ({self.make.value(UINT, 1)} % 6)"):
            for case in ["default", *self.random.sample(range(6), 2)]:
                with self.block(f"{'' if case == 'default' else 'case '}{case}:"):
                    self.statements(depth - 2)
                if self.random.random() < 0.7:
                    self.lines.append("break;")

    def tangle(self, depth: int) -> None:
        """Jumps into the middle of cycles, which makes them irreducible."""
        labels = [self.fresh("l") for _ in range(self.random.randint(2, 4))]
        for label in labels:
            self.lines.append(f"if ({self.make.condition(1)} && fuel-- > 0) "
                              f"goto {self.random.choice(labels)};")
            with self.block(f"{label}:"):
                self.statements(depth - 2)
        self.lines.append(f"if ({self.make.condition(1)} && fuel-- > 0) "
                          f"goto {self.random.choice(labels)};")

    def use_structs(self, depth: int) -> None:
        a, b = (f"s[{self.make.value(UINT, 1)} & 1]" for _ in range(2))
        self.lines.append(self.random.choice([
            f"{a} = {b};", *(f"s[0] = {helper}(&{a}, {b});"
                             for helper in self.helpers)]))

    def statements(self, depth: int) -> None:
        simple: list[Callable[[int], None]] = [self.assign] * 4
        simple.append(self.use_structs)
        nested: list[Callable[[int], None]] = [
            self.branch, self.branch, self.loop, self.loop, self.switch,
            self.tangle]
        if self.random.random() < 0.3:
            self.declare()
        for _ in range(self.random.randint(1, 3)):
            self.random.choice(simple + (nested if depth > 0 else []))(depth)

    def exchange(self) -> None:
        """Passes values around the group. All its items get here."""
        space = self.random.choice(["LOCAL", "GLOBAL"])
        cell = ("shared[{}]" if space == "LOCAL" else
                f"out[(get_group_id(0) * {GROUP_SIZE} + {{}}) * {SLOTS} + 7]")
        other = f"{self.make.value(UINT, 1)} % {GROUP_SIZE}"
        barrier = f"barrier(CLK_{space}_MEM_FENCE);"
        self.lines.append(
            f"{cell.format('id')} = {self.make.value(UINT, 2)}; {barrier} "
            f"mixed += {cell.format(other)}; {barrier}")

    def helper(self) -> None:
        name = self.fresh(f"{self.name}_f")
        specifier = self.random.choice(["", "static", "__attribute__((noinline))"])
        with self.block(f"{specifier} {self.name}_t {name}({self.name}_t *p, "
                        f"{self.name}_t q)"):
            self.lines.append(f"int fuel = 4; {self.name}_t s[2] = {{*p, q}};")
            self.make.places += (self.struct_places("p->")
                                 + self.struct_places("s[1]."))
            self.statements(1)
            self.lines.append(f"if ({self.make.condition(1)}) return *p;")
            self.lines.append("return s[1];")
        self.helpers = [name]

    def checksum(self) -> None:
        for place in self.make.places:
            if not place.writable:
                continue
            text = self.make.locate(place, 1)
            for n in range(place.type.width):
                part = f"{text}.s{n}" if place.type.width > 1 else text
                self.lines.append(f"sum = (sum << 5 | sum >> 59) + {part};")
        self.lines.append("own[0] = sum;")

    def body(self) -> None:
        self.lines.append(
            f"local uint shared[{GROUP_SIZE}]; int fuel = 8; ulong sum = 0; "
            "uint id = get_local_id(0), mixed = id * 0x9E3779B9u; "
            f"global ulong *own = out + get_global_id(0) * {SLOTS}; "
            f"constant uint *either = in[id % {INPUTS}] & 1 ? table : "
            f"{self.name}_table; {self.name}_t s[2] = {{0}};")
        narrow = Type(self.random.choice([8, 16]), self.random.random() < 0.5)
        self.make.places += [
            Place("id", UINT, writable=False), Place("mixed", UINT),
            Place("in[{}]", UINT, (INPUTS,), False),
            Place("either[{}]", UINT, (5,), False),
            Place("(own + 1)[{}]", Type(64, False), (4,)),
            Place(f"((global {narrow} *)(own + 5))[{{}}]", narrow, (8,))]
        for _ in range(self.random.randint(2, 6)):
            self.declare()
        for place in self.struct_places("s[1]."):
            self.lines.append(f"{self.make.locate(place, 0)} = "
                              f"{self.make.value(place.type, 1)};")
        self.make.places += [Place(p.text, p.type, (2, *p.sizes))
                             for p in self.struct_places("s[{}].")]
        for _ in range(self.random.randint(1, 3)):
            is_uniform_loop = self.random.random() < 0.2
            with self.block("for (uint n = 0; n <= table[0] % 2; n++)"
                            if is_uniform_loop else ""):
                self.statements(self.random.randint(1, 3))
                if self.random.random() < 0.4:
                    self.exchange()
        self.lines.append(f"if ({self.make.condition(1)} && id % 8 == 0) return;")
        self.checksum()

    def text(self) -> str:
        a, b, c = self.fields
        numbers = (cast(UINT, str(self.random.getrandbits(31))) for _ in range(5))
        self.lines = [
            f"typedef struct {{ {a} a; {b} b[3]; {c} c; }} {self.name}_t;",
            f"constant uint {self.name}_table[] = {{{', '.join(numbers)}}};"]
        for _ in range(self.random.choice([0, 1, 1, 2])):
            self.helper()
        if self.requires_size:
            self.lines.append(
                f"__attribute__((reqd_work_group_size({GROUP_SIZE}, 1, 1)))")
        with self.block(f"kernel void {self.name}(global ulong *out, "
                        "global const uint *in, constant uint *table)"):
            self.body()
        return "\n".join(self.lines) + "\n"
