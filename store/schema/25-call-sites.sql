-- The places in the program from which calls were made, over all processes and the whole run.

CREATE TABLE call_site (
    source INTEGER NOT NULL,
    id INTEGER NOT NULL,
    call INTEGER NOT NULL,
    file TEXT,
    line INTEGER,
    function TEXT,
    address TEXT,      -- if it was not resolved; "0x...284" where only its end is the same for all
    callers TEXT,      -- the frames further out, innermost first, joined by " < "
    processes INTEGER, -- how many called from here; the last four columns are over them
    calls INTEGER,
    seconds REAL,
    bytes REAL,
    min_seconds REAL,
    min_rank INTEGER,
    max_seconds REAL,
    max_rank INTEGER,
    PRIMARY KEY (source, id)
) WITHOUT ROWID;
