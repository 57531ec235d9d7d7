// Builds the GPU summaries of Nsight Systems for tests.

/** @typedef {[name: string, calls: number, seconds: number][]} Rows */

/** @type {(count: string, last: string, rows: Rows) => string} */
function table(count, last, rows) {
  const whole = rows.reduce((sum, row) => sum + row[2], 0);
  const lines = rows.map(([name, calls, seconds]) => {
    const mean = ((1e9 * seconds) / calls).toFixed(1);
    const share = ((100 * seconds) / whole).toFixed(1);
    return `${share},${Math.round(1e9 * seconds)},${calls},${mean},${mean},"${name}"\n`;
  });
  return `Time (%),Total Time (ns),${count},Avg (ns),Med (ns),${last}\n${lines.join("")}`;
}

/**
 * The files of one profile, by name, for folder().
 * @param {{kernels?: Rows, copies?: Rows, calls?: Rows}} tables
 * @param {string} [stem]
 * @returns {Record<string, string>}
 */
export const nsysFiles = ({ kernels, copies, calls }, stem = "job") => ({
  ...(kernels && { [`${stem}_cuda_gpu_kern_sum.csv`]: table("Instances", "Name", kernels) }),
  ...(copies && { [`${stem}_cuda_gpu_mem_time_sum.csv`]: table("Count", "Operation", copies) }),
  ...(calls && { [`${stem}_cuda_api_sum.csv`]: table("Num Calls", "Name", calls) }),
});
