-- The times and rates of each CPU in each region.

CREATE TABLE counter_rate (
    source INTEGER NOT NULL,
    region INTEGER NOT NULL,
    scope INTEGER NOT NULL,
    process INTEGER NOT NULL,
    calls INTEGER,
    seconds REAL,
    flops_per_second REAL,
    vector_per_second REAL, -- floating-point instructions, packed and scalar
    scalar_per_second REAL,
    bytes_per_second REAL,  -- a socket's memory traffic, under one of its CPUs; 0 under the others
    hertz REAL,
    nominal_hertz REAL,
    is_marked INTEGER NOT NULL, -- 1 if markers measured it; in region 0, that it stands for the run
    PRIMARY KEY (source, region, scope)
) WITHOUT ROWID;

-- A metric that the tool derived from its group of events, over the CPUs that counted it.
CREATE TABLE group_metric (
    source INTEGER NOT NULL,
    region INTEGER NOT NULL,
    id INTEGER NOT NULL, -- its place among the region's metrics
    name TEXT NOT NULL,  -- with its unit
    total REAL,          -- NULL for a ratio, which has no sum
    mean REAL NOT NULL,
    least REAL NOT NULL,
    most REAL NOT NULL,
    PRIMARY KEY (source, region, id)
) WITHOUT ROWID;
