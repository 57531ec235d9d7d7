-- Format 1 knew what a property holds only by its heading. These are the headings that it had.

ALTER TABLE property ADD COLUMN content TEXT;

UPDATE property SET content = CASE
    WHEN section = 'environment' THEN 'private'
    WHEN key = 'Group' THEN 'group'
    WHEN key = 'Machine' THEN 'host'
    WHEN key = 'Compilation Options' THEN 'flags'
    WHEN key IN ('Executable', 'Path') THEN 'path'
    WHEN key LIKE '%Architecture%' OR key IN (
        'Model Name', 'OS Version', 'Cores per Socket', 'CPUs per Node', 'Maximal Frequency',
        'OpenMP Threads', 'Network Adapter', 'State', 'CPUs Online', 'Node Memory', 'Timestamp',
        'Experiment Type', 'Rank Numbers', 'Cache Size', 'Number of Cores', 'Number of sockets',
        'Number of cores per socket', 'Hyperthreading', 'Frequency Driver', 'Frequency Governor',
        'Huge Pages', 'MAQAO version', 'MAQAO build', 'File Type', 'Libraries', 'Modules', 'Timer',
        'Seconds') THEN 'technical'
    ELSE 'private'
END;
