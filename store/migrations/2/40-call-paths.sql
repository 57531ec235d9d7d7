-- Format 1 stored conclusions about sampled code: categories, and seconds scaled to the longest
-- thread. Format 2 derives them from call paths, so they are dropped wherever the paths exist.

CREATE TEMP TABLE sampled AS SELECT source FROM measure WHERE key = 'samples_are_time';
CREATE TEMP TABLE stacked AS SELECT DISTINCT source FROM frame;
CREATE TEMP TABLE category_name AS
WITH names (id, name) AS (
    VALUES (0, 'Binary'), (1, 'MPI'), (2, 'OMP'), (3, 'Math'), (4, 'System'), (5, 'Pthread'),
        (6, 'IO'), (7, 'String'), (8, 'Memory'), (9, 'Others'))
SELECT * FROM names;

ALTER TABLE thread ADD COLUMN first_seconds REAL;
ALTER TABLE thread ADD COLUMN last_seconds REAL;
ALTER TABLE thread ADD COLUMN running_seconds REAL;
ALTER TABLE thread ADD COLUMN ready_seconds REAL;
ALTER TABLE thread ADD COLUMN asleep_seconds REAL;
ALTER TABLE thread ADD COLUMN sleeps INTEGER;
ALTER TABLE thread ADD COLUMN preemptions INTEGER;
ALTER TABLE thread ADD COLUMN gaps INTEGER;
ALTER TABLE thread ADD COLUMN whole_gaps INTEGER;
ALTER TABLE thread ADD COLUMN single_gaps INTEGER;
ALTER TABLE thread ADD COLUMN long_gap_seconds REAL;
ALTER TABLE thread ADD COLUMN sleep_intervals REAL;

-- The slices bound a thread's life as closely as format 1 knows it.
UPDATE thread SET (first_seconds, last_seconds) = (
    SELECT min(slice) * width.value, (max(slice) + span.value) * width.value
    FROM slice_thread AS s
    JOIN measure AS width ON width.source = s.source AND width.key = 'slice_seconds'
    JOIN measure AS span ON span.source = s.source AND span.key = 'thread_slice_span'
    WHERE s.source = thread.source AND s.thread = thread.id);

CREATE TABLE thread_cpu (
    source INTEGER NOT NULL,
    thread INTEGER NOT NULL,
    cpu INTEGER NOT NULL,
    weight REAL NOT NULL,
    PRIMARY KEY (source, thread, cpu)
) WITHOUT ROWID;

CREATE TABLE cpu_time (
    source INTEGER NOT NULL,
    node INTEGER NOT NULL,
    cpu INTEGER NOT NULL,
    running_seconds REAL NOT NULL,
    shared_seconds REAL NOT NULL,
    taken_seconds REAL NOT NULL,
    PRIMARY KEY (source, node, cpu)
) WITHOUT ROWID;

CREATE TABLE module (
    source INTEGER NOT NULL,
    id INTEGER NOT NULL,
    name TEXT NOT NULL,
    path TEXT,
    build_id TEXT,
    PRIMARY KEY (source, id)
) WITHOUT ROWID;

CREATE TABLE address_time (
    source INTEGER NOT NULL,
    function INTEGER NOT NULL,
    offset INTEGER NOT NULL,
    weight REAL NOT NULL,
    PRIMARY KEY (source, function, offset)
) WITHOUT ROWID;

CREATE TABLE call_path (
    source INTEGER NOT NULL,
    id INTEGER NOT NULL,
    parent INTEGER NOT NULL,
    function INTEGER NOT NULL,
    is_inlined INTEGER NOT NULL,
    weight REAL NOT NULL,
    samples REAL,
    visits REAL,
    PRIMARY KEY (source, id)
) WITHOUT ROWID;

CREATE TABLE call_path_time (
    source INTEGER NOT NULL,
    thread INTEGER NOT NULL,
    call_path INTEGER NOT NULL,
    weight REAL NOT NULL,
    visits REAL,
    asleep_seconds REAL,
    gap_seconds REAL,
    PRIMARY KEY (source, thread, call_path)
) WITHOUT ROWID;

CREATE TABLE rank_share (
    source INTEGER NOT NULL,
    thread INTEGER NOT NULL,
    mpi_percent REAL NOT NULL,
    io_percent REAL NOT NULL,
    PRIMARY KEY (source, thread)
) WITHOUT ROWID;

INSERT INTO call_path
SELECT source, id, parent, function, is_inlined, weight, samples, NULL FROM frame;

INSERT INTO call_path_time
SELECT source, thread, frame, weight, NULL, NULL, NULL FROM frame_time;

-- A flat profile becomes a tree of depth one. Only each thread's hottest functions were kept, so
-- its summaries by thread stay, as those of a tool without call paths do.
INSERT INTO call_path
SELECT source, id, 0, id, 0,
    self_percent / 100 * ifnull((SELECT value FROM measure
                                 WHERE source = function.source AND key = 'sample_weight'), 100),
    samples, NULL
