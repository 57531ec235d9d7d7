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
