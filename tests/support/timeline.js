// Builds `perf script` and `perf stat` output whose phases and counts are known.
import { random } from "./hpcbrief.js";

/**
 * A sample each millisecond in each thread. A stretch is its milliseconds and the functions that
 * share it by chance; with none, the threads sleep.
 * @param {[number, ...string[]][]} stretches
 * @param {{threads?: number, seed?: number, pid?: number}} [options]
 */
export function samplesOver(stretches, { threads = 1, seed = 1, pid = 100 } = {}) {
  const next = random(seed);
  const lines = [];
  let now = 0;
  for (const [length, ...names] of stretches)
    for (const end = now + length; now < end; now++)
      for (let tid = pid; names.length && tid < pid + threads; tid++) {
        const name = names[Math.floor(next() * names.length)];
        const time = (50 + now / 1000).toFixed(6);
        lines.push(`app ${pid}/${tid} ${time}: 1000000 cpu-clock: 400100 ${name}+0x0 (/opt/app)\n`);
      }
  return lines.join("");
}

/**
 * One execution as text. An event that starts with power/ is in joules.
 * @param {Record<string, number>} counts
 * @param {number} [seconds]
 */
export function statText(counts, seconds = 2) {
  const rows = Object.entries(counts).map(
    ([event, n]) => `${String(n).padStart(18)} ${event.startsWith("power/") ? "Joules" : "     "} ${event}\n`,
  );
  return ` Performance counter stats for './app':\n\n${rows.join("")}\n ${seconds.toFixed(9)} seconds time elapsed\n`;
}

/**
 * CSV with an interval of a second for each of the counts.
 * @param {Record<string, number>[]} intervals
 */
export const statIntervals = (intervals) =>
  intervals
    .flatMap((counts, i) =>
      Object.entries(counts).map(([event, n]) => `${i + 1}.000000000,${n},,${event},1,100.00,,\n`),
    )
    .join("");
