"""Random expressions. None has a side effect or undefined behaviour."""

import random
from dataclasses import dataclass

NAMES = {8: "char", 16: "short", 32: "int", 64: "long"}


@dataclass(frozen=True)
class Type:
    bits: int
    signed: bool
    width: int = 1

    def __str__(self) -> str:
        return (f"{'' if self.signed else 'u'}{NAMES[self.bits]}"
                f"{self.width if self.width > 1 else ''}")

    def scalar(self) -> "Type":
        return Type(self.bits, self.signed)

    def wrapping(self) -> "Type":
        """A type in which this one's arithmetic cannot overflow."""
        bits = self.bits if self.width > 1 else max(self.bits, 32)
        return Type(bits, False, self.width)


UINT = Type(32, False)


@dataclass(frozen=True)
class Place:
    """Something to read or assign. Each "{}" is an index below its size."""

    text: str
    type: Type
    sizes: tuple[int, ...] = ()
    writable: bool = True


def cast(to: Type, text: str) -> str:
    return f"(({to})({text}))" if to.width == 1 else f"convert_{to}({text})"


class Expressions:
    def __init__(self, source: random.Random) -> None:
        self.random = source
        self.places: list[Place] = []

    def any_type(self, vector_odds: float = 0.25) -> Type:
        is_vector = self.random.random() < vector_odds
        width = self.random.choice([2, 2, 3, 4, 4, 4, 8]) if is_vector else 1
        return Type(self.random.choice([8, 16, 32, 32, 32, 64]),
                    self.random.random() < 0.5, width)

    def locate(self, place: Place, depth: int) -> str:
        return place.text.format(*(
            self.random.randrange(size) if depth <= 0
            else f"{self.value(UINT, depth - 1)} % {size}u"
            for size in place.sizes))

    def literal(self, of: Type) -> str:
        bits = self.random.choice([
            0, 1, 2, 3, 7, 255, -1, -2, 1 << of.bits - 1,
            1 << self.random.randrange(of.bits),
            self.random.getrandbits(6), self.random.getrandbits(of.bits)])
        return f"(({of})(({of.scalar()}){bits % (1 << 64)}ul))"

    def leaf(self, of: Type, depth: int) -> str:
        if self.random.random() < 0.15:
            return self.literal(of)
        alike = [p for p in self.places if p.type.width == of.width]
        place = self.random.choice(
            alike if alike and self.random.random() < 0.7 else self.places)
        text = self.locate(place, depth)
        if place.type.width > 1:
            text += ".s" + "".join(str(self.random.randrange(place.type.width))
                                   for _ in range(of.width))
        elif of.width > 1:
            return f"(({of}){cast(of.scalar(), text)})"
        return cast(of, text)

    def condition(self, depth: int) -> str:
        of = self.any_type(0)
        a, b = self.value(of, depth - 1), self.value(of, depth - 1)
        if depth > 1 and self.random.random() < 0.25:
            return (f"({self.condition(depth - 1)} "
                    f"{self.random.choice(['&&', '||'])} "
                    f"{self.condition(depth - 1)})")
        return self.random.choice([
            f"({a} < {b})", f"({a} >= {b})", f"({a} != {b})",
            f"(({a} & 3) == ({b} & 3))", f"({a} & 1)", f"!({a} & 6)"])

    def division(self, of: Type, a: str, b: str) -> str:
        if of.signed and of.wrapping().bits == of.bits:
            # Unless it is promoted, the least integer over -1 overflows.
            least = f"({of})(({of.scalar()}){1 << of.bits - 1}ul)"
            a = f"({a} ^ ({a} == {least}))"
        return f"{a} {self.random.choice('/%')} ({b} | ({of})1)"

    def scalar_only(self, of: Type, a: str, b: str, depth: int) -> str:
        halves = Type(max(of.bits // 2, 8), False, 2)
        return self.random.choice([
            f"min({a}, {b})", f"max({a}, {b})", f"clz({a})", f"popcount({a})",
            f"rotate({a}, {b})", f"mul_hi({a}, {b})", f"add_sat({a}, {b})",
            f"(int)((float)(short){a} * 0.25f - (float)(uchar){b})",
            f"{self.condition(depth)} ? {a} : {b}",
            f"as_u{NAMES[halves.bits * 2]}({self.value(halves, depth - 1)})"])

    def value(self, of: Type, depth: int) -> str:
        if depth <= 0 or self.random.random() < 0.2:
            return self.leaf(of, depth)
        a, b = self.value(of, depth - 1), self.value(of, depth - 1)
        kind = self.random.randrange(20)
        if kind < 7:
            return cast(of, f"{cast(of.wrapping(), a)} "
                            f"{self.random.choice('++--*')} "
                            f"{cast(of.wrapping(), b)}")
        if kind < 10:
            return cast(of, f"{a} {self.random.choice('&|^^')} {b}")
        if kind < 12:
            return cast(of, self.random.choice([
                f"{a} >> {b}", f"{cast(of.wrapping(), a)} << "
                f"{cast(of.wrapping(), b)}", f"~{a}"]))
        if kind == 12 and (of.bits < 64 or of.width == 1):
            return cast(of, self.division(of, a, b))
        if kind == 13:
            return cast(of, f"{a} {self.random.choice(['<', '==', '>='])} {b}")
        if of.width == 1:
            return cast(of, self.scalar_only(of, a, b, depth))
        if kind < 17:
            return f"({a} > {b} ? {self.leaf(of, 0)} : {a})"
        return f"(({of})(" + ", ".join(
            self.value(of.scalar(), depth - 2) for _ in range(of.width)) + "))"
