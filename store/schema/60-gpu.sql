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
