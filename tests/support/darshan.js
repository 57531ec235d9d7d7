// Builds small Darshan logs, binary and as darshan-parser prints them, from counters given by name.
import { deflateSync } from "node:zlib";

export const MiB = 2 ** 20;
export const GiB = 2 ** 30;
export const STDOUT = 15920181672442173319n;

const words = (text) => text.trim().split(/\s+/);
const RANGES = words("0_100 100_1K 1K_10K 10K_100K 100K_1M 1M_4M 4M_10M 10M_100M 100M_1G 1G_PLUS");
const sizes = (infix) => ["READ", "WRITE"].flatMap((way) => RANGES.map((range) => `SIZE_${way}_${infix}${range}`));
const four = (stem, ending) => [1, 2, 3, 4].map((n) => `${stem}${n}_${ending}`);
const stamps = (edge, kinds) => words(kinds).map((kind) => `F_${kind}_${edge}_TIMESTAMP`);
const RANKS = words("FASTEST_RANK FASTEST_RANK_BYTES SLOWEST_RANK SLOWEST_RANK_BYTES");
const RANK_TIMES = words("F_FASTEST_RANK_TIME F_SLOWEST_RANK_TIME F_VARIANCE_RANK_TIME F_VARIANCE_RANK_BYTES");
const TIMES = [
  ...["START", "END"].flatMap((edge) => stamps(edge, "OPEN READ WRITE CLOSE")),
  ...words("F_READ_TIME F_WRITE_TIME F_META_TIME F_MAX_READ_TIME F_MAX_WRITE_TIME"),
  ...RANK_TIMES,
];

/** The counters of each module's latest version, in their order. Those that start with F_ are reals. */
const COUNTERS = {
  "POSIX": [
    ...words(`OPENS FILENOS DUPS READS WRITES SEEKS STATS MMAPS FSYNCS FDSYNCS RENAME_SOURCES RENAME_TARGETS
      RENAMED_FROM MODE BYTES_READ BYTES_WRITTEN MAX_BYTE_READ MAX_BYTE_WRITTEN CONSEC_READS CONSEC_WRITES SEQ_READS
      SEQ_WRITES RW_SWITCHES MEM_NOT_ALIGNED MEM_ALIGNMENT FILE_NOT_ALIGNED FILE_ALIGNMENT MAX_READ_TIME_SIZE
      MAX_WRITE_TIME_SIZE`),
    ...sizes(""), ...four("STRIDE", "STRIDE"), ...four("STRIDE", "COUNT"),
    ...four("ACCESS", "ACCESS"), ...four("ACCESS", "COUNT"), ...RANKS, ...TIMES,
  ],
  "MPI-IO": [
    ...words(`INDEP_OPENS COLL_OPENS INDEP_READS INDEP_WRITES COLL_READS COLL_WRITES SPLIT_READS SPLIT_WRITES NB_READS
      NB_WRITES SYNCS HINTS VIEWS MODE BYTES_READ BYTES_WRITTEN RW_SWITCHES MAX_READ_TIME_SIZE MAX_WRITE_TIME_SIZE`),
    ...sizes("AGG_"), ...four("ACCESS", "ACCESS"), ...four("ACCESS", "COUNT"), ...RANKS, ...TIMES,
  ],
  "STDIO": [
    ...words("OPENS FDOPENS READS WRITES SEEKS FLUSHES BYTES_WRITTEN BYTES_READ MAX_BYTE_READ MAX_BYTE_WRITTEN"),
    ...RANKS, ...words("F_META_TIME F_WRITE_TIME F_READ_TIME"),
    ...["START", "END"].flatMap((edge) => stamps(edge, "OPEN CLOSE WRITE READ")), ...RANK_TIMES,
  ],
};
const MODULES = Object.keys(COUNTERS);

