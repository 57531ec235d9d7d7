"""A large mpiP report, and one a tenth of its size."""

SITES = 40


def write_mpip(path, ranks):
    with open(path, "w", encoding="ascii") as out:
        out.write("@ mpiP\n@ Command : ./halo\n")
        out.writelines(f"@ MPI Task Assignment : {rank} node{rank // 64}\n" for rank in range(ranks))
        out.write("@--- MPI Time (seconds) ---\nTask AppTime MPITime MPI%\n")
        out.writelines(f"{rank:4} 100 20 20.00\n" for rank in range(ranks))
        out.write("@--- Callsites: 40 ---\nID Lev File/Address Line Parent_Funct MPI_Call\n")
        out.writelines(f"{site} 0 halo.c {site} exchange Isend\n" for site in range(SITES))
        for title, heading, figures in [
            ("Time statistics (all, milliseconds)", "App% MPI%", "17.3 0.5 0.0494 0.50 2.50"),
            ("Message Sent statistics (all, sent bytes)", "Sum", "8192 6144 4096 6.144e+06"),
        ]:
            out.write(f"@--- Callsite {title} ---\nName Site Rank Count Max Mean Min {heading}\n")
            for site in range(SITES):
                out.writelines(f"{'Isend':17} {site:4} {rank:4}   1000 {figures}\n" for rank in range(ranks))
                out.write(f"Isend {site} * {1000 * ranks} {figures}\n\n")
        out.write("@--- End of Report ---\n")


def run(bench):
    def report(ranks):
        log = bench.input(f"{ranks}.mpiP", lambda path: write_mpip(path, ranks))
        return [bench.program, "report", "-o", bench.folder / "mpip.html", log]

    bench.ratio("mpiP, 10,000 ranks / 1,000 ranks", report(10_000), report(1_000), 12)
