-- A count by thread, CPU or socket gains a region. Those of format 1 are of the whole run.

ALTER TABLE counter_scope_value RENAME TO old_counter_scope_value;

CREATE TABLE counter_scope_value (
    source INTEGER NOT NULL,
    region INTEGER NOT NULL DEFAULT 0,
    scope INTEGER NOT NULL,
    counter INTEGER NOT NULL,
    value NUMERIC,
    PRIMARY KEY (source, region, scope, counter)
) WITHOUT ROWID;

INSERT INTO counter_scope_value SELECT source, 0, scope, counter, value FROM old_counter_scope_value;

DROP TABLE old_counter_scope_value;

-- A share gains the time for which its counters ran, which format 1 did not keep.

ALTER TABLE counter_share ADD COLUMN running_percent REAL;
