"""The largest page of one run, in Chromium: a large IPM log and a large perf profile together."""
import json
import subprocess
from pathlib import Path


def run(bench):
    log = bench.generated("4000.ipm.xml", "gen_ipm.py", 4000)
    script = bench.generated("200000.perf.txt", "gen_perf.py", 200_000, 64)
    page = bench.folder / "largest.html"
    subprocess.run([bench.program, "report", "--quiet", "--one-run", "-o", page, log, script], check=True)
    timer = Path(__file__).parents[1] / "time_page.js"
    took = json.loads(subprocess.run(["node", timer, page], stdout=subprocess.PIPE, check=True).stdout)
    bench.limit("4,000 ranks with 200,000 samples: the page", page.stat().st_size / 1e6, 3, "MB")
    bench.limit("  its elements, in thousands", took["elements"] / 1000, 50, "")
    bench.limit("  until it is usable", took["load"], 1, "s")
    bench.limit("  its slowest tab", took["tab"], 0.2, "s")
