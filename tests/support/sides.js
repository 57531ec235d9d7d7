// Builds sides for `compare`, and series for scaling, from IPM logs and perf script text.
import path from "node:path";
import { folder } from "./hpcbrief.js";
import { ipmLog } from "./ipm.js";

/**
 * A new folder called `name` with those profiles in it.
 * @param {string} name
 * @param {string[]} profiles
 */
export function side(name, profiles) {
  const files = Object.fromEntries(profiles.map((text, i) => [`${name}/run${i}.txt`, text]));
  return path.join(folder(files), name);
}

/**
 * A log in which each rank computes, and then spends `reduce` seconds in MPI_Allreduce.
 * @param {{compute?: number, reduce?: number, ranks?: number} & import("./ipm.js").Task} job
 */
export const halo = ({ compute = 8, reduce = 2, ranks = 4, ...task }) =>
  ipmLog(ranks, {
    wall: compute + reduce,
    calls: [{ name: "MPI_Allreduce", seconds: reduce, bytes: 8 }],
    ...task,
  });

/**
 * One thread's samples, a millisecond each.
 * @param {Record<string, number>} functions samples by name
 * @param {string} [program]
 */
export function samples(functions, program = "solver") {
  const names = Object.entries(functions).flatMap(([name, count]) => Array(count).fill(name));
  return names
    .map(
      (name, i) =>
        `${program} 7/7 ${(100 + i / 1000).toFixed(6)}: 1000000 cpu-clock:\n` +
        `\t4011 ${name}+0x1 (/opt/${program})\n\t4001 main+0x1 (/opt/${program})\n\n`,
    )
    .join("");
}
