-- The files that each run came from, so that ingesting them again need not read them.
-- It is only a cache: any row may be deleted, and `merge` does not copy it.

CREATE TABLE seen (
    id INTEGER PRIMARY KEY,
    stamp TEXT NOT NULL, -- drawn from the files' inodes, sizes and times of change
    run INTEGER NOT NULL
);
CREATE INDEX seen_by_stamp ON seen (stamp);
CREATE INDEX seen_by_run ON seen (run);
