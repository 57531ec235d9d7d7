-- Hardware and software counters.

CREATE TABLE counter (
    source INTEGER NOT NULL,
    id INTEGER NOT NULL, -- in the order of the input
    name TEXT NOT NULL,  -- as in the input
    unit TEXT,
    PRIMARY KEY (source, id)
) WITHOUT ROWID;

-- A process's count in a region, inner regions included. Region 0 is the whole run.
CREATE TABLE counter_value (
    source INTEGER NOT NULL,
    region INTEGER NOT NULL,
    counter INTEGER NOT NULL,
    process INTEGER NOT NULL,
    value NUMERIC,
    PRIMARY KEY (source, region, counter, process)
) WITHOUT ROWID;
