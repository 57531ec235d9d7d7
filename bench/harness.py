"""Times commands on two cores, and prints each figure beside its target."""
from __future__ import annotations

import os
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Optional, Sequence

CORES = 2
ROUNDS = int(os.environ.get("ROUNDS", "5"))

Command = Sequence[object]
Preparation = Optional[Callable[[], object]]


@dataclass(frozen=True)
class Cost:
    """What one execution took."""

    wall: float
    cpu: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.wall:.3f} s, {self.cpu:.3f} s CPU, {self.megabytes:.0f} MB"


def execute(command: Command) -> Cost:
    """Run a command with its output discarded. It must succeed."""
    started = time.perf_counter()
    process = subprocess.Popen([str(word) for word in command], stdout=subprocess.DEVNULL)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    wall = time.perf_counter() - started
    if process.returncode:
        sys.exit(f"failed: {' '.join(process.args)}")
    return Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6)


def typical(costs: Sequence[Cost]) -> Cost:
    """The median times, and the highest peak of memory."""
    return Cost(statistics.median(cost.wall for cost in costs),
                statistics.median(cost.cpu for cost in costs),
                max(cost.megabytes for cost in costs))


class Bench:
    """What a case works with. `program` is hpcbrief, and `folder` is for inputs and outputs."""

    def __init__(self, build: Path) -> None:
        self.program = build / "hpcbrief"
        self.folder = build / "bench"
        self.met = self.missed = 0
        self.folder.mkdir(exist_ok=True)
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:CORES])

    def input(self, name: str, write: Callable[[Path], object]) -> Path:
        """A file that `write(path)` makes, unless an earlier run has made it."""
        path = self.folder / name
        if not path.exists():
            partial = path.with_name(name + ".partial")
            write(partial)
            partial.rename(path)
        return path

    def generated(self, name: str, generator: str, *arguments: object) -> Path:
        """The input that `bench/GENERATOR ARGUMENTS... PATH` writes."""
        script = Path(__file__).parent / generator
        return self.input(name, lambda path: execute([sys.executable, script, *arguments, path]))

    def gzipped(self, source: Path) -> Path:
        """A packed copy of an input."""
        def pack(path: Path) -> None:
            with path.open("wb") as out:
                subprocess.run(["gzip", "-c", source], stdout=out, check=True)
        return self.input(source.name + ".gz", pack)

    def limit(self, title: str, value: float, limit: float, unit: str, note: object = "") -> None:
        """Print a figure that should be at most `limit`."""
        is_met = value <= limit
        self.met += is_met
        self.missed += not is_met
        print(f"{'ok' if is_met else 'MISSED':6} {title:52} {value:7.3g} {unit:2} "
              f"(target {limit:g})  {note}".rstrip(), flush=True)

    def ratio(self, title: str, command: Command, baseline: Command, limit: float,
              megabytes: float | None = None, before: Preparation = None) -> Cost:
        """Run the two in turn, and print the median ratio of their wall times.

        `before` runs, untimed, ahead of each execution of `command`.
        """
        pairs = [(self._execute(command, before), execute(baseline)) for _ in range(ROUNDS)]
        ours, theirs = (typical(costs) for costs in zip(*pairs))
        self.limit(title, statistics.median(a.wall / b.wall for a, b in pairs), limit, "x",
                   f"{ours}; against {theirs}")
        if megabytes:
            self.limit("  its peak memory", ours.megabytes, megabytes, "MB")
        return ours

    def budget(self, title: str, command: Command, seconds: float,
               before: Preparation = None) -> Cost:
        """Print the median wall time, which means something only on a quiet machine."""
        cost = typical([self._execute(command, before) for _ in range(ROUNDS)])
        self.limit(title, cost.wall, seconds, "s", cost)
        return cost

    @staticmethod
    def _execute(command: Command, before: Preparation) -> Cost:
        if before:
            before()
        return execute(command)
