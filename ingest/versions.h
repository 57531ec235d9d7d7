/*
 * Recognises a source that is already stored in another state: a log that was half written, a file
 * to which executions were appended, or a set of rank files or tables that has gained a file.
 * The proof is that the files still begin with exactly the bytes that were stored. A file that
 * another job has overwritten fails that test, and so becomes a run of its own.
 */
#ifndef INGEST_VERSIONS_H
#define INGEST_VERSIONS_H

#include "ingest/reader.h"
#include "store/source_facts.h"

typedef LIST(Digest) Digests;

/* The digests of stored contents that are related to a reading. The reading's pool owns them. */
typedef struct {
    const Reading *reading;
    Digests earlier; /* what the files contained before they grew */
    Digests fuller;  /* stored contents that include all that was read now */
} Versions;

/* Finds the related contents. Call it once the bundle is read and its writers are finished. */
Versions versions_find(const Reading *reading);

typedef struct {
    int64_t source, run; /* both 0 if no other version is stored */
    bool is_outdated;    /* the new source should replace it; otherwise it adds nothing */
    bool differs;        /* false if it is unchanged, and its file only gained other executions */
} StoredVersion;

/* Finds the stored version of the reading's source `number`, whose digest is `digest`. */
StoredVersion versions_match(const Versions *versions, size_t number, const char *digest);

/* Records what each file of the reading holds now, for the next ingest. */
void versions_note(const Reading *reading);

#endif