function countersOf(module, version) {
  const lacking = {
    "POSIX": [version < 4 && /FILENOS|DUPS|RENAME/, version < 3 && /CLOSE_START|OPEN_END/],
    "MPI-IO": [version < 3 && /CLOSE_START|OPEN_END/],
    "STDIO": [version < 2 && /FDOPENS/],
  }[module].filter(Boolean);
  const names = COUNTERS[module].filter((name) => !lacking.some((pattern) => pattern.test(name)));
  if (module === "POSIX" && version === 1) names.splice(6, 0, "FOPENS", "FREADS", "FWRITES", "FSEEKS");
  return names;
}

/** The slot and the version of each module in each format. */
export const FORMATS = {
  "3.00": { "POSIX": [1, 1], "MPI-IO": [2, 1], "LUSTRE": [6, 1], "STDIO": [7, 1] },
  "3.10": { "POSIX": [1, 3], "MPI-IO": [2, 2], "LUSTRE": [6, 1], "STDIO": [7, 1] },
  "3.20": { "POSIX": [1, 2], "MPI-IO": [2, 3], "LUSTRE": [7, 1], "STDIO": [8, 2] },
  "3.21": { "POSIX": [1, 4], "MPI-IO": [2, 3], "LUSTRE": [7, 1], "STDIO": [8, 2] },
  "3.41": { "POSIX": [1, 4], "MPI-IO": [2, 3], "LUSTRE": [8, 2], "STDIO": [9, 2] },
};

/**
 * @typedef {object} Entry One record. Its other members are counters, such as BYTES_READ; the rest are 0.
 * @property {string} path
 * @property {string} [module] POSIX unless given
 * @property {number} [rank] -1, the sum over all ranks, unless given
 * @property {bigint} [id]
 *
 * @typedef {object} Job
 * @property {Entry[]} [records]
 * @property {Record<string, number[]>} [stripes] by path, the stripe count of each part; -1 for an unused part
 * @property {string[]} [overflowed] modules
 * @property {number} [ranks]
 * @property {number} [wall]
 * @property {number} [job]
 * @property {number} [start]
 * @property {string} [command]
 * @property {string} [format]
 */
const MOUNTS = [["/scratch", "autofs"], ["/scratch", "lustre"], ["/home/ada", "nfs"], ["/", "ext4"]];

/** @param {Job} job */
function complete(job) {
  const ids = new Map();
  const idOf = ({ path, id }) => ids.get(path) ?? ids.set(path, id ?? 2n ** 63n + BigInt(ids.size)).get(path);
  const records = (job.records ?? []).map((entry) => ({ module: "POSIX", rank: -1, ...entry, id: idOf(entry) }));
  const defaults = { ranks: 4, wall: 100, job: 42, start: 1_700_000_000, command: "./halo", format: "3.41" };
  return { ...defaults, stripes: {}, overflowed: [], ...job, records, ids };
}

/**
 * The bytes of a binary log.
 * @param {Job} [description]
 * @param {{bigEndian?: boolean, packed?: boolean, versions?: Record<string, number>}} [options]
 */
