"""What reading the executable adds to a report, for Debian's LAMMPS."""
import os
import shutil
import subprocess
from pathlib import Path

from harness import ROUNDS, Bench, execute, typical

MELT = """
units lj
lattice fcc 0.8442
region box block 0 12 0 12 0 12
create_box 1 box
create_atoms 1 box
mass 1 1.0
velocity all create 1.44 87287
pair_style lj/cut 2.5
pair_coeff 1 1 1.0 1.0 2.5
fix 1 all nve
run 1000
"""


def record(path: Path) -> None:
    perf = ["perf", "record", "-q", "-N", "-e", "cpu-clock:u", "-F", "999", "-g", "--user-callchains", "-o", str(path)]
    subprocess.run([*perf, "lmp", "-log", "none", "-screen", "none"], input=MELT.encode(), check=True,
                   env={**os.environ, "OMP_NUM_THREADS": "1"})


def run(bench: Bench) -> None:
    if not shutil.which("lmp") or not shutil.which("perf"):
        print("skipped: it needs the packages lammps and linux-perf")
        return
    data = bench.input("lammps.data", record)
    text, page = bench.folder / "lammps.txt", bench.folder / "lammps.html"
    if not subprocess.check_output([bench.program, "export", "loops", data]).count(b"PairLJCut"):
        raise SystemExit("no loops were found in LAMMPS")

    # The text of perf script gives the same report, but without reading any executable.
    whole = [bench.program, "report", "-o", page, data]
    without = ["sh", "-c", 'perf script --header -F +pid --no-inline -i "$1" >"$2" && "$3" report -o "$4" "$2"',
               "sh", data, text, bench.program, page]
    pairs = [(execute(whole), execute(without)) for _ in range(ROUNDS)]
    ours, theirs = (typical(costs) for costs in zip(*pairs))
    bench.limit("lines, loops and flags of LAMMPS add", ours.wall - theirs.wall, 0.5, "s", f"{ours}; against {theirs}")
