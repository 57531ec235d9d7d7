"""MAQAO experiments: of a usual size, very large, and each one in the folder $MAQAO_SAMPLES."""
import os
import re
from pathlib import Path


def report(bench, experiment):
    return [bench.program, "report", "--quiet", "-o", bench.folder / "maqao.html", experiment]


def page_size(bench, megabytes):
    bench.limit("  its page", (bench.folder / "maqao.html").stat().st_size / 1e6, megabytes, "MB")


def experiment(bench, threads, loops):
    return bench.generated(f"maqao-{threads}-{loops}", "gen_maqao.py", threads, loops)


def run(bench):
    samples = os.environ.get("MAQAO_SAMPLES")
    for sample in [experiment(bench, 50, 500), *(sorted(Path(samples).iterdir()) if samples else [])]:
        bench.budget(f"{sample.name} to HTML", report(bench, sample), 0.5)
        page_size(bench, 1.5)
    large, tenth = experiment(bench, 1000, 10_000), experiment(bench, 100, 1000)
    bench.ratio("1,000 threads and 10,000 loops / a tenth of both", report(bench, large), report(bench, tenth), 12)
    bench.budget("1,000 threads and 10,000 loops to HTML", report(bench, large), 3)
    page_size(bench, 3)
    page = (bench.folder / "maqao.html").read_text(encoding="utf-8")
    bench.limit("  its elements, in thousands", len(re.findall("<[a-z]", page)) / 1000, 50, "")
