-- No reader of format 1 folded call paths, or had counters for them.

CREATE TABLE call_path_rest (
    source INTEGER NOT NULL,
    thread INTEGER NOT NULL,
    call_path INTEGER NOT NULL,
    weight REAL NOT NULL,
    PRIMARY KEY (source, thread, call_path)
) WITHOUT ROWID;

CREATE TABLE call_path_count (
    source INTEGER NOT NULL,
    counter INTEGER NOT NULL,
    call_path INTEGER NOT NULL,
    value NUMERIC,
    PRIMARY KEY (source, counter, call_path)
) WITHOUT ROWID;
