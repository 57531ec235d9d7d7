"""A centre's runs: ingested and published, one more added, and ten times as many."""
import gzip
import re
import shutil

from harness import execute

RUNS, RANKS, PROGRAMS = 1000, 64, 20
DAY = 86400


def write_logs(folder, template, numbers):
    """Gzipped copies of one log that differ in program and start."""
    folder.mkdir()
    for number in numbers:
        text = re.sub(r'(realpath="[^"]*)', rf"\g<1>{number % PROGRAMS}", template)
        text = text.replace('"1700000000', f'"{1700000000 - DAY + number}')
        (folder / f"job{number}.ipm.xml.gz").write_bytes(gzip.compress(text.encode(), 1))


def run(bench):
    template = bench.generated(f"ipm-{RANKS}.xml", "gen_ipm.py", RANKS).read_text()
    logs = {name: bench.input(f"logs-{name}", lambda path: write_logs(path, template, numbers))
            for name, numbers in [("tenth", range(RUNS // 10)), ("all", range(RUNS)),
                                  ("extra", [RUNS])]}
    database, site = bench.folder / "site.db", bench.folder / "site"

    def publish(folder):
        return ["sh", "-c", '"$0" ingest --db "$1" "$2" && "$0" site --db "$1" -o "$3"',
                bench.program, database, folder, site]

    def afresh(folder):
        database.unlink(missing_ok=True)
        shutil.rmtree(site, ignore_errors=True)
        return execute(publish(folder))

    tenth, whole = afresh(logs["tenth"]), afresh(logs["all"])
    bench.limit(f"{RUNS} runs of {RANKS} ranks ingested and published", whole.wall, 60, "s", whole)
    bench.limit("  against a tenth of them", whole.wall / tenth.wall, 12, "x", tenth)
    extra = execute(publish(logs["extra"]))
    bench.limit("  one more", extra.wall, 2, "s", extra)
    bench.budget("  all of them again", publish(logs["all"]), 2)
