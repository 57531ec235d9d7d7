-- Format 1, as it was released. Never edit it: a page of that format is loaded into these tables.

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
    kind TEXT NOT NULL,   -- mpi, code, counters, samples or gpu
    priority INTEGER NOT NULL, -- where two sources give one figure, the lower is believed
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

-- Words about the run. store/vocabulary.h lists the sections and the keys that have a meaning.
CREATE TABLE property (
    source INTEGER NOT NULL,
    id INTEGER NOT NULL,
    section TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT, -- NULL for a variable whose value was withheld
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

-- Where there are ranks, ids rise with them.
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

-- Each region (0 too) with itself and everything inside it.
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

-- Calls into MPI, I/O and other libraries. The tables that end in _total, and the three on
-- traffic, are roll-ups written at ingest: a report reads those and never `event`.

CREATE TABLE call (
    source INTEGER NOT NULL,
    id INTEGER NOT NULL,
    name TEXT NOT NULL,
    family TEXT NOT NULL, -- mpi, mpiio, posix, openmp, gpu, kernel or other
    role TEXT NOT NULL,   -- send, receive, wait, collective, startup, read, write or other
    PRIMARY KEY (source, id)
) WITHOUT ROWID;

-- A process's calls in a region, inner regions included. Region 0 is the whole run.
CREATE TABLE call_time (
    source INTEGER NOT NULL,
    region INTEGER NOT NULL,
    call INTEGER NOT NULL,
    process INTEGER NOT NULL,
    calls INTEGER,
    seconds REAL,
    bytes REAL,
    PRIMARY KEY (source, region, call, process)
) WITHOUT ROWID;

-- call_time over the processes that made the call.
CREATE TABLE call_total (
    source INTEGER NOT NULL,
    region INTEGER NOT NULL,
    call INTEGER NOT NULL,
    processes INTEGER, -- NULL, with the extremes, where the tool gave only the total
    calls INTEGER,
    min_calls INTEGER,
    max_calls INTEGER,
    seconds REAL,
    bytes REAL,
    min_seconds REAL,
    min_process INTEGER,
    max_seconds REAL,
    max_process INTEGER,
    PRIMARY KEY (source, region, call)
) WITHOUT ROWID;

-- A process's calls of one size to one peer, in their innermost region. Left out by --no-detail.
CREATE TABLE event (
    source INTEGER NOT NULL,
    id INTEGER NOT NULL,
    process INTEGER NOT NULL,
    region INTEGER NOT NULL,
    call INTEGER NOT NULL,
    bytes INTEGER, -- of one call
    peer INTEGER,  -- a rank: the partner, or a collective's root
    calls INTEGER,
    seconds REAL,
    min_seconds REAL,
    max_seconds REAL,
    PRIMARY KEY (source, id)
) WITHOUT ROWID;

-- `event` over all processes and peers.
CREATE TABLE event_total (
    source INTEGER NOT NULL,
    id INTEGER NOT NULL,
    region INTEGER NOT NULL,
    call INTEGER NOT NULL,
    bytes INTEGER,
    calls INTEGER,
    seconds REAL,
    min_seconds REAL,
    max_seconds REAL,
    PRIMARY KEY (source, id)
) WITHOUT ROWID;

-- Point-to-point traffic as the ranks of `bin` logged it, in its innermost region.
-- A bin is a rank divided by the measure ranks_per_bin.
CREATE TABLE traffic (
    source INTEGER NOT NULL,
    region INTEGER NOT NULL,
    bin INTEGER NOT NULL,
    peer_bin INTEGER NOT NULL,
    sent_bytes REAL NOT NULL,
    received_bytes REAL NOT NULL,
    seconds REAL NOT NULL,
    PRIMARY KEY (source, region, bin, peer_bin)
) WITHOUT ROWID;

-- What each rank sent, and what the others sent to it, as far as their events were logged.
CREATE TABLE rank_traffic (
    source INTEGER NOT NULL,
    rank INTEGER NOT NULL,
    sent_bytes REAL NOT NULL,
    sent_messages REAL NOT NULL,
    peers INTEGER NOT NULL, -- that it sent to
    inbound_bytes REAL NOT NULL,
    inbound_messages REAL NOT NULL,
    PRIMARY KEY (source, rank)
) WITHOUT ROWID;

-- The eight peers to which each rank sent most.
CREATE TABLE neighbour (
    source INTEGER NOT NULL,
    rank INTEGER NOT NULL,
    peer INTEGER NOT NULL,
    sent_bytes REAL NOT NULL,
    PRIMARY KEY (source, rank, peer)
) WITHOUT ROWID;

CREATE VIEW mpi_calls AS
SELECT uid AS run, source.id AS source, name AS call, calls, seconds
FROM run
JOIN source ON source.run = run.id
JOIN call ON call.source = source.id AND family = 'mpi'
JOIN call_total AS t ON t.source = source.id AND t.region = 0 AND t.call = call.id;

CREATE VIEW mpi_events AS
SELECT uid AS run, source.id AS source, name AS call, bytes, sum(calls) AS calls,
    sum(seconds) AS seconds, min(min_seconds) AS min_seconds, max(max_seconds) AS max_seconds
FROM run
JOIN source ON source.run = run.id
JOIN event_total AS t ON t.source = source.id
JOIN call ON call.source = source.id AND call.id = t.call AND family = 'mpi'
GROUP BY source.id, call.id, bytes;

-- The places in the program from which calls were made, over all processes and the whole run.

CREATE TABLE call_site (
    source INTEGER NOT NULL,
    id INTEGER NOT NULL,
    call INTEGER NOT NULL,
    file TEXT,
    line INTEGER,
    function TEXT,
    address TEXT,      -- if it was not resolved; "0x...284" where only its end is the same for all
    callers TEXT,      -- the frames further out, innermost first, joined by " < "
    processes INTEGER, -- that got here; the last four columns are over those
    calls INTEGER,
    seconds REAL,
    bytes REAL,
    min_seconds REAL,
    min_rank INTEGER,
    max_seconds REAL,
    max_rank INTEGER,
    PRIMARY KEY (source, id)
) WITHOUT ROWID;

-- Hardware and software counters.

CREATE TABLE counter (
    source INTEGER NOT NULL,
    id INTEGER NOT NULL, -- in the order of the input
    name TEXT NOT NULL,  -- as in the input
    unit TEXT,
    state TEXT,             -- why it has no value: "not supported" or "not counted"
    running_percent REAL,   -- of the time; the values are already scaled up to all of it
    variation_percent REAL, -- between repetitions
    PRIMARY KEY (source, id)
) WITHOUT ROWID;

-- A process's count in a region, inner regions included. Region 0 is the whole run, and process 0
-- stands for everything that was counted, where the tool did not tell processes apart.
CREATE TABLE counter_value (
    source INTEGER NOT NULL,
    region INTEGER NOT NULL,
    counter INTEGER NOT NULL,
    process INTEGER NOT NULL,
    value NUMERIC,
    PRIMARY KEY (source, region, counter, process)
) WITHOUT ROWID;

-- What a process counted between two moments, in seconds from its start.
CREATE TABLE counter_interval (
    source INTEGER NOT NULL,
    counter INTEGER NOT NULL,
    process INTEGER NOT NULL,
    start REAL NOT NULL,
    stop REAL NOT NULL,
    value NUMERIC,
    PRIMARY KEY (source, counter, process, stop)
) WITHOUT ROWID;

-- A rank, thread, CPU, core or socket that was counted apart.
CREATE TABLE counter_scope (
    source INTEGER NOT NULL,
    id INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (source, id)
) WITHOUT ROWID;

CREATE TABLE counter_scope_value (
    source INTEGER NOT NULL,
    scope INTEGER NOT NULL,
    counter INTEGER NOT NULL,
    value NUMERIC,
    PRIMARY KEY (source, scope, counter)
) WITHOUT ROWID;

-- A percentage that the tool worked out with its own model of the processor: tma_retiring, say.
CREATE TABLE counter_share (
    source INTEGER NOT NULL,
    name TEXT NOT NULL,
    percent REAL NOT NULL,
    PRIMARY KEY (source, name)
) WITHOUT ROWID;

-- Time by thread, category and function, as a sampling profiler gives it.
-- A percent is a share of everything sampled in its scope, so it exists even where seconds do not.

CREATE TABLE thread (
    source INTEGER NOT NULL,
    id INTEGER NOT NULL,
    process INTEGER NOT NULL,
    tid INTEGER,
    name TEXT,
    is_main INTEGER NOT NULL,
    seconds REAL, -- for which it was sampled
    weight REAL,  -- its part in the run's shares: summed periods, a sample count, or its seconds
    samples REAL,
    PRIMARY KEY (source, id)
) WITHOUT ROWID;

-- Threads have rows here. The other scopes have them only where the tool gave its own.
CREATE TABLE category_share (
    source INTEGER NOT NULL,
    scope TEXT NOT NULL,    -- run, node, process or thread
    place INTEGER NOT NULL, -- an id in that table; 0 for the run
    category TEXT NOT NULL,
    percent REAL NOT NULL,
    PRIMARY KEY (source, scope, place, category)
) WITHOUT ROWID;

CREATE TABLE function (
    source INTEGER NOT NULL,
    id INTEGER NOT NULL,
    name TEXT NOT NULL,   -- for reading
    symbol TEXT NOT NULL, -- as in the input, without its offset
    module TEXT,          -- a base name
    location TEXT,        -- file:first-last
    category TEXT,        -- the one that holds most of its time
    self_percent REAL,
    total_percent REAL,   -- with its callees
    self_seconds REAL,
    samples REAL,         -- in the function itself
    threads INTEGER,      -- in which it was seen; the next four are over those
    min_seconds REAL,
    mean_seconds REAL,
    max_seconds REAL,
    deviation_percent REAL,
    PRIMARY KEY (source, id)
) WITHOUT ROWID;

-- A function's self time in one thread. Only a thread's hottest functions need be here.
CREATE TABLE function_time (
    source INTEGER NOT NULL,
    thread INTEGER NOT NULL,
    function INTEGER NOT NULL,
    percent REAL, -- of that thread
    seconds REAL,
    PRIMARY KEY (source, thread, function)
) WITHOUT ROWID;

-- Self time by source line.
CREATE TABLE line_time (
    source INTEGER NOT NULL,
    function INTEGER NOT NULL,
    file TEXT NOT NULL,
    line INTEGER NOT NULL,
    percent REAL, -- of the run
    seconds REAL,
    PRIMARY KEY (source, function, file, line)
) WITHOUT ROWID;

-- Loops, what a static model of the processor says of them, and how the code was compiled.

-- A compiler and its flags, as the executable records them.
CREATE TABLE compiler (
    source INTEGER NOT NULL,
    id INTEGER NOT NULL,
    command TEXT NOT NULL,
    PRIMARY KEY (source, id)
) WITHOUT ROWID;

CREATE TABLE loop (
    source INTEGER NOT NULL,
    id INTEGER NOT NULL,
    number INTEGER,     -- the tool's own, within the module
    module TEXT,
    function_name TEXT,
    function INTEGER,   -- if that function has a row
    parent INTEGER,     -- the nearest loop around it that has a row
    location TEXT,      -- file:first-last
    level TEXT,         -- Single, Innermost, InBetween or Outermost
    self_percent REAL,  -- without its inner loops
    self_seconds REAL,
    threads INTEGER,    -- in which it was seen; the next four are over those
    min_seconds REAL,
    mean_seconds REAL,
    max_seconds REAL,
    deviation_percent REAL,
    paths INTEGER,      -- through its body
    iterations REAL,    -- on average, each time it is entered
    unrolling TEXT,
    compiler INTEGER,
    PRIMARY KEY (source, id)
) WITHOUT ROWID;

-- One iteration along one path, with all data in the first cache.
CREATE TABLE loop_model (
    source INTEGER NOT NULL,
    loop INTEGER NOT NULL,
    path INTEGER NOT NULL, -- from 1; 0 is the mean of all paths
    bottleneck TEXT,
    cycles REAL,
    speedup_no_scalar_integer REAL,
    speedup_fp_vectorised REAL,
    speedup_fully_vectorised REAL,
    speedup_only_fp REAL,
    vector_percent REAL,   -- of the instructions that could be vector instructions
    width_percent REAL,    -- of the vector registers' length
    instructions REAL,
    calls REAL,
    stride_0 REAL,         -- streams of memory accesses, by their step
    stride_1 REAL,
    stride_n REAL,
    stride_unknown REAL,
    stride_indirect REAL,
    PRIMARY KEY (source, loop, path)
) WITHOUT ROWID;

-- What was compiled as one: a source file, or a module whose files are not known.
CREATE TABLE object (
    source INTEGER NOT NULL,
    id INTEGER NOT NULL,
    module TEXT,
    file TEXT,
    compiler INTEGER,
    score REAL, -- the tool's mark for the flags, 0 to 100
    PRIMARY KEY (source, id)
) WITHOUT ROWID;

CREATE TABLE object_issue (
    source INTEGER NOT NULL,
    object INTEGER NOT NULL,
    id INTEGER NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (source, object, id)
) WITHOUT ROWID;

-- The object that a function was compiled in.
CREATE TABLE object_function (
    source INTEGER NOT NULL,
    function INTEGER NOT NULL,
    object INTEGER NOT NULL,
    PRIMARY KEY (source, function)
) WITHOUT ROWID;

-- The shared libraries that were loaded, whether sampled or not.
CREATE TABLE library (
    source INTEGER NOT NULL,
    path TEXT NOT NULL,
    PRIMARY KEY (source, path)
) WITHOUT ROWID;

-- Call stacks and time slices of a sampling profiler.
--
-- A weight is a sum of sampling periods, in the unit of `thread.weight`. Times the source's measure
-- seconds_per_weight, where it has one, it is seconds.

-- The events that were sampled. All other tables hold only the main one.
CREATE TABLE sampled_event (
    source INTEGER NOT NULL,
    id INTEGER NOT NULL,
    name TEXT NOT NULL,
    is_main INTEGER NOT NULL,
    samples REAL,
    weight REAL,
    PRIMARY KEY (source, id)
) WITHOUT ROWID;

-- The tree of all call stacks. A frame comes after its parent, and frame 0, which has no row, is
-- the root. There are no rows if no call stacks were recorded.
CREATE TABLE frame (
    source INTEGER NOT NULL,
    id INTEGER NOT NULL,
    parent INTEGER NOT NULL,
    function INTEGER NOT NULL,
    is_inlined INTEGER NOT NULL, -- its self time counts for the function that it was inlined into
    category INTEGER NOT NULL,   -- of the stack that ends here: a place in sample_categories
    weight REAL NOT NULL,        -- of the samples that end here, in all threads
    samples REAL,
    PRIMARY KEY (source, id)
) WITHOUT ROWID;

-- The samples of one thread that end in a frame.
CREATE TABLE frame_time (
    source INTEGER NOT NULL,
    thread INTEGER NOT NULL,
    frame INTEGER NOT NULL,
    weight REAL NOT NULL,
    PRIMARY KEY (source, thread, frame)
) WITHOUT ROWID;

-- The time from the first sample to the last is cut into at most 400 slices, numbered from 0. The
-- measures `slices` and slice_seconds give their number and width; the last ends at wall_seconds.
-- Each file's clock starts at its own first sample. A slice without samples has no rows.

-- The samples of all threads in a slice, by the function that they ended in.
CREATE TABLE slice_function (
    source INTEGER NOT NULL,
    slice INTEGER NOT NULL,
    function INTEGER NOT NULL, -- 0 for all but the run's 32 hottest
    category INTEGER NOT NULL, -- a place in sample_categories
    weight REAL NOT NULL,
    samples REAL,
    PRIMARY KEY (source, slice, function, category)
) WITHOUT ROWID;

-- The samples of one thread, from `slice` on for as many slices as the measure thread_slice_span
-- says. That is a power of two, which rises with the number of threads and divides `slice`.
CREATE TABLE slice_thread (
    source INTEGER NOT NULL,
    thread INTEGER NOT NULL,
    slice INTEGER NOT NULL,
    category INTEGER NOT NULL, -- a place in sample_categories
    weight REAL NOT NULL,
    PRIMARY KEY (source, thread, slice, category)
) WITHOUT ROWID;

CREATE VIEW sample_categories (id, name) AS
VALUES (0, 'Binary'), (1, 'MPI'), (2, 'OMP'), (3, 'Math'), (4, 'System'), (5, 'Pthread'), (6, 'IO'),
    (7, 'String'), (8, 'Memory'), (9, 'Others');

-- The main thread of each sampled rank, where the samples stand for time and there are several.
CREATE VIEW sampled_ranks AS
SELECT t.source, t.process, node, rank, seconds, weight,
    (SELECT total(percent) FROM category_share
     WHERE source = t.source AND scope = 'thread' AND place = t.id AND category = 'MPI')
        AS mpi_percent,
    (SELECT total(percent) FROM category_share
     WHERE source = t.source AND scope = 'thread' AND place = t.id AND category = 'IO')
        AS io_percent
FROM thread AS t
JOIN process AS p ON p.source = t.source AND p.id = t.process
JOIN source AS s ON s.id = t.source
WHERE is_main AND rank NOT NULL AND s.ranks > 1
    AND EXISTS (SELECT 1 FROM category_share
                WHERE source = t.source AND scope = 'thread' AND place = t.id)
    AND NOT EXISTS (SELECT 1 FROM measure
                    WHERE source = t.source AND key = 'samples_are_time' AND value = 0);

-- What ran on GPUs, and the host's calls and ranges around it, summed over the whole run.
--
-- Kernels and copies overlap, and ranges nest, so no sum of `seconds` is an elapsed time. The
-- measure gpu_processes says how many processes the rows were summed over, where that is known.

CREATE TABLE gpu_activity (
    source INTEGER NOT NULL,
    id INTEGER NOT NULL,
    kind TEXT NOT NULL, -- kernel, copy, call or range
    name TEXT NOT NULL,
    role TEXT,          -- of a copy: to-device, to-host, on-device, fill
                        -- of a call: launch, synchronise, copy, allocate, inner (made by another)
    calls INTEGER,
    seconds REAL,
    percent REAL,       -- of its kind
    median_seconds REAL,
    min_seconds REAL,
    max_seconds REAL,
    deviation_seconds REAL,
    device_seconds REAL, -- of a range: from the first to the last GPU operation that it launched
    bytes REAL,
    median_bytes REAL,
    PRIMARY KEY (source, id)
) WITHOUT ROWID;

CREATE VIEW gpu_kernels AS
SELECT uid AS run, source.id AS source, name, calls, seconds, median_seconds
FROM run
JOIN source ON source.run = run.id
JOIN gpu_activity AS a ON a.source = source.id AND a.kind = 'kernel';

-- The files that each run came from, so that ingesting them again need not read them.
-- It is only a cache: any row may be deleted, and `merge` does not copy it.

CREATE TABLE seen (
    id INTEGER PRIMARY KEY,
    stamp TEXT NOT NULL, -- drawn from the files' inodes, sizes and times of change
    run INTEGER NOT NULL
);
CREATE INDEX seen_by_stamp ON seen (stamp);
CREATE INDEX seen_by_run ON seen (run);
