-- The files that a job read and wrote, as an I/O profiler logged them.

-- The file systems that hold any of them.
CREATE TABLE mount (
    source INTEGER NOT NULL,
    id INTEGER NOT NULL,
    path TEXT NOT NULL,
    type TEXT, -- such as lustre
    PRIMARY KEY (source, id)
) WITHOUT ROWID;

CREATE TABLE file (
    source INTEGER NOT NULL,
    id INTEGER NOT NULL,
    path TEXT,
    stream TEXT, -- instead of a path: STDIN, STDOUT or STDERR
    mount INTEGER,
    stripes REAL, -- the storage targets that it is spread over, in its widest part
    stripe_bytes REAL,
    PRIMARY KEY (source, id)
) WITHOUT ROWID;

-- What all ranks did to a file through one interface. File 0 stands for all files, where the tool
-- gave only totals. store/file_use.h explains the figures.
CREATE TABLE file_use (
    source INTEGER NOT NULL,
    file INTEGER NOT NULL,
    interface TEXT NOT NULL,     -- posix, mpiio or stdio
    is_nested INTEGER NOT NULL,  -- 1 if another interface's time on this file includes this time
    is_summed INTEGER NOT NULL,  -- 1 if the tool summed over all ranks, so that rank_io lacks it
    ranks REAL,
    opens REAL,
    seeks REAL,
    stats REAL,
    syncs REAL,
    reads REAL,
    writes REAL,
    independent REAL,
    collective REAL,
    sequential REAL,
    misaligned REAL,
    read_bytes REAL,
    written_bytes REAL,
    read_seconds REAL,
    write_seconds REAL,
    metadata_seconds REAL,
    last_byte REAL,
    alignment_bytes REAL,
    usual_bytes REAL,
    usual_requests REAL,
    slowest_rank INTEGER,
    slowest_seconds REAL,
    slowest_bytes REAL,
    PRIMARY KEY (source, file, interface)
) WITHOUT ROWID;

-- The requests of a row of file_use, in ranges of size. Empty ranges are left out.
CREATE TABLE request_size (
    source INTEGER NOT NULL,
    file INTEGER NOT NULL,
    interface TEXT NOT NULL,
    least_bytes REAL NOT NULL,
    most_bytes REAL, -- NULL for the last range
    reads REAL NOT NULL,
    writes REAL NOT NULL,
    PRIMARY KEY (source, file, interface, least_bytes)
) WITHOUT ROWID;

-- A rank's part of those rows of file_use that are neither nested nor summed.
CREATE TABLE rank_io (
    source INTEGER NOT NULL,
    rank INTEGER NOT NULL,
    seconds REAL,
    bytes REAL,
    PRIMARY KEY (source, rank)
) WITHOUT ROWID;
