"""A comparison of two large profiles, against reading them."""


def run(bench):
    base, other = (bench.generated(f"{count}.perf.txt", "gen_perf.py", count, 64) for count in (20_000, 200_000))
    page = bench.folder / "compare.html"
    compare = [bench.program, "compare", "-o", page, base, other]
    report = [bench.program, "report", "-o", bench.folder / "perf.html", other]
    bench.ratio("220,000 samples compared / a report of 200,000", compare, report, 2)
    bench.limit("  its page", page.stat().st_size / 1e6, 3, "MB")
