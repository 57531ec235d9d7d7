"""Ten times as many of each kind of distinct item. A cost that grows with the square shows here."""


def script_sample(number, thread=1, function=0, pid=1):
    return (f"app {pid}/{thread} {100 + number / 1000:.6f}: 1000000 cpu-clock:\n"
            f"\t{function + 4096:x} work_{function} (/bin/app)\n"
            f"\t100 step_{function % 100} (/bin/app)\n\t10 main (/bin/app)\n\n")


def ipm_task(rank, body):
    return (f'<task ipm_version="2.0.6" mpi_rank="{rank}" mpi_size="4">\n<host>node</host>\n'
            '<perf wtime="1000" utime="1000" stime="0" mtime="100"></perf>\n'
            f'<regions n="1">\n{body}</regions>\n</task>\n')


def ipm_region(label, calls):
    return (f'<region label="{label}" nexits="1" wtime="0.01" mtime="0.001">\n' +
            "".join(f'<func name="MPI_{call}" count="1" bytes="8"> 0.001 </func>\n' for call in calls) +
            "</region>\n")


def ipm_log(body):
    return ["<ipm_job_profile>\n", *(ipm_task(rank, body) for rank in range(4)), "</ipm_job_profile>\n"]


def table(heading, row):
    return lambda count: [heading + "\n", *(row(i, count) + "\n" for i in range(count))]


# title: (the larger count, the text for a count)
KINDS = {
    "sampled functions": (200_000, lambda n: (script_sample(i, function=i) for i in range(n))),
    "sampled threads": (20_000, lambda n: (script_sample(i, 1 + i % n, i % 7) for i in range(10 * n))),
    "sampled processes": (20_000, lambda n: (script_sample(i, 1 + i % n, i % 7, 1 + i % n) for i in range(10 * n))),
    "folded stacks": (200_000, lambda n: (f"main;step_{i % 100};work_{i} {1 + i % 9}\n" for i in range(n))),
    "IPM regions": (20_000, lambda n: ipm_log("".join(ipm_region(f"r{i}", ["Send"]) for i in range(n)))),
    "IPM calls": (20_000, lambda n: ipm_log(ipm_region("ipm_noregion", (f"Call{i}" for i in range(n))))),
    "functions in a table": (100_000, table("Function,Module,Coverage (%)", lambda i, n: f"f{i},app,{100 / n}")),
    "loops in a table": (100_000, table("Loop ID,Module,Function,Level,Coverage (%)",
                                        lambda i, n: f"{i},app,f{i // 3},Single,{100 / n}")),
    "GPU kernels": (100_000, table("Name,Calls,TotalDurationNs,AverageNs,Percentage",
                                   lambda i, n: f"kernel_{i},1,1000,1000,{100 / n}")),
    "counters": (20_000, lambda n: (f"{i + 1},,event_{i},1000000,100.00,,\n" for i in range(n))),
}


def write(path, parts):
    with path.open("w", encoding="ascii") as out:
        out.writelines(parts)


def run(bench):
    def report(title, count, text):
        profile = bench.input(f"growth-{title.replace(' ', '-')}-{count}", lambda path: write(path, text(count)))
        return [bench.program, "report", "--quiet", "-o", bench.folder / "growth.html", profile]

    for title, (count, text) in KINDS.items():
        bench.ratio(f"{count:,} {title} / a tenth", report(title, count, text), report(title, count // 10, text), 12)
        bench.limit("  its page", (bench.folder / "growth.html").stat().st_size / 1e6, 3, "MB")
