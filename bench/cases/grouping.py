"""Grouping is linear in the files: ten times as many in one folder cost about ten times as much."""
from pathlib import Path

from harness import Bench, Cost, execute, typical

FILES, ROUNDS = 5000, 3

TABLE = "Function,Time (s)\nsolve,{number}\n"
KERNELS = '"Name","Calls","TotalDurationNs","AverageNs","Percentage"\nsweep,1,{number},{number},100\n'
COUNTERS = (" Performance counter stats for './app':\n\n  {number}  cycles\n\n"
            "  1.000000000 seconds time elapsed\n")
CASES = {
    "tables": ("job{number}_functions.csv", TABLE),
    "GPU tables": ("job{number}_kernel_stats.csv", KERNELS),
    "counter files of one stem": ("job.{number}.stat.txt", COUNTERS),
}


def ingest_cost(bench: Bench, name: str, content: str, count: int) -> Cost:
    """The cost of ingesting a folder of so many files into a new database."""
    def write(folder: Path) -> None:
        folder.mkdir()
        for number in range(1, count + 1):
            (folder / name.format(number=number)).write_text(content.format(number=number))

    folder = bench.input(f"grouping-{name.format(number=count)}.d", write)
    database = bench.folder / "grouping.db"
    costs = []
    for _ in range(ROUNDS):
        database.unlink(missing_ok=True)
        costs.append(execute([bench.program, "ingest", "--quiet", "--db", database, folder]))
    return typical(costs)


def run(bench: Bench) -> None:
    for title, (name, content) in CASES.items():
        tenth, whole = (ingest_cost(bench, name, content, count) for count in (FILES // 10, FILES))
        bench.limit(f"{FILES} {title}, against a tenth", whole.cpu / tenth.cpu, 13, "x", whole)
        bench.limit("  their memory", whole.megabytes, 100, "MB")
