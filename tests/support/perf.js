// Writes the text of `perf script` for tests.

/**
 * @typedef {object} Samples
 * @property {string} stack frames joined by semicolons, the outermost first: NAME or NAME@OBJECT
 * @property {number} [count] 1 unless given
 * @property {number} [pid] 100 unless given
 * @property {number} [tid] the pid unless given
 * @property {string} [event]
 * @property {number} [period] a millisecond unless given
 */

/** @param {string} frame */
function frameLine(frame) {
  const [name, object = "/opt/app"] = frame.split("@");
  return `\t            1240 ${name}${name === "[unknown]" ? "" : "+0x10"} (${object})\n`;
}

/**
 * The samples follow each other a millisecond apart.
 * @param {Samples[]} groups
 */
export function perfScript(groups) {
  let time = 0;
  const texts = groups.flatMap(({ stack, count = 1, pid = 100, tid = pid, event = "cpu-clock", period = 1e6 }) => {
    const frames = stack.split(";").reverse().map(frameLine).join("");
    const line = () => `app ${pid}/${tid} ${(50 + time++ / 1000).toFixed(6)}: ${period} ${event}: \n`;
    return Array.from({ length: count }, () => `${line()}${frames}\n`);
  });
  return texts.join("");
}