export function darshanLog(description = {}, { bigEndian = false, packed = true, versions = {} } = {}) {
  const { format, records, ids, stripes, overflowed, ranks, wall, job, start, command } = complete(description);
  const ordered = (Type, value) => Buffer.from(Type.of(value).buffer)[bigEndian ? "reverse" : "subarray"]();
  const integers = (...values) => Buffer.concat(values.map((value) => ordered(BigInt64Array, BigInt(value))));
  const pack = (parts) => Buffer.concat(parts.map((part) => (packed ? deflateSync(part) : part)));
  const padded = (text, size) => Buffer.concat([Buffer.from(text)], size);
  const isWide = format === "3.41";

  const times = isWide ? [start, 0, start + Math.floor(wall), Math.round((wall % 1) * 1e9)] : [start, start + wall - 1];
  const mounts = MOUNTS.map(([path, type]) => `\n${type}\t${path}`).join("");
  const about = pack([integers(1234, ...times, ranks, job), padded("lib_ver=3.4.4\n", 1024),
    Buffer.from(`${command}${mounts}\0`)]);
  const names = pack([...ids].map(([path, id]) => Buffer.concat(format === "3.00"
    ? [integers(id), ordered(Uint32Array, Buffer.byteLength(path)), Buffer.from(path)]
    : [integers(id), Buffer.from(`${path}\0`)])));

  const layout = ([path, parts], version) => {
    const targets = Array(parts.reduce((sum, count) => sum + Math.max(count, 0), 0)).fill(7);
    if (version === 1) return integers(ids.get(path), -1, 64, 1, 0, MiB, targets.length, ...targets);
    const components = parts.flatMap((count) => [count < 0 ? -1 : MiB, Math.abs(count), 0, 0, 0, -1, 0, 0, 0]);
    return integers(ids.get(path), -1, parts.length, targets.length, ...components, ...targets);
  };
  const record = (entry, version) => Buffer.concat([integers(entry.id, entry.rank),
    ...countersOf(entry.module, version).map((name) =>
      name.startsWith("F_") ? ordered(Float64Array, entry[name] ?? 0) : integers(entry[name] ?? 0))]);
  const slots = Array.from({ length: isWide ? 64 : 16 }, () => ({ version: 0, bytes: Buffer.alloc(0) }));
  for (const [module, [slot, version]] of Object.entries(FORMATS[format])) {
    const parts = module === "LUSTRE"
      ? Object.entries(stripes).map((entry) => layout(entry, version))
      : records.filter((entry) => entry.module === module).map((entry) => record(entry, version));
    slots[slot] = { version: versions[module] ?? version, bytes: pack(parts) };
  }

  const regions = [names, ...slots.map((slot) => slot.bytes)];
  let end = (isWide ? 1328 : 360) + about.length;
  const flags = overflowed.reduce((bits, module) => bits | (1 << FORMATS[format][module][0]), 0);
  return Buffer.concat([
    padded(format, 8), integers(6567223), padded([packed ? 0 : 2], isWide ? 8 : 4),
    isWide ? integers(flags) : ordered(Uint32Array, flags),
    ...regions.map(({ length }) => integers((end += length) - length, length)),
    ...slots.map((slot) => ordered(Uint32Array, slot.version)),
    about, ...regions,
  ]);
}

/**
 * The output of darshan-parser.
 * @param {Job} [description]
 * @param {{rows?: boolean, totals?: boolean}} [options] --total has only totals, and --all has both
 */
export function darshanText(description = {}, { rows = true, totals = false } = {}) {
  const { format, records, ids, stripes, overflowed, ranks, wall, job, start, command } = complete(description);
  const entriesOf = (module) => records.filter((entry) => entry.module === module);
  const used = MODULES.filter((module) => entriesOf(module).length);
  const mountOf = (path) =>
    MOUNTS.slice(1).find(([mount]) => path.startsWith(mount === "/" ? mount : `${mount}/`)) ?? ["UNKNOWN", "UNKNOWN"];
  const row = (module, { rank, id, path }, name, value) =>
    [module, rank, id, name, value, path, ...mountOf(path)].join("\t");
  const printed = (name, value = 0) => (name.startsWith("F_") ? value.toFixed(6) : value);
  const total = (module, name) => {
    const values = entriesOf(module).map((entry) => entry[name] ?? 0);
    if (/_RANK/.test(name)) return name.startsWith("F_") ? 0 : -1;
    return /MAX_|ALIGNMENT|_ACCESS/.test(name) ? Math.max(...values) : values.reduce((a, b) => a + b);
  };
  const section = (module, prefix = module.replace("-", "")) => [
    `# ${module} module data`,
    ...(overflowed.includes(module) ? [`# *WARNING*: The ${module} module contains incomplete data!`] : []),
    ...(rows ? entriesOf(module) : []).flatMap((entry) =>
      COUNTERS[module].map((name) => row(module, entry, `${prefix}_${name}`, printed(name, entry[name])))),
    ...(totals ? COUNTERS[module] : []).map((name) => `total_${prefix}_${name}: ${printed(name, total(module, name))}`),
  ];
  const layout = ([path, parts]) => parts.filter((count) => count > 0).flatMap((count, part) => {
    const [stem, width] = format === "3.41" ? [`LUSTRE_COMP${part + 1}_STRIPE`, "COUNT"] : ["LUSTRE_STRIPE", "WIDTH"];
    const entry = { rank: -1, id: ids.get(path), path };
    return [row("LUSTRE", entry, `${stem}_SIZE`, MiB), row("LUSTRE", entry, `${stem}_${width}`, count)];
  });
  return [
    `# darshan log version: ${format}`, `# exe: ${command}`, "# uid: 1234", `# jobid: ${job}`, `# start_time: ${start}`,
    `# end_time: ${start + Math.floor(wall) - (format === "3.41" ? 0 : 1)}`, `# nprocs: ${ranks}`,
    `# run time: ${wall.toFixed(4)}`, "# metadata: lib_ver = 3.4.4", "",
    ...used.map((module) => `# ${module} module: 99 bytes (compressed), ver=${FORMATS[format][module][1]}`),
    ...MOUNTS.map(([path, type]) => `# mount entry:\t${path}\t${type}`),
    ...used.flatMap((module) => section(module)),
    ...(rows ? Object.entries(stripes).flatMap(layout) : []),
    "",
  ].join("\n");
}

