"""Calls a function in another process, since the environment picks the ICD."""

import pickle
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from . import opencl

Result = TypeVar("Result")


def call_in(environment: Mapping[str, str], function: Callable[..., Result],
            *arguments: Any, prefix: Sequence[str] = (),
            quiet: bool = False) -> Result:
    """The function must be at the top level of a module, not of a script."""
    done = subprocess.run(
        [*prefix, sys.executable, "-m", __name__], check=True,
        input=pickle.dumps((function, arguments)), stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL if quiet else None,
        env={**environment, "PYTHONPATH": ":".join(sys.path)})
    result: Result = pickle.loads(done.stdout)
    return result


def run_launches(program: bytes, options: str, launches: Sequence[Any]
                 ) -> list[dict[int, opencl.Buffer]]:
    """Each launch is the arguments of opencl.Launch, after the program."""
    built = opencl.Device().build(program, options)
    results = []
    for launch in launches:
        ready = opencl.Launch(built, *launch)
        ready.run()
        results.append({i: ready.read(i) for i in ready.objects})
        ready.release()
    return results


if __name__ == "__main__":
    callee, given = pickle.load(sys.stdin.buffer)
    pickle.dump(callee(*given), sys.stdout.buffer)
