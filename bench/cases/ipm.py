"""IPM logs: to HTML, into a database, and packed."""


def run(bench):
    log = bench.generated("4000.ipm.xml", "gen_ipm.py", 4000)
    page, database = bench.folder / "ipm.html", bench.folder / "ipm.db"
    xmllint = ["xmllint", "--stream", "--noout", log]

    def report(*inputs):
        return [bench.program, "report", "-o", page, *inputs]

    bench.ratio("4,000 ranks to HTML / xmllint --stream", report(log), xmllint, 0.6, megabytes=100)
    bench.limit("  its page", page.stat().st_size / 1e6, 3, "MB")
    bench.ratio("4,000 ranks into a database / xmllint --stream",
                [bench.program, "ingest", "--db", database, log], xmllint, 1.2,
                before=lambda: database.unlink(missing_ok=True))
    packed = bench.gzipped(log)
    bench.ratio("4,000 ranks, gzipped, to HTML / gzip -dc",
                report(packed), ["gzip", "-dc", packed], 1.5)
