-- Format 1 did not keep when each process started.
ALTER TABLE process ADD COLUMN started REAL;
