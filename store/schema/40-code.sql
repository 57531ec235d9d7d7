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
