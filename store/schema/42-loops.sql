-- Loops, what a static model of the processor says of them, and how the code was compiled.

-- A compiler and its flags, as the executable records them.
CREATE TABLE compiler (
    source INTEGER NOT NULL,
    id INTEGER NOT NULL,
    command TEXT NOT NULL,
    PRIMARY KEY (source, id)
) WITHOUT ROWID;

CREATE TABLE loop (
    source INTEGER NOT NULL,
    id INTEGER NOT NULL,
    number INTEGER,     -- the tool's own, within the module
    module TEXT,
    function_name TEXT,
    function INTEGER,   -- if that function has a row
    parent INTEGER,     -- the nearest loop around it that has a row
    location TEXT,      -- file:first-last
    level TEXT,         -- Single, Innermost, InBetween or Outermost
    self_percent REAL,  -- without its inner loops
    self_seconds REAL,
    threads INTEGER,    -- how many ran it; the next four columns are over them
    min_seconds REAL,
    mean_seconds REAL,
    max_seconds REAL,
    deviation_percent REAL,
    paths INTEGER,      -- through its body
    iterations REAL,    -- on average, each time it is entered
    unrolling TEXT,
    compiler INTEGER,
    inclusive_percent REAL, -- with its inner loops and the functions that it calls
    PRIMARY KEY (source, id)
) WITHOUT ROWID;

-- One iteration along one path, with all data in the L1 cache.
CREATE TABLE loop_model (
    source INTEGER NOT NULL,
    loop INTEGER NOT NULL,
    path INTEGER NOT NULL, -- from 1; 0 is the mean of all paths
    bottleneck TEXT,
    cycles REAL,
    speedup_no_scalar_integer REAL,
    speedup_fp_vectorised REAL,
    speedup_fully_vectorised REAL,
    speedup_only_fp REAL,
    vector_percent REAL,   -- of the instructions that could be vector instructions
    width_percent REAL,    -- of the vector registers' length
    instructions REAL,
    calls REAL,
    stride_0 REAL,         -- streams of memory accesses, by their step
    stride_1 REAL,
    stride_n REAL,
    stride_unknown REAL,
    stride_indirect REAL,
    PRIMARY KEY (source, loop, path)
) WITHOUT ROWID;

-- What the instructions of a loop say, where hpcbrief has read them itself. The columns from
-- is_vectorised on are of the hottest copy, and those from `loads` on only of an innermost loop.
CREATE TABLE loop_body (
    source INTEGER NOT NULL,
    loop INTEGER NOT NULL,
    copies INTEGER,        -- the machine loops made of it, such as a vector loop and its remainder
    vector_copies INTEGER, -- those that are vectorised, whether they run or not
    is_vectorised INTEGER,
    vector_bits INTEGER,   -- of its widest vectors, if it is vectorised
    operations INTEGER,    -- in floating point, on each element; a fused multiply-add is two
    divisions INTEGER,     -- and square roots
    gathers INTEGER,       -- and scatters
    callee TEXT,           -- the first function that it calls
    loads INTEGER,         -- from addresses that move
    stride_bytes REAL,     -- its largest constant stride, if any leaves gaps
    far_streams INTEGER,   -- streams with a stride of 128 bytes or more, or one set at run time
    far_streams_if_swapped INTEGER, -- the far streams if it were swapped with its outer loop
    has_recurrence INTEGER,  -- a floating-point result needs one from the iteration before
    keeps_registers INTEGER, -- 0 if all its variables live on the stack, as without optimisation
    PRIMARY KEY (source, loop)
) WITHOUT ROWID;

-- The text of the hottest loops, under --source. --redact and --embed-data leave it out.
CREATE TABLE loop_line (
    source INTEGER NOT NULL,
    loop INTEGER NOT NULL,
    line INTEGER NOT NULL,
    text TEXT,
    percent REAL, -- of the run, with inner loops and inlined calls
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

-- A compilation unit: a source file, or a module whose files are not known.
CREATE TABLE object (
    source INTEGER NOT NULL,
    id INTEGER NOT NULL,
    module TEXT,
    file TEXT,
    compiler INTEGER,
    score REAL, -- the tool's mark for the flags, 0 to 100
    PRIMARY KEY (source, id)
) WITHOUT ROWID;

CREATE TABLE object_issue (
    source INTEGER NOT NULL,
    object INTEGER NOT NULL,
    id INTEGER NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (source, object, id)
) WITHOUT ROWID;

-- The object that a function was compiled in.
CREATE TABLE object_function (
    source INTEGER NOT NULL,
    function INTEGER NOT NULL,
    object INTEGER NOT NULL,
    PRIMARY KEY (source, function)
) WITHOUT ROWID;

-- The shared libraries that were loaded, whether sampled or not.
CREATE TABLE library (
    source INTEGER NOT NULL,
    path TEXT NOT NULL,
    PRIMARY KEY (source, path)
) WITHOUT ROWID;
