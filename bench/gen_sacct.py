"""gen_sacct.py JOBS PATH: a centre's accounting over 90 days, as `sacct -P` prints it."""
import random
import sys
import time

HEADING = ("JobID|JobName|User|Account|Partition|State|ExitCode|Start|Elapsed|Timelimit|NNodes|"
           "NTasks|AllocCPUS|TotalCPU|SystemCPU|AllocTRES|TRESUsageInTot|NodeList")
STATES = ["COMPLETED"] * 16 + ["FAILED", "TIMEOUT", "CANCELLED by 7", "OUT_OF_MEMORY"]
PROGRAMS = ["climate", "dynamics", "align", "relax", "train", "flow", "lattice", "sweep"]
FIRST_START, PERIOD = 1700000000, 90 * 86400


def duration(seconds: float) -> str:
    days, rest = divmod(int(seconds), 86400)
    return (f"{days}-" if days else "") + time.strftime("%H:%M:%S", time.gmtime(rest))


def job(number: int, start: float, dice: random.Random) -> str:
    user = int(300 * dice.random() ** 2)
    name = PROGRAMS[user % len(PROGRAMS)] + (f"_{number}" if user % 7 == 6 else "")
    cores = dice.choice([1, 1, 4, 8, 32, 128, 512])
    elapsed = int(86400 * dice.random() ** 4) + 1
    use = dice.choice([0.97] * 6 + [0.9, 0.5, 1 / cores, dice.random()])
    cpu, nodes, state = cores * elapsed * use, max(1, cores // 128), dice.choice(STATES)
    limit = elapsed if state == "TIMEOUT" else 2 * elapsed + 60
    given = f"cpu={cores},mem={4 * cores}G,node={nodes}" + (",gres/gpu=1" if user == 4 else "")
    usage = f"cpu={duration(cpu)},mem={int(3000 * cores * dice.random()) + 1}M"
    began = time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(start))
    middle = f"{state}|{int(state == 'FAILED')}:0|{began}|{duration(elapsed)}"
    used = f"{cores}|{duration(cpu)}|{duration(cpu / 50)}|{given}"
    return (f"{number}|{name}|u{user}|project{user % 40}|compute|{middle}|{duration(limit)}|"
            f"{nodes}||{used}||n{number % 900}\n"
            f"{number}.batch|batch||||{middle}||{nodes}|1|{used}|{usage}|n{number % 900}")


def main() -> None:
    count, dice = int(sys.argv[1]), random.Random(1)
    with open(sys.argv[2], "w", encoding="utf-8") as out:
        print(HEADING, file=out)
        for index in range(count):
            print(job(1000000 + index, FIRST_START + PERIOD * index / count, dice), file=out)


if __name__ == "__main__":
    main()
