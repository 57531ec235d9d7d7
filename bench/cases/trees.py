"""A Score-P profile of 10,000 locations and 1,000 call paths, and one a tenth of its size."""


def run(bench):
    page = bench.folder / "cube.html"

    def report(locations):
        profile = bench.generated(f"{locations}.cubex", "gen_cube.py", locations, 1000)
        return [bench.program, "report", "--quiet", "-o", page, profile]

    bench.ratio("Score-P, 10,000 locations / 1,000", report(10_000), report(1_000), 12, megabytes=200)
    bench.budget("  its time", report(10_000), 3)
    bench.limit("  its page", page.stat().st_size / 1e6, 3, "MB")
