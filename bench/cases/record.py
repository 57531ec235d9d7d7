"""What `run` and `record` cost a job, and how fast perf.data files are decoded. It needs perf."""
import json
import shutil
import statistics
import subprocess
import time
from pathlib import Path

from harness import ROUNDS, execute

RECORD = ["perf", "record", "-q", "-B", "-N", "-e", "cpu-clock:u", "--user-callchains"]


def steps_for(load, seconds):
    return round(500 * seconds / execute([load, "work", 500]).cpu)


def facts_in(folder):
    return json.loads((folder / "run-1/process.json").read_text())


def overhead(bench, load):
    job = [load, "work", steps_for(load, 10)]
    folder, page = bench.folder / "recording", bench.folder / "run.html"
    own, tools, delays = [], [], []
    for _ in range(min(ROUNDS, 3)):
        shutil.rmtree(folder, ignore_errors=True)
        plain = execute(job).cpu
        whole = execute([bench.program, "run", "-q", "--keep", folder, "-o", page, "--", *job]).cpu
        ended, facts = time.time(), facts_in(folder)
        recorded = facts["usage"]["user_seconds"] + facts["usage"]["system_seconds"]
        own.append(recorded / plain)
        tools.append(whole - recorded)
        delays.append(ended - facts["started"] - facts["wall_seconds"])
    bench.limit("CPU time of a 10 s job, recorded / plain", statistics.median(own), 1.03, "x")
    # Most of this is perf's start-up, which does not grow with the job.
    bench.limit("  CPU time of perf, decoding and the report", statistics.median(tools), 1, "s")
    bench.limit("  from the job's end to its page", statistics.median(delays), 1, "s")


def size(bench, load):
    """Four times the samples must add far less than four times the bytes."""
    folder = bench.folder / "recording"
    for mode, steps in (("work", steps_for(load, 8)), ("work", steps_for(load, 32)), ("switch", 10_000)):
        shutil.rmtree(folder, ignore_errors=True)
        execute([bench.program, "record", "-q", "--rate", 20_000, "-o", folder, "--", load, mode, steps])
        facts = facts_in(folder)
        hours = facts["usage"]["user_seconds"] * 20_000 / 199 / 3600
        bench.limit(f"folder of {facts['wall_seconds']:.0f} s of `{mode}` at 20,000 Hz",
                    sum(path.stat().st_size for path in folder.rglob("*.*")) / 1e6, 50, "MB",
                    f"as many samples as {hours:.1f} h at 199 Hz; {facts['usage']['sleeps']:.0f} sleeps")


def decoding(bench, load):
    def recorded(name, seconds, *options):
        return bench.input(name, lambda path: execute(
            [*RECORD, *options, "-o", path, "--", load, "work", steps_for(load, seconds)]))

    rank = recorded("rank.data", 1.45, "-F", 999, "--call-graph", "dwarf")
    ranks = bench.folder / "ranks"
    ranks.mkdir(exist_ok=True)
    for number in range(32):
        shutil.copy(rank, ranks / f"rank{number}.data")
    report = [bench.program, "report", "-q", "-o", bench.folder / "perf.html"]
    bench.ratio("32 perf.data of 12 MB / the same one at a time", [*report, ranks],
                [*report, "--jobs", 1, ranks], 0.6)
    shutil.rmtree(ranks)
    for name, large in (("DWARF stacks", recorded("dwarf.data", 5, "-F", 4999, "--call-graph", "dwarf")),
                        ("frame pointers", recorded("pointers.data", 5, "-F", 20_000, "-g"))):
        bench.ratio(f"a large perf.data, {name} / perf report", [*report, large],
                    ["perf", "report", "--stdio", "-i", large], 1)


def run(bench):
    if not shutil.which("perf") or subprocess.run([*RECORD, "-o", "-", "true"], capture_output=True).returncode:
        print("skipped: perf cannot record here")
        return
    source = Path(__file__).parent.parent / "load.c"
    load = bench.input("load", lambda path: execute(["cc", "-O2", "-g", "-fno-omit-frame-pointer", "-o", path, source]))
    overhead(bench, load)
    size(bench, load)
    decoding(bench, load)
