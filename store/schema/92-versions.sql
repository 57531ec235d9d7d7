-- These find the stored sources that a new one may continue or join.
CREATE INDEX source_by_path ON source (path, started);
CREATE INDEX source_by_start ON source (started);
CREATE INDEX source_by_job ON source (job, format);

-- What each file held when it was last read, so that `ingest` can tell a file that has grown from
-- one that another job wrote. Like `seen`, it is local to one database and is never copied.
CREATE TABLE seen_file (
    path TEXT PRIMARY KEY, -- a digest of the absolute path
    content TEXT NOT NULL, -- the digest of this file
    bundle TEXT NOT NULL   -- the digest of all the files that were read with it
) WITHOUT ROWID;
CREATE INDEX seen_file_by_bundle ON seen_file (bundle);
