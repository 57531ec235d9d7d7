-- Runs, their sources, and the places where a source measured.
--
-- Every table below `source` starts with that column and numbers its rows within the source, so a
-- source can be copied or removed without knowing its tables. Ids start at 1; where a column
-- allows it, 0 stands for the whole. Times are seconds, sizes bytes, and NULL is "not measured".

CREATE TABLE run (
    id INTEGER PRIMARY KEY, -- rises with each ingest
    uid TEXT NOT NULL,      -- the run's public id: 12 hex digits, the same in every database
    label TEXT NOT NULL
);
CREATE INDEX run_by_uid ON run (uid);

CREATE TABLE tag (
    run INTEGER NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (run, key)
) WITHOUT ROWID;

-- One tool's output for a run.
CREATE TABLE source (
    id INTEGER PRIMARY KEY,
    run INTEGER,
    digest TEXT,          -- of the unpacked content
    format TEXT NOT NULL, -- the reader's name
    kind TEXT NOT NULL,   -- mpi, code, counters, samples, gpu, io or accounting
    priority INTEGER NOT NULL, -- if two sources give a figure, the lower priority wins
    path TEXT NOT NULL,
    tool TEXT,            -- with its version
    app TEXT,
    command TEXT,
    user TEXT,
    job TEXT,
    started INTEGER,      -- Unix time
    ranks INTEGER         -- counted in `process`
);
CREATE INDEX source_by_run ON source (run, priority);
CREATE INDEX source_by_digest ON source (digest);

CREATE TABLE warning (
    source INTEGER NOT NULL,
    id INTEGER NOT NULL,
    code TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (source, id)
) WITHOUT ROWID;

-- Text that describes the run. store/vocabulary.h lists the sections and the keys with a meaning.
CREATE TABLE property (
    source INTEGER NOT NULL,
    id INTEGER NOT NULL,
    section TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT, -- NULL for a variable whose value was withheld
    content TEXT, -- what the value is, for --redact: a PropertyContent of store/vocabulary.h
    PRIMARY KEY (source, id)
) WITHOUT ROWID;

-- Single numbers that the tool recorded, such as wall_seconds and ranks_declared.
CREATE TABLE measure (
    source INTEGER NOT NULL,
    key TEXT NOT NULL,
    value REAL NOT NULL,
    PRIMARY KEY (source, key)
) WITHOUT ROWID;

CREATE TABLE node (
    source INTEGER NOT NULL,
    id INTEGER NOT NULL,
    name TEXT NOT NULL,
    joules REAL,
    PRIMARY KEY (source, id)
) WITHOUT ROWID;

-- If processes have ranks, their ids are in the same order.
CREATE TABLE process (
    source INTEGER NOT NULL,
    id INTEGER NOT NULL,
    node INTEGER,
    rank INTEGER,
    pid INTEGER,
    memory_bytes REAL,
    switch_sent_bytes REAL,
    switch_received_bytes REAL,
    tool_log_seconds REAL,    -- what the tool itself cost
    tool_report_seconds REAL,
    tool_entries INTEGER,     -- entries in its tables; NULL where the rank has no events
    started REAL,             -- Unix time, by its own node's clock
    PRIMARY KEY (source, id)
) WITHOUT ROWID;

-- A named part of the program. Region 0, which has no row, is the whole run.
CREATE TABLE region (
    source INTEGER NOT NULL,
    id INTEGER NOT NULL,
    parent INTEGER NOT NULL,
    name TEXT NOT NULL,
    is_rest INTEGER NOT NULL, -- 1 for the time outside all regions
    PRIMARY KEY (source, id)
) WITHOUT ROWID;

-- Pairs each region, including region 0, with itself and with every region inside it.
CREATE TABLE region_part (
    source INTEGER NOT NULL,
    region INTEGER NOT NULL,
    part INTEGER NOT NULL,
    PRIMARY KEY (source, region, part)
) WITHOUT ROWID;

-- A process's time in a region, inner regions included.
CREATE TABLE process_time (
    source INTEGER NOT NULL,
    region INTEGER NOT NULL,
    process INTEGER NOT NULL,
    entries INTEGER,
    wall_seconds REAL,
    user_seconds REAL,
    system_seconds REAL,
    mpi_seconds REAL,
    io_seconds REAL,
    flops REAL,
    PRIMARY KEY (source, region, process)
) WITHOUT ROWID;

CREATE VIEW runs AS
SELECT uid AS id, label,
    (SELECT app FROM source WHERE run = run.id AND app NOT NULL ORDER BY priority) AS app,
    (SELECT command FROM source WHERE run = run.id AND command NOT NULL ORDER BY priority)
        AS command,
    (SELECT user FROM source WHERE run = run.id AND user NOT NULL ORDER BY priority) AS user,
    (SELECT job FROM source WHERE run = run.id AND job NOT NULL ORDER BY priority) AS job,
    (SELECT strftime('%Y-%m-%dT%H:%M:%SZ', started, 'unixepoch') FROM source
     WHERE run = run.id AND started NOT NULL ORDER BY priority) AS started,
    (SELECT ranks FROM source WHERE run = run.id AND ranks NOT NULL ORDER BY priority) AS ranks,
    (SELECT value FROM source JOIN measure ON measure.source = source.id
     WHERE run = run.id AND key = 'wall_seconds' ORDER BY priority) AS wall_seconds,
    run.id AS serial
FROM run;

CREATE VIEW ranks AS
SELECT uid AS run, source.id AS source, rank, node.name AS host, wall_seconds, mpi_seconds,
    memory_bytes
FROM run
JOIN source ON source.run = run.id
JOIN process ON process.source = source.id AND rank NOT NULL
LEFT JOIN node ON node.source = source.id AND node.id = process.node
LEFT JOIN process_time AS t ON t.source = source.id AND t.region = 0 AND t.process = process.id;
