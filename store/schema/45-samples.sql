-- Call paths and time slices.
--
-- A weight is a sum of sampling periods, in the unit of `thread.weight`. Multiplying it by the
-- source's measure seconds_per_weight, if there is one, gives seconds.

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

-- The tree of call paths. A path comes after its parent, and path 0, which has no row, is the root.
-- A flat profile is a tree of depth one.
CREATE TABLE call_path (
    source INTEGER NOT NULL,
    id INTEGER NOT NULL,
    parent INTEGER NOT NULL,
    function INTEGER NOT NULL,
    is_inlined INTEGER NOT NULL, -- its self time counts for the function that it was inlined into
    weight REAL NOT NULL,        -- of the samples that end here, in all threads
    samples REAL,
    visits REAL,
    PRIMARY KEY (source, id)
) WITHOUT ROWID;

-- One thread's part of a call path, without the paths below it.
--
-- The last two columns hold time that has no stack of its own. Half of each stretch is noted at the
-- sample before it, and half at the sample after it. Only under the measure sleeps_are_sampled is
-- asleep_seconds known to have passed in this very path.
CREATE TABLE call_path_time (
    source INTEGER NOT NULL,
    thread INTEGER NOT NULL,
    call_path INTEGER NOT NULL,
    weight REAL NOT NULL,
    visits REAL,
    asleep_seconds REAL,
    gap_seconds REAL, -- unsampled time; with the scheduler's records, only that on a CPU
    PRIMARY KEY (source, thread, call_path)
) WITHOUT ROWID;

-- Under the measure paths_are_folded, call_path_time leaves out the smaller paths. A row here adds
-- up a thread's time in those of one category and activity, and its call_path is one of that kind.
CREATE TABLE call_path_rest (
    source INTEGER NOT NULL,
    thread INTEGER NOT NULL,
    call_path INTEGER NOT NULL,
    weight REAL NOT NULL,
    PRIMARY KEY (source, thread, call_path)
) WITHOUT ROWID;

-- What a counter counted in a call path, without the paths below it, in all threads.
CREATE TABLE call_path_count (
    source INTEGER NOT NULL,
    counter INTEGER NOT NULL,
    call_path INTEGER NOT NULL,
    value NUMERIC,
    PRIMARY KEY (source, counter, call_path)
) WITHOUT ROWID;

-- The time from the first sample to the last is cut into at most 400 slices, numbered from 0. The
-- measures `slices` and slice_seconds give their number and width; the last ends at wall_seconds.
-- Each file's clock starts at its own first sample. A slice without samples has no rows.
-- To keep these tables small, a row adds up call paths that do the same kind of thing, and its
-- call_path is the heaviest of that kind in the whole run.

-- The samples of all threads in a slice, by the function that they ended in.
CREATE TABLE slice_function (
    source INTEGER NOT NULL,
    slice INTEGER NOT NULL,
    function INTEGER NOT NULL, -- 0 for all but the run's 32 hottest
    call_path INTEGER NOT NULL,
    weight REAL NOT NULL,
    samples REAL,
    PRIMARY KEY (source, slice, function, call_path)
) WITHOUT ROWID;

-- The samples of one thread, from `slice` on for as many slices as the measure thread_slice_span
-- says. That is a power of two, which rises with the number of threads and divides `slice`.
CREATE TABLE slice_thread (
    source INTEGER NOT NULL,
    thread INTEGER NOT NULL,
    slice INTEGER NOT NULL,
    call_path INTEGER NOT NULL,
    weight REAL NOT NULL,
    PRIMARY KEY (source, thread, slice, call_path)
) WITHOUT ROWID;

-- The shares of a sampled rank's main thread, as they were classified when it was ingested. They
-- serve the view sampled_ranks alone: a report classifies the call paths anew.
CREATE TABLE rank_share (
    source INTEGER NOT NULL,
    thread INTEGER NOT NULL,
    mpi_percent REAL NOT NULL,
    io_percent REAL NOT NULL,
    PRIMARY KEY (source, thread)
) WITHOUT ROWID;

CREATE VIEW sample_categories (id, name) AS
VALUES (0, 'Binary'), (1, 'MPI'), (2, 'OMP'), (3, 'Math'), (4, 'System'), (5, 'Pthread'), (6, 'IO'),
    (7, 'String'), (8, 'Memory'), (9, 'Others');

-- The main thread of each sampled rank, where the samples stand for time and there are several.
CREATE VIEW sampled_ranks AS
SELECT t.source, t.process, node, rank, seconds, weight, mpi_percent, io_percent
FROM (SELECT * FROM rank_share
      UNION ALL
      SELECT source, place, total(percent * (category = 'MPI')), total(percent * (category = 'IO'))
      FROM category_share WHERE scope = 'thread' GROUP BY source, place) AS shares
JOIN thread AS t ON t.source = shares.source AND t.id = shares.thread
JOIN process AS p ON p.source = t.source AND p.id = t.process
JOIN source AS s ON s.id = t.source
WHERE is_main AND rank NOT NULL AND s.ranks > 1
    AND NOT EXISTS (SELECT 1 FROM measure
                    WHERE source = t.source AND key = 'samples_are_time' AND value = 0);
