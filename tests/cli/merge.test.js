import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { database, jobLog, jobLogs } from "../support/centre.js";
import { file, folder, json, report, run } from "../support/hpcbrief.js";
import { ipmLog } from "../support/ipm.js";

const labels = (db) => json(["runs", "--db", db]).map((row) => row.label);

test("merge keeps ids and figures, and doing it twice changes nothing", () => {
  const [a, b] = [database([{}, { ranks: 4 }]), database([{ ranks: 4 }, {}], 1)];
  const all = path.join(folder(), "all.db");
  assert.match(run(["merge", "--db", all, a, b]).stdout, /Added 3 runs.* 1 already there/);
  assert.deepEqual(report("--db", all, "@label=job2"), report("--db", b, "@label=job2"));
  const bytes = fs.readFileSync(all);
  assert.match(run(["merge", "--db", all, b, a, all]).stdout, /Added 0 runs/);
  assert.deepEqual(fs.readFileSync(all), bytes);
});

test("a known run gains the sources and tags that it lacks, and keeps its own", () => {
  const [ours, theirs] = [database([{}]), database([{}])];
  run(["tag", "--db", ours, "@latest", "compiler=gcc"]);
  run(["tag", "--db", theirs, "@latest", "compiler=icx", "queue=big", "--label", "theirs"]);
  run(["ingest", "--db", theirs, "--into", "@latest", file("job.folded", "main;solve 10\n")]);
  assert.match(run(["merge", "--db", ours, theirs]).stdout, /1 extended/);
  const { label, tags, sources } = report("--db", ours, "@latest");
  assert.deepEqual([label, tags, sources.length], ["job0", { compiler: "gcc", queue: "big" }, 2]);
});

test("a damaged database adds nothing, and the others are merged", () => {
  const [all, damaged] = [database([{}]), database([{}, {}], 1)];
  const sql = "SELECT rootpage * page_size FROM sqlite_master, pragma_page_size WHERE name = 'event'";
  const end = Number(execFileSync("sqlite3", [damaged, sql]));
  fs.writeFileSync(damaged, fs.readFileSync(damaged).fill(0xff, end - 8192, end));
  const inputs = [damaged, file("notes.db", "text"), database([{}], 5)];
  const { stderr } = run(["merge", "--db", all, ...inputs], { status: 1 });
  assert.match(stderr, /runs\.db: .*malformed.*notes\.db is not an hpcbrief database/s);
  assert.deepEqual(labels(all), ["job0", "job5"]);
});

test("ingest goes on past bad files among many", () => {
  const [logs, db] = [jobLogs(Array(200).fill({ ranks: 1 })), path.join(folder(), "runs.db")];
  fs.writeFileSync(path.join(logs, "job7.ipm.xml"), jobLog(7).slice(0, 300));
  fs.writeFileSync(path.join(logs, "job8.ipm.xml"), "");
  assert.match(run(["ingest", "--db", db, logs]).stderr, /job7\.ipm\.xml/);
  assert.equal(labels(db).length, 198);
});

test("files that were seen are skipped, until they change or their run is removed", () => {
  const [log, db] = [file("job.ipm.xml", jobLog(0)), path.join(folder(), "runs.db")];
  const ingest = (...args) => run(["ingest", "--db", db, log, ...args]).stdout;
  const backdate = () => fs.utimesSync(log, 1e9, 1e9);
  backdate();
  ingest();
  // Were the file read again, neither of these would be found and a second run would appear.
  execFileSync("sqlite3", [db, "UPDATE run SET uid = 'aaaaaaaaaaaa'; UPDATE source SET digest = ''"]);
  assert.match(ingest("--tag", "a=1"), /aaaaaaaaaaaa {2}job {2}was already stored/);
  assert.deepEqual(report("--db", db, "@latest").tags, { a: "1" });

  run(["remove", "--db", db, "@latest"]);
  assert.match(ingest(), /job {2}stored/);
  fs.writeFileSync(log, jobLog(1)); // of the same size, and given the same date
  backdate();
  assert.match(ingest(), /job {2}stored/);
  assert.equal(labels(db).length, 2);
});

test("merge adds only the new executions of an appended file, in either order", () => {
  const stat = (seconds) =>
    ` Performance counter stats for './app':\n\n 9 msec task-clock\n\n ${seconds} seconds time elapsed\n\n`;
  for (const execution of [jobLog, (n) => stat(n + 1.5)]) {
    const cwd = folder();
    const ingest = (name, ...executions) => {
      fs.writeFileSync(path.join(cwd, "job.log"), executions.map((n) => execution(n)).join(""));
      run(["ingest", "--db", name, "job.log"], { cwd });
    };
    const merged = (name, ...databases) => {
      run(["merge", "--db", name, ...databases], { cwd });
      return labels(path.join(cwd, name)).length;
    };
    ingest("early.db", 0);
    ingest("late.db", 0, 1, 2);
    ingest("overwritten.db", 3, 4);
    assert.equal(merged("a.db", "early.db", "late.db"), 3);
    assert.equal(merged("b.db", "late.db", "early.db"), 3);
    assert.equal(merged("a.db", "early.db", "late.db", "overwritten.db"), 5);
  }
});

test("two tools' records of one job become one run, as in ingest, and keep their tags", () => {
  const stored = (text, tag) => {
    const db = path.join(folder(), "runs.db");
    run(["ingest", "--db", db, "--tag", tag, file("profile.txt", text)]);
    return db;
  };
  const accounting = (job) =>
    `JobID|JobName|State|Elapsed|TotalCPU|AllocCPUS\n${job}|halo|COMPLETED|00:00:10|00:00:40|4\n`;
  const all = stored(ipmLog(4).replace(/(<job [^>]*>)[^<]*/g, "$14711"), "tool=ipm");
  const [{ id }] = json(["runs", "--db", all]);
  const shards = [stored(accounting(4711), "queue=big"), stored(accounting(4712), "queue=small")];
  assert.match(run(["merge", "--db", all, ...shards]).stdout, /Added 1 run .* 1 extended/);
  const { tags, sources } = report("--db", all, `@${id}`);
  assert.deepEqual([tags, sources.length], [{ tool: "ipm", queue: "big" }, 2]);
  assert.match(run(["merge", "--db", all, ...shards]).stdout, /Added 0 runs.* 0 extended/);
});
