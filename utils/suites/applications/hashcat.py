"""hashcat finds the words of digests that Python has made."""

import hashlib
from functools import partial

import numpy as np

from .trial import Application, Case, Trial, Values

WORDS = ["fir", "oak", "yew"]


def search(mode: int, algorithm: str, trial: Trial) -> Values:
    words = WORDS
    if trial.is_on_card:
        (trial.folder / "digests").write_text("".join(
            hashlib.new(algorithm, word.encode()).hexdigest() + "\n"
            for word in WORDS))
        # Without --force it refuses each driver that it does not know.
        trial.run("hashcat", f"-m{mode}", "-a3", "-O", "--force", "-n1", "-u26",
                  "--potfile-disable", "--hwmon-disable", "--outfile-format=2",
                  "-o", f"{algorithm}.found", "digests", "?l?l?l")
        words = sorted((trial.folder / f"{algorithm}.found").read_text().split())
    return np.array(list(" ".join(words).encode()), np.float64)


HASHCAT = Application("hashcat", ["hashcat"], [
    Case(algorithm, partial(search, mode, algorithm), 0)
    for mode, algorithm in [(0, "md5"), (1700, "sha512")]])
