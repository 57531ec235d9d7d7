"""A centre's accounting: ingested and published, and ten times as many jobs."""
import shutil

from harness import execute

JOBS = 100000


def run(bench):
    database, site = bench.folder / "accounting.db", bench.folder / "accounting-site"

    def afresh(jobs):
        listing = bench.generated(f"sacct-{jobs}.txt", "gen_sacct.py", jobs)
        database.unlink(missing_ok=True)
        shutil.rmtree(site, ignore_errors=True)
        return execute(["sh", "-c", '"$0" ingest -q --db "$1" "$2" && "$0" site --db "$1" -o "$3"',
                        bench.program, database, listing, site])

    tenth, whole = afresh(JOBS // 10), afresh(JOBS)
    size = sum(path.stat().st_size for path in site.rglob("*") if path.is_file())
    bench.limit(f"{JOBS} jobs from accounting ingested and published", whole.wall, 60, "s", whole)
    bench.limit("  against a tenth of them", whole.wall / tenth.wall, 12, "x", tenth)
    bench.limit("  the size of the site", size / 1e6, 100, "MB", whole)
