-- Loops gain what is read from the executables. Format 1 had none of it.

ALTER TABLE loop ADD COLUMN inclusive_percent REAL;

ALTER TABLE module ADD COLUMN inspection TEXT;

CREATE TABLE loop_body (
    source INTEGER NOT NULL,
    loop INTEGER NOT NULL,
    copies INTEGER,
    vector_copies INTEGER,
    is_vectorised INTEGER,
    vector_bits INTEGER,
    operations INTEGER,
    divisions INTEGER,
    gathers INTEGER,
    callee TEXT,
    loads INTEGER,
    stride_bytes REAL,
    far_streams INTEGER,
    far_streams_if_swapped INTEGER,
    has_recurrence INTEGER,
    keeps_registers INTEGER,
    PRIMARY KEY (source, loop)
) WITHOUT ROWID;

CREATE TABLE loop_line (
    source INTEGER NOT NULL,
    loop INTEGER NOT NULL,
    line INTEGER NOT NULL,
    text TEXT,
    percent REAL,
    PRIMARY KEY (source, loop, line)
) WITHOUT ROWID;

CREATE TABLE loop_instruction (
    source INTEGER NOT NULL,
    loop INTEGER NOT NULL,
    address INTEGER NOT NULL,
    line INTEGER,
    text TEXT,
    percent REAL,
    PRIMARY KEY (source, loop, address)
) WITHOUT ROWID;
