"""The output of perf script: large, packed, and ten times as large."""


def report(bench, script):
    return [bench.program, "report", "-o", bench.folder / "perf.html", script]


def run(bench):
    script = bench.generated("200000.perf.txt", "gen_perf.py", 200_000, 64)
    bench.ratio("200 MB of perf script to HTML / md5sum", report(bench, script), ["md5sum", script], 1.5,
                megabytes=100)
    bench.limit("  its page", (bench.folder / "perf.html").stat().st_size / 1e6, 3, "MB")
    packed = bench.gzipped(script)
    bench.ratio("200 MB of perf script, gzipped / gzip -dc", report(bench, packed), ["gzip", "-dc", packed], 1.5)
    tenth = bench.generated("20000.perf.txt", "gen_perf.py", 20_000, 64)
    bench.ratio("200,000 samples / 20,000 samples", report(bench, script), report(bench, tenth), 12)
