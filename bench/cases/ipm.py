"""IPM logs: large, packed, stored, small, and ten times as large."""
import subprocess
from pathlib import Path

SMALL = Path(__file__).parents[2] / "examples/ipm/imbalance.ipm.xml"
SLOW_RANK = 54321


def report(bench, *arguments):
    return [bench.program, "report", "-o", bench.folder / "ipm.html", *arguments]


def ingest(bench, log):
    """The command, and what makes it start from an empty database."""
    database = bench.folder / "ipm.db"
    return [bench.program, "ingest", "--db", database, log], lambda: database.unlink(missing_ok=True)


def page_size(bench):
    bench.limit("  its page", (bench.folder / "ipm.html").stat().st_size / 1e6, 3, "MB")


def large(bench, log):
    xmllint = ["xmllint", "--stream", "--noout", log]
    bench.ratio("4,000 ranks to HTML / xmllint --stream", report(bench, log), xmllint, 0.6, megabytes=100)
    page_size(bench)
    command, reset = ingest(bench, log)
    bench.ratio("4,000 ranks into a database / xmllint --stream", command, xmllint, 1.2, before=reset)
    packed = bench.gzipped(log)
    bench.ratio("4,000 ranks, gzipped, to HTML / gzip -dc", report(bench, packed), ["gzip", "-dc", packed], 1.5)


def lean_log(bench, ranks):
    """With one buffer size for each call, 100,000 ranks take 0.6 GB instead of 2.8."""
    return bench.generated(f"{ranks}-lean.ipm.xml", "gen_ipm.py", "--sizes", 1, "--slow-rank", SLOW_RANK, ranks)


def stored(bench, log):
    command, reset = ingest(bench, log)
    reset()
    subprocess.run([*command, "--quiet"], check=True)
    bench.budget("100,000 stored ranks to HTML", report(bench, "--db", bench.folder / "ipm.db", "@latest"), 1)
    page_size(bench)
    page = (bench.folder / "ipm.html").read_text(encoding="utf-8").replace(",", "")
    bench.limit("  its slow rank is not named", f"rank {SLOW_RANK}" not in page.lower(), 0, "")


def run(bench):
    log = bench.generated("4000.ipm.xml", "gen_ipm.py", 4000)
    large(bench, log)
    many, fewer = lean_log(bench, 100_000), lean_log(bench, 10_000)
    stored(bench, many)
    bench.budget("8 ranks to HTML", report(bench, SMALL), 0.05)
    tenth = bench.generated("400.ipm.xml", "gen_ipm.py", 400)
    bench.ratio("4,000 ranks / 400 ranks", report(bench, log), report(bench, tenth), 12)
    bench.ratio("100,000 ranks / 10,000 ranks", report(bench, many), report(bench, fewer), 12)