FROM function
WHERE source IN sampled AND source NOT IN stacked AND self_percent > 0;

INSERT INTO rank_share
SELECT c.source, place, total(percent * (category = 'MPI')), total(percent * (category = 'IO'))
FROM category_share AS c
JOIN thread AS t ON t.source = c.source AND t.id = place
JOIN process AS p ON p.source = c.source AND p.id = t.process
WHERE c.source IN stacked AND scope = 'thread' AND is_main AND rank NOT NULL
GROUP BY c.source, place;

DELETE FROM category_share WHERE source IN stacked;
DELETE FROM function_time WHERE source IN stacked;

-- The heaviest call path of each category stands for it in the slices. SQLite takes a bare column
-- from the row that has the maximum.
CREATE TEMP TABLE example AS
SELECT source, category, id AS call_path, max(weight) FROM frame GROUP BY source, category
UNION ALL
SELECT source, c.id, f.id, max(self_percent)
FROM function AS f JOIN category_name AS c ON c.name = f.category
WHERE source IN sampled AND source NOT IN stacked AND self_percent > 0
GROUP BY source, c.id;

ALTER TABLE slice_function RENAME TO old_slice_function;
ALTER TABLE slice_thread RENAME TO old_slice_thread;
ALTER TABLE function RENAME TO old_function;
ALTER TABLE line_time RENAME TO old_line_time;

CREATE TABLE slice_function (
    source INTEGER NOT NULL,
    slice INTEGER NOT NULL,
    function INTEGER NOT NULL,
    call_path INTEGER NOT NULL,
    weight REAL NOT NULL,
    samples REAL,
    PRIMARY KEY (source, slice, function, call_path)
) WITHOUT ROWID;

CREATE TABLE slice_thread (
    source INTEGER NOT NULL,
    thread INTEGER NOT NULL,
    slice INTEGER NOT NULL,
    call_path INTEGER NOT NULL,
    weight REAL NOT NULL,
    PRIMARY KEY (source, thread, slice, call_path)
) WITHOUT ROWID;

CREATE TABLE function (
    source INTEGER NOT NULL,
    id INTEGER NOT NULL,
    type TEXT NOT NULL DEFAULT 'function',
    name TEXT NOT NULL,
    symbol TEXT NOT NULL,
    module TEXT,
    is_named INTEGER NOT NULL,
    is_kernel INTEGER NOT NULL,
    location TEXT,
    category TEXT,
    self_percent REAL,
    total_percent REAL,
    self_seconds REAL,
    visits REAL,
    samples REAL,
    threads INTEGER,
    min_seconds REAL,
    mean_seconds REAL,
    max_seconds REAL,
    deviation_percent REAL,
    PRIMARY KEY (source, id)
) WITHOUT ROWID;

CREATE TABLE line_time (
    source INTEGER NOT NULL,
    function INTEGER NOT NULL,
    file TEXT NOT NULL,
    line INTEGER NOT NULL,
    percent REAL,
    PRIMARY KEY (source, function, file, line)
) WITHOUT ROWID;

INSERT OR IGNORE INTO slice_function
SELECT source, slice, function, call_path, weight, samples
FROM old_slice_function JOIN example USING (source, category);

INSERT OR IGNORE INTO slice_thread
SELECT source, thread, slice, call_path, weight
FROM old_slice_thread JOIN example USING (source, category);

-- Format 1 left the tools' spellings to say which code has no symbol, and which is the kernel's.
-- perf names a loaded kernel module in brackets, such as [ext4].
INSERT INTO function
SELECT source, id, 'function', name, symbol, module,
    NOT (symbol GLOB '0x*' OR lower(symbol) IN ('[unknown]', 'unknown', 'unknown function',
                                                'unknown_function', 'unknown_kernel_region')),
    ifnull(module GLOB '[[]*kernel*' OR module GLOB 'vmlinu*' OR module GLOB '*.ko'
           OR module GLOB '*.ko.*' OR module = 'kernel.kallsyms'
           OR lower(module) GLOB 'system*call*'
           OR (source IN sampled AND module GLOB '[[]*]' AND NOT (module GLOB '[[]v[ds]*'
               OR module GLOB '[[]anon*' OR module GLOB '[[]stack*' OR module = '[heap]')), 0),
    location, CASE WHEN source NOT IN sampled THEN category END, self_percent, total_percent,
    CASE WHEN source NOT IN sampled THEN self_seconds END, NULL, samples, threads, min_seconds,
    mean_seconds, max_seconds, deviation_percent
FROM old_function;

INSERT INTO line_time SELECT source, function, file, line, percent FROM old_line_time;

DROP TABLE old_slice_function;
DROP TABLE old_slice_thread;
DROP TABLE old_function;
DROP TABLE old_line_time;
DROP TABLE frame;
DROP TABLE frame_time;
DROP TABLE example;
DROP TABLE category_name;
DROP TABLE stacked;
DROP TABLE sampled;
