"""Prints those of some random kernels that the compiler leaves visible to Mesa.

usage: rereads.py COUNT
"""

import random
import re
import subprocess
import sys

generator = random.Random(1)


def index(counters):
    terms = [f"{counter} * {generator.choice(['1', '1', '2', '-1', 'n', 'm'])}"
             for counter in counters if generator.random() < 0.9]
    return " + ".join(["256", generator.choice(["0", "0", "1", "n", "m"]), *terms])


def statement(counters):
    if len(counters) < 2 and generator.random() < 0.5:
        counter = "ij"[len(counters)]
        bound = generator.choice(["n", "n", "m", "3", *counters])
        header = generator.choice([
            f"int {counter} = 0; {counter} < {bound}; {counter}++",
            f"int {counter} = {bound}; {counter} > 0; {counter}--"])
        return f"for ({header}) {block([*counters, counter])}"
    guard = generator.choice(["", "", "", "if (m > 0) ", "if (m) "])
    return guard + generator.choice([
        f"p[{index(counters)}] += sum++;", f"sum += p[{index(counters)}];",
        f"p[{index(counters)}] = 3 * p[{index(counters)}] + sum;"])


def block(counters):
    count = generator.randint(1, 2)
    return "{ " + " ".join(statement(counters) for _ in range(count)) + " }"


def main():
    kernels = {f"k{number}": f"kernel void k{number}(global uint *p, int n, int m) "
               f"{{ uint sum = 1; {block([])} p[0] = sum; }}\n"
               for number in range(int(sys.argv[1]))}
    warnings = subprocess.run(
        ["clang", "-target", "r600-clover", "-x", "cl", "-", "-o", "/dev/null"],
        input="".join(kernels.values()), text=True, stderr=subprocess.PIPE,
        check=True).stderr
    hidden = re.findall(r"kernel '(\w+)' may read", warnings)
    visible = [name for name in kernels if name not in hidden]
    assert min(len(hidden), len(visible)) > len(kernels) / 4, len(hidden)
    print("".join(kernels[name] for name in visible))
    print("// LAUNCH: [k(uints(range(512)), Int(n), Int(m)) == POCL "
          f"for k in ({', '.join(visible)}) "
          "for n, m in ((3, 0), (3, 1), (3, -1), (2, 3), (1, 2), (4, 4), (0, 2))]")


if __name__ == "__main__":
    main()
