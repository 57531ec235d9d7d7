-- Format 1 kept IPM's word that a job had not finished only as a row of the Experiment Summary.
-- It now makes the run incomplete, like every other reason that a reader records.
INSERT INTO warning (source, id, code, text)
SELECT source.id, (SELECT coalesce(max(id), 0) + 1 FROM warning WHERE warning.source = source.id),
    'job-failed',
    path || ': IPM says that the job did not run to its end. Check its time limit and its output.'
FROM source
WHERE format = 'ipm' AND id IN (
    SELECT source FROM property
    WHERE section = 'experiment' AND key = 'State' AND value IN ('interrupted', 'not finished')
);
