-- Threads and functions, and the summaries of a tool that gives no call paths.
-- A percent is a share of everything sampled in its scope, so it exists even where seconds do not.

CREATE TABLE thread (
    source INTEGER NOT NULL,
    id INTEGER NOT NULL,
    process INTEGER NOT NULL,
    tid INTEGER,
    name TEXT,
    is_main INTEGER NOT NULL,
    seconds REAL, -- the time for which it was sampled
    weight REAL,  -- its part in the run's shares: summed periods, a sample count, or its seconds
    samples REAL,
    first_seconds REAL, -- its first and last sample or switch, from the start of the run
    last_seconds REAL,

    -- From the scheduler's records.
    running_seconds REAL,
    ready_seconds REAL, -- preempted, and waiting for a CPU
    asleep_seconds REAL,
    sleeps INTEGER,
    preemptions INTEGER,

    -- Without such records: how often a sample of a clock came later than its period.
    gaps INTEGER,
    whole_gaps INTEGER,    -- those of a whole number of periods
    single_gaps INTEGER,   -- those of exactly one period
    long_gap_seconds REAL, -- in gaps too long to be a wait for the scheduler

    -- The effective number of sampling intervals over which its sleeps, or else gaps, are spread.
    sleep_intervals REAL,
    PRIMARY KEY (source, id)
) WITHOUT ROWID;

-- The samples of a thread on one CPU.
CREATE TABLE thread_cpu (
    source INTEGER NOT NULL,
    thread INTEGER NOT NULL,
    cpu INTEGER NOT NULL,
    weight REAL NOT NULL,
    PRIMARY KEY (source, thread, cpu)
) WITHOUT ROWID;

-- The job's use of a CPU, from the scheduler's records of all its threads on that node.
CREATE TABLE cpu_time (
    source INTEGER NOT NULL,
    node INTEGER NOT NULL, -- 0 if the host has no name
    cpu INTEGER NOT NULL,
    running_seconds REAL NOT NULL,
    shared_seconds REAL NOT NULL, -- time that threads waited here behind others of the job
    taken_seconds REAL NOT NULL,  -- time in which the job wanted the CPU and others had it
    PRIMARY KEY (source, node, cpu)
) WITHOUT ROWID;

-- The shares that a tool itself printed. Where there are call paths, categories are not stored.
CREATE TABLE category_share (
    source INTEGER NOT NULL,
    scope TEXT NOT NULL,    -- run, node, process or thread
    place INTEGER NOT NULL, -- an id in that table; 0 for the run
    category TEXT NOT NULL,
    percent REAL NOT NULL,
    PRIMARY KEY (source, scope, place, category)
) WITHOUT ROWID;

-- An executable or library that has samples.
CREATE TABLE module (
    source INTEGER NOT NULL,
    id INTEGER NOT NULL,
    name TEXT NOT NULL, -- as in function.module
    path TEXT,
    build_id TEXT,
    inspection TEXT, -- how far its file could be read, if that was tried; see docs/loops.md
    PRIMARY KEY (source, id)
) WITHOUT ROWID;

-- A piece of code. Its figures are the tool's own, or roll-ups of its call paths.
CREATE TABLE function (
    source INTEGER NOT NULL,
    id INTEGER NOT NULL,
    type TEXT NOT NULL DEFAULT 'function', -- or region, loop, parallel or program
    name TEXT NOT NULL,   -- demangled, for display
    symbol TEXT NOT NULL, -- as in the input, without its offset
    module TEXT,          -- a base name
    is_named INTEGER NOT NULL,  -- 0 if it stands for code without a symbol
    is_kernel INTEGER NOT NULL,
    location TEXT,        -- file:first-last
    category TEXT,        -- only if the tool gave one
    self_percent REAL,
    total_percent REAL,   -- with its callees
    self_seconds REAL,    -- only if the tool gave them
    visits REAL,
    samples REAL,         -- in the function itself
    threads INTEGER,      -- how many ran it; the next four columns are over them
    min_seconds REAL,
    mean_seconds REAL,
    max_seconds REAL,
    deviation_percent REAL,
    PRIMARY KEY (source, id)
) WITHOUT ROWID;

-- A function's self time in one thread, from a tool that gives no call paths. Only a thread's
-- hottest functions need be here.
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
    PRIMARY KEY (source, function, file, line)
) WITHOUT ROWID;

-- Self time by instruction, for the 4,096 hottest. The offset is from the start of the function or,
-- in code without a symbol, from the start of the module's file.
CREATE TABLE address_time (
    source INTEGER NOT NULL,
    function INTEGER NOT NULL,
    offset INTEGER NOT NULL,
    weight REAL NOT NULL,
    PRIMARY KEY (source, function, offset)
) WITHOUT ROWID;
