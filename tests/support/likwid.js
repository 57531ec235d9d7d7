// LIKWID's output, made from a few figures for each CPU.

const at = (figure, i) => (Array.isArray(figure) ? figure[i] : figure);

/** The tables of a block. Rates are in millions a second, and a figure may be a list by CPU. */
function tablesOf({ region, columns = ["HWThread 0"], seconds = 10, calls = 1, mhz = 2400,
  mflops, packed = 0.9, mbytes, events = [], metrics = [] }) {
  const row = (name, figure) => [...[name].flat(), ...columns.map((_, i) => figure(i))];
  const time = (i) => at(seconds, i);
  const rates = mflops === undefined ? [] : [
    row("DP [MFLOP/s]", (i) => at(mflops, i)),
    row("AVX DP [MFLOP/s]", (i) => at(mflops, i) / 2),
    row("Packed [MUOPS/s]", (i) => (at(mflops, i) * packed) / (1 + 3 * packed)),
    row("Scalar [MUOPS/s]", (i) => (at(mflops, i) * (1 - packed)) / (1 + 3 * packed)),
  ];
  const traffic = mbytes === undefined ? [] : [
    row("Memory read bandwidth [MBytes/s]", (i) => at(mbytes, i) / 2),
    row("Memory bandwidth [MBytes/s]", (i) => at(mbytes, i)),
    row("Operational intensity", () => 0.001),
  ];
  return {
    info: region &&
      [["Region Info", ...columns], row("RDTSC Runtime [s]", (i) => time(i).toFixed(6)),
        row("call count", () => calls)],
    events: [
      ["Event", "Counter", ...columns],
      row(["INSTR_RETIRED_ANY", "FIXC0"], (i) => Math.round(3e9 * time(i))),
      row(["CPU_CLK_UNHALTED_CORE", "FIXC1"], (i) => Math.round(1e6 * mhz * time(i))),
      ...events.map(([name, register, counts]) => row([name, register], (i) => at(counts, i))),
    ],
    summary: columns.length > 1 &&
      [["Event", "Counter", "Sum", "Min", "Max", "Avg"], ["INSTR_RETIRED_ANY STAT", "FIXC0", 7, 7, 7, 7]],
    metrics: [["Metric", ...columns], row("Runtime (RDTSC) [s]", time),
      row("Clock [MHz]", () => mhz), ...rates, ...traffic,
      ...metrics.map(([name, values]) => row(name, (i) => at(values, i)))],
  };
}

function boxed([heading, ...rows]) {
  const rule = `+${heading.map(() => "--------").join("+")}+\n`;
  const line = (cells) => `| ${cells.join(" | ")} |\n`;
  return `${rule}${line(heading)}${rule}${rows.map(line).join("")}${rule}\n`;
}

const CPU = [["CPU name:", "Example 9000"], ["CPU type:", "Example processor"], ["CPU clock:", "2.40 GHz"]];

export const perfctrText = (...blocks) =>
  CPU.map((line) => `${line.join("\t")}\n`).join("") +
  blocks.map((block) => `${block.region ? `Region ${block.region}, ` : ""}Group ${block.group ?? 1}: MEM_DP\n` +
    Object.values(tablesOf(block)).filter(Boolean).map(boxed).join("")).join("");

export const mpirunText = (...blocks) =>
  blocks.map((block) => {
    const { info, events, metrics } = tablesOf(block);
    if (info) events.splice(1, 0, ["Region calls", "CTR", ...info[2].slice(1)]);
    return `${info ? `Region: ${block.region}\n` : ""}Group: 1\n${boxed(events)}${boxed(metrics)}`;
  }).join("");

export const perfctrCsv = (...blocks) =>
  blocks.flatMap((block) => {
    const { info, events, summary, metrics } = tablesOf(block);
    const title = (kind, table) =>
      ["TABLE", ...(info ? [`Region ${block.region}`] : []), `Group 1 ${kind}`, "MEM_DP", table.length - 1];
    return [["STRUCT", "Info", 3], ...CPU, title("Raw", events), ...(info || []), ...events,
      ...(summary ? [title("Raw STAT", summary), ...summary] : []), title("Metric", metrics), ...metrics];
  }).map((cells) => `${cells.join(",")},,\n`).join("");
