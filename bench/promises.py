#!/usr/bin/env python3
"""Set the seconds that findings promise beside those that mending gains: bench/promises.py BUILD

Builds examples/faults/, profiles each fault, and times it with and without its remedy. It needs
perf, Open MPI and a quiet machine. The master needs IPM too: set IPM to the path of libipm.so.
"""
from __future__ import annotations

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SOURCES = Path(__file__).resolve().parent.parent / "examples/faults"
FLAGS = "-O2 -g -fno-omit-frame-pointer"
MPIRUN = os.environ.get("MPIRUN", "mpirun") + " --oversubscribe"
RECORD = "perf record -q -e cpu-clock -F 499 --call-graph dwarf,2048"
ROUNDS = 3


def shell(command: str, folder: str) -> float:
    """Run the command there, and return the seconds that it took."""
    started = time.perf_counter()
    subprocess.run(command, shell=True, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started


def faults() -> list[tuple[str, str, str]]:
    """Each fault's name, its command, and the command that profiles it into profiles/."""
    found = [(name, f"./node {name}", f"{RECORD} -o profiles/perf.data ./node {name}")
             for name in ("threads", "serial", "allocation", "output")]
    found.append(("uneven", f"{MPIRUN} -n 2 ./ranks uneven",
                  f"{MPIRUN} -n 2 sh -c '{RECORD} -o profiles/rank$OMPI_COMM_WORLD_RANK.data "
                  "./ranks uneven'"))
    if "IPM" in os.environ:
        found.append(("master", f"{MPIRUN} -n 8 ./ranks master",
                      f'IPM_LOG=full IPM_LOGDIR=profiles {MPIRUN} -n 8 env LD_PRELOAD="$IPM" '
                      "./ranks master"))
    return found


def first_finding(program: Path, profiles: Path) -> dict:
    report = subprocess.check_output([program, "report", "--format", "json", profiles])
    findings = json.loads(report)["runs"][0]["findings"]
    return findings[0] if findings else {"rule": "none", "seconds": 0}


def main() -> None:
    program = Path(sys.argv[1]).resolve() / "hpcbrief"
    os.environ["OMP_NUM_THREADS"] = "2"
    with tempfile.TemporaryDirectory() as folder:
        shell(f"cc {FLAGS} -fopenmp -o node '{SOURCES}/node.c'", folder)
        shell(f"{os.environ.get('MPICC', 'mpicc')} {FLAGS} -o ranks '{SOURCES}/ranks.c'", folder)
        print(f"{'fault':11}{'first finding':18}{'before':>8}{'promised':>10}{'gained':>8}  culprit")
        for name, command, profile in faults():
            shell(f"rm -rf profiles; mkdir profiles; {profile}", folder)
            finding = first_finding(program, Path(folder, "profiles"))
            pairs = [(shell(command, folder), shell(f"{command} mended", folder))
                     for _ in range(ROUNDS)]
            before, after = (statistics.median(times) for times in zip(*pairs))
            print(f"{name:11}{finding['rule']:18}{before:8.2f}{finding['seconds']:10.2f}"
                  f"{before - after:8.2f}  {finding.get('where', '')}", flush=True)


if __name__ == "__main__":
    main()
