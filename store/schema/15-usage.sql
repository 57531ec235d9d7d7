-- What the operating system counted for each process tree that `hpcbrief record` ran.

-- A rank with all that it started, or a whole job without ranks.
CREATE TABLE usage (
    source INTEGER NOT NULL,
    id INTEGER NOT NULL,
    node INTEGER,
    rank INTEGER,
    cpus TEXT, -- the CPUs that it was allowed at its start, such as 0-3,8
    wall_seconds REAL,
    user_seconds REAL,
    system_seconds REAL,
    ready_seconds REAL, -- the time that its threads waited for a CPU
    page_faults REAL,
    major_faults REAL,
    sleeps REAL,
    preemptions REAL,
    read_bytes REAL, -- through system calls, from files, pipes and sockets alike
    written_bytes REAL,
    read_calls REAL,
    write_calls REAL,
    storage_read_bytes REAL, -- the bytes that the page cache could not serve
    storage_written_bytes REAL,
    memory_bytes REAL, -- the peak
    exit_status INTEGER,
    signal INTEGER,
    PRIMARY KEY (source, id)
) WITHOUT ROWID;

-- The threads of a tree, as they were last seen. Those that lived only briefly are missing.
CREATE TABLE thread_usage (
    source INTEGER NOT NULL,
    id INTEGER NOT NULL,
    usage INTEGER NOT NULL,
    thread INTEGER, -- its row in `thread`, if it was sampled
    tid INTEGER,
    is_main INTEGER NOT NULL, -- of its process
    cpus TEXT,
    running_seconds REAL,
    ready_seconds REAL,
    PRIMARY KEY (source, id)
) WITHOUT ROWID;

-- The system calls in which a thread was found asleep, by periodic polling.
CREATE TABLE thread_sleep (
    source INTEGER NOT NULL,
    id INTEGER NOT NULL,
    thread_usage INTEGER NOT NULL,
    call TEXT NOT NULL,
    target TEXT, -- file, pipe, socket or device, for a call that could be on any of them
    seconds REAL NOT NULL,
    sightings REAL,
    PRIMARY KEY (source, id)
) WITHOUT ROWID;
