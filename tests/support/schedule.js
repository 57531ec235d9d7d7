// Writes `perf script` text for threads whose every moment is given, as the scheduler would see it.

export const repeat = (count, steps) => Array.from({ length: count }, () => steps).flat();

/** "main;write@libc.so.6;vfs_write@kernel" names the frames from the outermost. */
function frameLines(stack) {
  const objects = { undefined: "/opt/app", kernel: "[kernel.kallsyms]" };
  const line = ([name, object]) => `\t400100 ${name} (${objects[object] ?? `/lib/${object}`})\n`;
  return stack.split(";").reverse().map((frame) => line(frame.split("@"))).join("");
}

/** A thread's records as [time, text]. Like perf's clock, its timer runs only while it is on a CPU. */
function records({ steps, start = 0 }, { period, event, switches }) {
  const found = [];
  let [time, untilSample, isRunning] = [start, period / 2, false];
  for (const [state, seconds, stack] of steps) {
    const runs = state === "run" || state === "kernel";
    const change = runs ? "IN" : state === "ready" ? "OUT preempt" : "OUT";
    if (switches && (runs !== isRunning || time === start)) found.push([time, `PERF_RECORD_SWITCH ${change}\n`]);
    isRunning = runs;
    for (; runs && untilSample < seconds; untilSample += period)
      if (state === "run") found.push([time + untilSample, `${period * 1e9} ${event}:\n${frameLines(stack)}\n`]);
    untilSample -= runs ? seconds : 0;
    time += seconds;
  }
  if (switches) found.push([time, `PERF_RECORD_SWITCH ${isRunning ? "OUT" : "IN"}\n`]);
  return found;
}

/**
 * Each thread has `steps` of [state, seconds, stack]. A state is "run", "ready", "sleep", or "kernel"
 * for time on a CPU that is not sampled. A thread may also have a `name`, `pid`, `cpu` and `start`.
 */
export function scheduled(threads, { period = 0.005, event = "cpu-clock", switches = true, cpus = 2, pid = 500 } = {}) {
  const lines = threads.flatMap((thread, index) => {
    const who = `${thread.name ?? "app"} ${thread.pid ?? pid}/${thread.pid ?? pid + index}`;
    const cpu = switches ? ` [00${thread.cpu ?? index}]` : "";
    return records(thread, { period, event, switches }).map(([time, text]) => ({
      time,
      text: `${who}${cpu} ${(100 + time).toFixed(6)}: ${text}`,
    }));
  });
  const header = `# ========\n# hostname : n1\n# nrcpus online : ${cpus}\n# ========\n`;
  return header + lines.sort((a, b) => a.time - b.time).map(({ text }) => text).join("");
}
