// Writes small Cube 4 files, as Score-P does.
import { deflateSync, gzipSync } from "node:zlib";

/**
 * A call path. Its figures are its own, without those below it: one for all threads, or a list.
 * @typedef {object} CallPath
 * @property {string} name
 * @property {string} [paradigm]
 * @property {string} [role]
 * @property {Record<string, number | number[]>} own by metric
 * @property {CallPath[]} children
 */

/** @returns {CallPath} */
export const path = (name, own, ...children) => {
  const [plain, paradigm, role] = name.split("|");
  return {
    name: plain,
    paradigm,
    role,
    own: typeof own === "object" && !Array.isArray(own) ? own : { time: own },
    children,
  };
};

const escape = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
const depthFirst = (node) => [node, ...node.children.flatMap(depthFirst)];
const expand = (node) => [...node.children, ...node.children.flatMap(expand)];

function tar(members) {
  const blocks = members.flatMap(([name, content]) => {
    const header = Buffer.alloc(512); // without a checksum, which Score-P also gets wrong
    header.write(name);
    header.write(content.length.toString(8).padStart(11, "0"), 124);
    header.write("ustar", 257);
    return [header, content, Buffer.alloc(-content.length & 511)];
  });
  return Buffer.concat([...blocks, Buffer.alloc(1024)]);
}

function anchor(roots, metrics, ranks, threads, streams) {
  const regions = [...new Map(roots.flatMap(depthFirst).map((node) => [node.name, node])).values()];
  const ids = new Map(regions.map(({ name }, id) => [name, id]));
  const count = (length, make) => Array.from({ length }, (_, i) => make(i)).join("\n");
  const width = threads + streams;
  const metric = ({ name, isInclusive, isReal }, id) => `<metric id="${id}" type="${isInclusive ? "IN" : "EX"}CLUSIVE">
    <uniq_name>${name}</uniq_name><dtype>${isReal ? "DOUBLE" : "UINT64"}</dtype></metric>`;
  const region = ({ name, paradigm = name.startsWith("MPI_") ? "mpi" : "compiler", role = "function" }, id) =>
    `<region id="${id}" mod="/home/dara/solver/main.c" begin="${id + 1}" end="-1">
    <name>${escape(name)}</name><paradigm>${paradigm}</paradigm><role>${role}</role></region>`;
  const cnode = ({ name, children }) =>
    `<cnode id="0" calleeId="${ids.get(name)}">${children.map(cnode).join("")}</cnode>\n`;
  const location = (rank, i) => `<location Id="${rank * width + i}"><name>Location ${i}</name>
    <rank>${i}</rank><type>${i < threads ? "thread" : "gpu"}</type></location>`;
  const node = (rank) => `<systemtreenode><name>node cn${rank >> 1}</name>
    <locationgroup><rank>${rank}</rank><type>process</type>${count(width, (i) => location(rank, i))}
    </locationgroup></systemtreenode>`;
  return `<?xml version="1.0" encoding="UTF-8"?>
<cube version="4.4"><attr key="Creator" value="Score-P 8.4"/>
<metrics>${metrics.map(metric).join("\n")}</metrics>
<program>${regions.map(region).join("\n")}${roots.map(cnode).join("")}</program>
<system><systemtreenode Id="0"><name>machine Linux</name>${count(ranks, node)}</systemtreenode></system></cube>`;
}

/**
 * The bytes of a .cubex file. `edit` may change the list of members before they are archived.
 * @param {CallPath[]} roots
 */
export function cubex(
  roots,
  { ranks = 1, threads = 1, streams = 0, bigEndian = false, packed = false, edit = (members) => members } = {},
) {
  const locations = ranks * (threads + streams);
  const numbers = (type, size, values) => {
    const bytes = Buffer.alloc(size * values.length);
    const write = bytes[`write${type}${bigEndian ? "BE" : "LE"}`].bind(bytes);
    values.forEach((value, i) => write(type.startsWith("Big") ? BigInt(value) : value, i * size));
    return bytes;
  };
  const names = new Set(["visits", "time", ...roots.flatMap(depthFirst).flatMap(({ own }) => Object.keys(own))]);
  const metrics = [...names].map((name) => ({
    name,
    isInclusive: /^(time|PAPI|omp)/.test(name),
    isReal: /^(time|omp)/.test(name),
  }));
  const members = metrics.flatMap(({ name, isInclusive, isReal }, id) => {
    const own = (node, at) =>
      Array.isArray(node.own[name]) ? node.own[name][at] : (node.own[name] ?? (name === "visits" ? 1 : 0));
    const value = (node, at) => (isInclusive ? depthFirst(node) : [node]).reduce((sum, each) => sum + own(each, at), 0);
    const order = roots.flatMap((root) => (isInclusive ? [root, ...expand(root)] : depthFirst(root)));
    const all = order.map((node) => Array.from({ length: locations }, (_, at) => value(node, at)));
    const positions = [...all.keys()].filter((position) => all[position].some(Boolean));
    const rows = positions.map((position) => numbers(isReal ? "Double" : "BigInt64", 8, all[position]));
    const index = [
      Buffer.from("CUBEX.INDEX"),
      numbers("UInt32", 4, [1]),
      Buffer.from([0, 0, 1]),
      numbers("UInt32", 4, [positions.length, ...positions]),
    ];
    let data = [Buffer.from("CUBEX.DATA"), ...rows];
    if (packed) {
      const small = rows.map((row) => deflateSync(row));
      const table = small.flatMap((row, i) => [i * 8 * locations, Buffer.concat(small.slice(0, i)).length, row.length]);
      data = [Buffer.from("ZCUBEX.DATA"), numbers("BigInt64", 8, [rows.length, ...table]), ...small];
    }
    return [
      [`${id}.data`, Buffer.concat(data)],
      [`${id}.index`, Buffer.concat(index)],
    ];
  });
  const description = Buffer.from(anchor(roots, metrics, ranks, threads, streams));
  return tar(edit([...members, ["anchor.xml", packed ? gzipSync(description) : description]]));
}