/**
 * The counters of so many requests of one size, made in order and aligned.
 * @param {"READ" | "WRITE"} way
 * @param {{count: number, bytes: number, seconds: number}} requests
 */
export function requests(way, { count, bytes, seconds }) {
  const ends = [100, 1024, 10240, 102400, MiB, 4 * MiB, 10 * MiB, 100 * MiB, GiB, Infinity];
  const range = RANGES[ends.findIndex((end) => bytes <= end)];
  const past = way === "READ" ? "READ" : "WRITTEN";
  return {
    OPENS: 1, FILE_ALIGNMENT: MiB, ACCESS1_ACCESS: bytes, ACCESS1_COUNT: count,
    [`${way}S`]: count, [`SEQ_${way}S`]: count - 1, [`BYTES_${past}`]: count * bytes,
    [`MAX_BYTE_${past}`]: count * bytes - 1, [`F_${way}_TIME`]: seconds,
    [`SIZE_${way}_${range}`]: count, [`SIZE_${way}_AGG_${range}`]: count,
  };
}

/** @type {(rank: number, seconds: number, bytes?: number) => object} */
export const slowest = (rank, seconds, bytes = 0) =>
  ({ SLOWEST_RANK: rank, F_SLOWEST_RANK_TIME: seconds, SLOWEST_RANK_BYTES: bytes });

/** A job of four ranks and 100 s that uses every module. @type {Job} */
export const MIXED = {
  records: [
    { path: "/scratch/run 1/field.h5", ...requests("WRITE", { count: 64, bytes: 16 * MiB, seconds: 60 }),
      ...slowest(2, 16, GiB / 4), F_META_TIME: 2 },
    { path: "/scratch/run 1/field.h5", module: "MPI-IO",
      ...requests("WRITE", { count: 64, bytes: 16 * MiB, seconds: 78 }),
      ...slowest(2, 26, GiB / 4), COLL_OPENS: 4, COLL_WRITES: 64, F_META_TIME: 2 },
    ...[0, 1].map((rank) =>
      ({ path: "/home/ada/mesh.dat", rank, ...requests("READ", { count: 10, bytes: 1000, seconds: 1 + rank }) })),
    { path: "/scratchy/notes", rank: 3, module: "STDIO", ...requests("READ", { count: 7, bytes: 100, seconds: 0.5 }) },
    { path: "<STDOUT>", id: STDOUT, rank: 0, module: "STDIO",
      ...requests("WRITE", { count: 5, bytes: 60, seconds: 0.25 }) },
  ],
  stripes: { "/scratch/run 1/field.h5": [8] },
};
