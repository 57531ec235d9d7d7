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
