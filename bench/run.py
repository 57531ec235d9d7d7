#!/usr/bin/env python3
"""Measure hpcbrief against its targets: bench/run.py BUILD [CASES...]

Each file in bench/cases/ has a function `run(bench)`; harness.py describes `bench`.
Inputs are generated once, into BUILD/bench/.
"""
import runpy
import sys
from pathlib import Path

from harness import Bench


def main() -> int:
    cases = {path.stem: path for path in sorted(Path(__file__).parent.glob("cases/*.py"))}
    wanted = sys.argv[2:] or list(cases)
    if len(sys.argv) < 2 or not set(wanted) <= set(cases):
        sys.exit(f"usage: bench/run.py BUILD [{'|'.join(cases)}]...")
    bench = Bench(Path(sys.argv[1]).resolve())
    for name in wanted:
        print(f"== {name}", flush=True)
        runpy.run_path(str(cases[name]))["run"](bench)
    print(f"{bench.met} targets met, {bench.missed} missed")
    return 1 if bench.missed else 0


if __name__ == "__main__":
    sys.exit(main())
