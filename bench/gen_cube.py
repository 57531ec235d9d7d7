"""Writes a Score-P profile of an MPI job: gen_cube.py LOCATIONS CALL_PATHS OUTPUT.

main calls phases, each of which has kernels and then an MPI call. Every kernel has time on every
rank, and rank 7 has twenty times as much in the first one, for which the others wait.
"""
from __future__ import annotations

import io
import struct
import sys
import tarfile
from array import array

PHASE_PATHS = 20
CALLS = ["MPI_Allreduce", "MPI_Isend", "MPI_Recv", "MPI_Waitall", "MPI_Bcast"]
CULPRIT = 7
RANKS_PER_NODE = 64
METRICS = [("visits", "EXCLUSIVE", "UINT64"), ("time", "INCLUSIVE", "DOUBLE"),
           ("min_time", "EXCLUSIVE", "MINDOUBLE"), ("max_time", "EXCLUSIVE", "MAXDOUBLE")]


def children_of(phase: int) -> list[str]:
    """The regions that one phase calls. Some kernels are called from two phases."""
    kernels = [f"kernel_{(phase * (PHASE_PATHS - 2) + i) % 700}" for i in range(PHASE_PATHS - 2)]
    return [*kernels, CALLS[phase % len(CALLS)]]


def anchor(locations: int, phases: int) -> bytes:
    """The description of the metrics, the call tree and the ranks."""
    regions: dict[str, int] = {}

    def node(name: str, inside: str = "") -> str:
        return f'<cnode id="0" calleeId="{regions.setdefault(name, len(regions))}">{inside}</cnode>\n'

    tree = node("main", "".join(node(f"phase_{phase}", "".join(map(node, children_of(phase))))
                                for phase in range(phases)))
    parts = ['<cube version="4.4"><attr key="Creator" value="Score-P 8.4"/><metrics>']
    parts += [f'<metric id="{i}" type="{kind}"><uniq_name>{name}</uniq_name><dtype>{dtype}</dtype></metric>\n'
              for i, (name, kind, dtype) in enumerate(METRICS)]
    parts.append("</metrics><program>")
    parts += [f'<region id="{i}" mod="solver.c" begin="{10 * i + 1}" end="{10 * i + 9}"><name>{name}</name>'
              f'<paradigm>{"mpi" if name in CALLS else "compiler"}</paradigm><role>function</role></region>\n'
              for name, i in regions.items()]
    parts += [tree, "</program><system>"]
    for first in range(0, locations, RANKS_PER_NODE):
        parts.append(f"<systemtreenode><name>node n{first // RANKS_PER_NODE}</name>")
        parts += [f'<locationgroup><rank>{rank}</rank><type>process</type><location Id="{rank}">'
                  "<name>Master thread</name><rank>0</rank><type>thread</type></location></locationgroup>\n"
                  for rank in range(first, min(first + RANKS_PER_NODE, locations))]
        parts.append("</systemtreenode>")
    return "".join([*parts, "</system></cube>"]).encode()


def inclusive_times(locations: int, phases: int) -> bytes:
    """The rows in Cube's order: main, the phases, and then the children of each phase."""
    kernel = array("d", (0.1 + 0.001 * (rank % 11) for rank in range(locations)))
    heavy = array("d", (400 * time if rank == CULPRIT else 20 * time for rank, time in enumerate(kernel)))
    kernels = PHASE_PATHS - 2

    def constant(seconds: float) -> bytes:
        return struct.pack("d", seconds) * locations

    def phase(first: array[float], seconds: float) -> bytes:
        wait = array("d", (seconds - a - (kernels - 1) * b for a, b in zip(first, kernel)))
        return first.tobytes() + kernel.tobytes() * (kernels - 1) + wait.tobytes()

    return (constant(46 + 2.1 * (phases - 1)) + constant(46) + constant(2.1) * (phases - 1) +
            phase(heavy, 46) + phase(kernel, 2.1) * (phases - 1))


def main() -> None:
    locations, phases = int(sys.argv[1]), int(sys.argv[2]) // PHASE_PATHS
    paths = 1 + phases * PHASE_PATHS
    index = b"CUBEX.INDEX" + struct.pack(f"=IHBI{paths}I", 1, 0, 1, paths, *range(paths))
    with tarfile.open(sys.argv[3], "w", format=tarfile.USTAR_FORMAT) as archive:
        def add(name: str, content: bytes) -> None:
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))

        for i, (name, _, _) in enumerate(METRICS):
            value = struct.pack("Q", 100) if name == "visits" else struct.pack("d", 0.001)
            rows = inclusive_times(locations, phases) if name == "time" else value * (paths * locations)
            add(f"{i}.data", b"CUBEX.DATA" + rows)
            add(f"{i}.index", index)
        add("anchor.xml", anchor(locations, phases))


if __name__ == "__main__":
    main()
