"""Writes a made-up ONE View experiment of any size, in the layout of MAQAO 2.20."""
import argparse
import json
import random
from pathlib import Path

THREADS_PER_PROCESS = 8
PROCESSES_PER_NODE = 8
LOOPS_PER_FUNCTION = 10
FUNCTIONS_PER_THREAD = 100
TIMES = "time_p;time_s;time_s_min;time_s_avg;time_s_max;cov_deviation;nb_threads"
FUNCTIONS = f"function_id;module;function_name;source_info;{TIMES};cats"
LOOPS = f"loop_id;module;function_name;function_id;source_info;level;{TIMES}"
MODEL = ("path ID;nb paths;cycles L1;cycles L1 if clean;cycles L1 if FP arith vectorized;"
         "cycles L1 if fully vectorized;cycles L1 if only FP arith;packed ratio all;vec eff ratio all;"
         "stride_0;stride_1;stride_n;stride_unknown;stride_indirect;bottlenecks;comp_str")
UNUSED = 330  # the further columns of a real model, which a reader has to get past
FLAGS = "GNU C17 12.2.0 -O2 -g " + " ".join(f"-mno-feature{n}" for n in range(100))
SECONDS = 100


def write(path, heading, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{line};\n" for line in [heading, *rows]), encoding="utf-8")


def times(percent, threads):
    seconds = percent * SECONDS / 100
    return f"{percent:.5f};{seconds:.5f};{seconds * 0.9:.5f};{seconds:.5f};{seconds * 1.1:.5f};0.1;{threads}"


def function_row(number, percent, threads):
    name = f"solver::Block<double, {number}>::update(std::vector<double>&, int)"
    return f'{number};app;{name};part{number % 200}.cpp:10-200;{times(percent, threads)};"100,0,0,0,0,0,0,0,0,0"'


def write_threads(lprof, threads, shares, dice):
    rows = []
    for number in range(threads):
        process = number // THREADS_PER_PROCESS
        host, pid = f"node{process // PROCESSES_PER_NODE:03}", 1000 + process * THREADS_PER_PROCESS
        waiting = 1 if number == threads // 2 else dice.uniform(8, 12)
        rows.append(f"{host};{pid};{1000 + number};{SECONDS};{100 - waiting:.2f};{waiting:.2f}")
        hottest = enumerate(shares[:FUNCTIONS_PER_THREAD])
        write(lprof / f"lprof_functions_{host}_{pid}_{1000 + number}.csv", FUNCTIONS,
              [function_row(n, share * (100 - waiting) / 90, 1) for n, share in hottest])
    write(lprof / "lprof_categorization.csv", "Node;Process;Thread;Time (s);Binary (%);OMP (%)", rows)


def write_model(path, dice):
    cycles, paths = dice.uniform(2, 60), dice.choice([1, 1, 2, 4])
    figures = ";".join(f"{cycles / dice.uniform(1, most):.2f}" for most in (1, 1.5, 2, 8, 3))
    row = f"{paths};{figures};{dice.randrange(100)};25;1;{dice.randrange(4)};1;0;{dice.randrange(2)};P0, ;{FLAGS}"
    write(path, MODEL + "".join(f";Nb_insn_{n}" for n in range(UNUSED)),
          [f"{name};{row}" + ";0" * UNUSED for name in [*range(1, paths + 1), "AVG"]])


def write_loops(top, lprof, threads, shares, dice):
    rows = []
    (top / "static_data/hierarchy").mkdir(parents=True)
    for function, share in enumerate(shares):
        outer, *inner = range(function * LOOPS_PER_FUNCTION, (function + 1) * LOOPS_PER_FUNCTION)
        name, source = function_row(function, 0, 0).split(";")[2], f"part{function % 200}.cpp"
        for place, loop in enumerate([*inner, outer]):
            level = "Outermost" if loop == outer else "Innermost"
            rows.append(f"{loop};app;{name};{function};{source}:{20 + place * 10}-{29 + place * 10};"
                        f"{level};{times(share / 2 ** (place + 1), threads)}")
            write_model(top / f"static_data/cqa/app_{loop}_cqa.csv", dice)
        nest = {"__fct": {"loops": {f"_{outer}": {f"_{loop}": {} for loop in inner}}}}
        (top / f"static_data/hierarchy/fct_app_{function}.json").write_text(json.dumps(nest), encoding="utf-8")
    write(lprof / "lprof_loops.csv", LOOPS, rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("threads", type=int)
    parser.add_argument("loops", type=int)
    parser.add_argument("folder", type=Path)
    asked = parser.parse_args()
    dice, lprof = random.Random(1), asked.folder / "shared/lprof_npsu_run_0"
    weights = [1 / (n + 1) for n in range(asked.loops // LOOPS_PER_FUNCTION)]
    shares = [90 * weight / sum(weights) for weight in weights]
    write(asked.folder / "shared/run_0/expert_run.csv", "time;profiled_time", [f"{SECONDS + 1};{SECONDS}"])
    write(lprof / "lprof_functions.csv", FUNCTIONS,
          [function_row(n, share, asked.threads) for n, share in enumerate(shares)])
    write(asked.folder / "static_data/sources/compilation_options.csv", "module;src_file;score;issue;opts",
          [f'app;part{n}.cpp;0.75;"-march=(target) is missing. ";"{FLAGS}"' for n in range(200)])
    write_threads(lprof, asked.threads, shares, dice)
    write_loops(asked.folder, lprof, asked.threads, shares, dice)


if __name__ == "__main__":
    main()
