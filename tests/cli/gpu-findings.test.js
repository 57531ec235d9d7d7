import assert from "node:assert/strict";
import { test } from "node:test";
import { nsysFiles } from "../support/gpu.js";
import { fixture, folder, near, report } from "../support/hpcbrief.js";
import { ipmLog } from "../support/ipm.js";

/**
 * What became of a rule: its finding, "passed", or what it needs.
 * @param {string} rule
 * @param {Parameters<typeof nsysFiles>[0]} tables
 * @param {number} [wall] as another source gives it
 */
function outcome(rule, tables, wall) {
  const files = { ...nsysFiles(tables), ...(wall && { "job.xml": ipmLog(1, { wall }) }) };
  const { findings, passed, not_checkable } = report(folder(files));
  /** @param {{rule: string}} item */
  const isIt = (item) => item.rule === rule;
  return passed.includes(rule) ? "passed" : (findings.find(isIt) ?? not_checkable.find(isIt).needs);
}

test("gpu-idle needs an elapsed time that the kernels fit into", () => {
  /** @type {(seconds: number, wall?: number) => any} */
  const idle = (seconds, wall) => outcome("gpu-idle", { kernels: [["k", 10, seconds]] }, wall);
  near(idle(9.9, 20).seconds, 10.1);
  assert.deepEqual([idle(10.1, 20), idle(9), idle(21, 20)], ["passed", "gpu-wall", "gpu-wall"]);
});

test("gpu-copies counts the copies between host and GPU", () => {
  /** @type {(name: string, seconds: number, wall?: number) => any} */
  const copying = (name, seconds, wall) =>
    outcome("gpu-copies", { kernels: [["k", 10, 4]], copies: [[name, 10, seconds]] }, wall);
  const finding = copying("[CUDA memcpy Host-to-Device]", 5, 20);
  assert.deepEqual([finding.seconds, finding.parent], [5, "gpu-idle"]);
  assert.equal(copying("[CUDA memcpy Host-to-Device]", 3.9), "passed");
  assert.equal(copying("[CUDA memcpy Device-to-Device]", 5), "passed");
  assert.equal(outcome("gpu-copies", { kernels: [["k", 10, 4]] }), "gpu-copies");
});

test("without an elapsed time a finding has no seconds", () => {
  const { findings, verdict } = report(fixture("nsys/files"));
  const { rule, severity, seconds } = findings[0];
  assert.deepEqual([rule, severity, seconds], ["gpu-copies", "critical", undefined]);
  assert.match(findings[0].text, /percentage refers to 5.7\ss, the larger of/);
  assert.match(verdict, /^Copies to and from the GPU take 4.0\ss, and its kernels only 1.5\ss/);
});

test("gpu-short-kernels costs their launches", () => {
  /** @type {(each: number, call: string, calls: number) => any} */
  const launching = (each, call, calls) =>
    outcome(
      "gpu-short-kernels",
      { kernels: [["tiny", 1e6, 1e6 * each]], calls: [[call, calls, calls * 6e-6]] },
      20,
    );
  const finding = launching(9e-6, "cudaLaunchKernel", 1e6);
  near(finding.seconds, 6);
  assert.match(finding.text, /most frequent is tiny/);
  assert.equal(launching(11e-6, "cudaLaunchKernel", 1e6), "passed");
  assert.equal(launching(9e-6, "cudaGraphLaunch", 1e3), "passed");
  assert.equal(outcome("gpu-short-kernels", { kernels: [["tiny", 999, 0.001]] }), "passed");
  const among = (/** @type {number} */ long) =>
    outcome("gpu-short-kernels", { kernels: [["tiny", 1e5, 0.5], ["long", long, 2]] });
  assert.deepEqual([among(0.99e5).rule, among(1.01e5)], ["gpu-short-kernels", "passed"]);
});

test("gpu-synchronising spares a host that seldom waits, and for a busy GPU", () => {
  /** @type {(waits: number, seconds: number) => any} */
  const waiting = (waits, seconds) =>
    outcome(
      "gpu-synchronising",
      { kernels: [["k", 1000, 12]], calls: [["cudaDeviceSynchronize", waits, seconds]] },
      20,
    );
  const finding = waiting(1000, 12);
  assert.deepEqual([finding.seconds, finding.at.call], [8, "cudaDeviceSynchronize"]);
  near(waiting(10, 15).seconds, 3);
  assert.deepEqual([waiting(10, 12), waiting(1000, 3.9)], ["passed", "passed"]);
  assert.deepEqual([waiting(251, 4.1).rule, waiting(250, 4.1)], ["gpu-synchronising", "passed"]);
});

test("gpu-allocation fires for repeated allocation, and not for start-up or frees that wait", () => {
  /** @type {(calls: [string, number, number][], seconds?: number) => any} */
  const allocating = (calls, seconds = 1) => outcome("gpu-allocation", { kernels: [["k", 1000, seconds]], calls }, 30);
  const finding = allocating([["cudaMalloc", 2000, 18], ["cudaFree", 2000, 9]]);
  near(finding.seconds, 26);
  assert.equal(finding.at.call, "cudaMalloc");
  assert.deepEqual(
    [allocating([["cudaMalloc", 4, 18]]), allocating([["cudaFree", 2000, 25]], 24)],
    ["passed", "passed"],
  );
});
