-- Hardware and software counters.

CREATE TABLE counter (
    source INTEGER NOT NULL,
    id INTEGER NOT NULL, -- in the order of the input
    name TEXT NOT NULL,  -- as in the input
    unit TEXT,
    state TEXT,             -- why it has no value: "not supported" or "not counted"
    running_percent REAL,   -- how much of the time it ran; the values are already scaled up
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

-- A scope's count in a region. It is also included in counter_value.
CREATE TABLE counter_scope_value (
    source INTEGER NOT NULL,
    region INTEGER NOT NULL DEFAULT 0,
    scope INTEGER NOT NULL,
    counter INTEGER NOT NULL,
    value NUMERIC,
    PRIMARY KEY (source, region, scope, counter)
) WITHOUT ROWID;

-- A percentage that the tool worked out with its own model of the processor: tma_retiring, say.
CREATE TABLE counter_share (
    source INTEGER NOT NULL,
    name TEXT NOT NULL,
    percent REAL NOT NULL,
    running_percent REAL, -- how much of the time its counters ran
    PRIMARY KEY (source, name)
) WITHOUT ROWID;
