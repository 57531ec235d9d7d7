/* A tar archive whose members can be read in any order. Failures go to the reading's error. */
#ifndef INGEST_CUBE_ARCHIVE_H
#define INGEST_CUBE_ARCHIVE_H

#include "ingest/reader.h"

/* A file in the archive. Its bytes are known to lie wholly inside the archive. */
typedef struct {
    const char *name;
    uint64_t offset, size;
} Member;

typedef struct {
    Reading *reading;
    const char *name; /* for messages */
    int descriptor;
    Interner names;
    LIST(Member) members; /* by name */
} Archive;

/*
 * Returns the name of the first member if `head` is the start of a tar archive, or else an empty
 * span.
 */
Span archive_first_name(Span head);

/* Call archive_close() even if this fails. */
bool archive_open(Archive *archive, Reading *reading, Input *file);
void archive_close(Archive *archive);

/* Returns the member with that name, or NULL. */
const Member *archive_find(const Archive *archive, const char *name);

/* Reads `size` bytes from `offset` in the member. Fails if it has fewer. */
bool archive_read(const Archive *archive, const Member *member, uint64_t offset, void *bytes,
                  size_t size);

/*
 * Opens a stream at the member's start, which unpacks gzip. If the member is not compressed, the
 * stream does not stop at its end.
 */
Stream *archive_stream(const Archive *archive, const Member *member);

/* Fails, saying that the member is damaged and how. */
bool archive_refuse(const Archive *archive, const char *member, const char *problem);

#endif
