-- Calls into MPI, I/O and other libraries. The tables that end in _total, and the three on
-- traffic, are roll-ups written at ingest: a report reads those and never `event`.

CREATE TABLE call (
    source INTEGER NOT NULL,
    id INTEGER NOT NULL,
    name TEXT NOT NULL,
    family TEXT NOT NULL, -- mpi, mpiio, posix, openmp, gpu, kernel or other
    role TEXT NOT NULL,   -- send, receive, wait, collective, startup, read, write or other
    PRIMARY KEY (source, id)
) WITHOUT ROWID;

-- A process's calls in a region, inner regions included. Region 0 is the whole run.
CREATE TABLE call_time (
    source INTEGER NOT NULL,
    region INTEGER NOT NULL,
    call INTEGER NOT NULL,
    process INTEGER NOT NULL,
    calls INTEGER,
    seconds REAL,
    bytes REAL,
    PRIMARY KEY (source, region, call, process)
) WITHOUT ROWID;

-- call_time over the processes that made the call.
CREATE TABLE call_total (
    source INTEGER NOT NULL,
    region INTEGER NOT NULL,
    call INTEGER NOT NULL,
    processes INTEGER, -- NULL, with the extremes, where the tool gave only the total
    calls INTEGER,
    min_calls INTEGER,
    max_calls INTEGER,
    seconds REAL,
    bytes REAL,
    min_seconds REAL,
    min_process INTEGER,
    max_seconds REAL,
    max_process INTEGER,
    PRIMARY KEY (source, region, call)
) WITHOUT ROWID;

-- A process's calls of one size to one peer, in their innermost region. Left out by --no-detail.
CREATE TABLE event (
    source INTEGER NOT NULL,
    id INTEGER NOT NULL,
    process INTEGER NOT NULL,
    region INTEGER NOT NULL,
    call INTEGER NOT NULL,
    bytes INTEGER, -- of one call
    peer INTEGER,  -- a rank: the partner, or a collective's root
    calls INTEGER,
    seconds REAL,
    min_seconds REAL,
    max_seconds REAL,
    PRIMARY KEY (source, id)
) WITHOUT ROWID;

-- `event` over all processes and peers.
CREATE TABLE event_total (
    source INTEGER NOT NULL,
    id INTEGER NOT NULL,
    region INTEGER NOT NULL,
    call INTEGER NOT NULL,
    bytes INTEGER,
    calls INTEGER,
    seconds REAL,
    min_seconds REAL,
    max_seconds REAL,
    PRIMARY KEY (source, id)
) WITHOUT ROWID;

-- Point-to-point traffic as the ranks of `bin` logged it, in its innermost region.
-- A bin is a rank divided by the measure ranks_per_bin.
CREATE TABLE traffic (
    source INTEGER NOT NULL,
    region INTEGER NOT NULL,
    bin INTEGER NOT NULL,
    peer_bin INTEGER NOT NULL,
    sent_bytes REAL NOT NULL,
    received_bytes REAL NOT NULL,
    seconds REAL NOT NULL,
    PRIMARY KEY (source, region, bin, peer_bin)
) WITHOUT ROWID;

-- What each rank sent, and what the others sent to it, as far as their events were logged.
CREATE TABLE rank_traffic (
    source INTEGER NOT NULL,
    rank INTEGER NOT NULL,
    sent_bytes REAL NOT NULL,
    sent_messages REAL NOT NULL,
    peers INTEGER NOT NULL, -- that it sent to
    inbound_bytes REAL NOT NULL,
    inbound_messages REAL NOT NULL,
    PRIMARY KEY (source, rank)
) WITHOUT ROWID;

-- The eight peers to which each rank sent most.
CREATE TABLE neighbour (
    source INTEGER NOT NULL,
    rank INTEGER NOT NULL,
    peer INTEGER NOT NULL,
    sent_bytes REAL NOT NULL,
    PRIMARY KEY (source, rank, peer)
) WITHOUT ROWID;

CREATE VIEW mpi_calls AS
SELECT uid AS run, source.id AS source, name AS call, calls, seconds
FROM run
JOIN source ON source.run = run.id
JOIN call ON call.source = source.id AND family = 'mpi'
JOIN call_total AS t ON t.source = source.id AND t.region = 0 AND t.call = call.id;

CREATE VIEW mpi_events AS
SELECT uid AS run, source.id AS source, name AS call, bytes, sum(calls) AS calls,
    sum(seconds) AS seconds, min(min_seconds) AS min_seconds, max(max_seconds) AS max_seconds
FROM run
JOIN source ON source.run = run.id
JOIN event_total AS t ON t.source = source.id
JOIN call ON call.source = source.id AND call.id = t.call AND family = 'mpi'
GROUP BY source.id, call.id, bytes;
