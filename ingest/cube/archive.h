/* A tar archive whose members can be read in any order. Failures go to the reading's error. */
#ifndef INGEST_CUBE_ARCHIVE_H
#define INGEST_CUBE_ARCHIVE_H

#include "ingest/reader.h"

/* It lies wholly inside the file. */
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

/* The name of the first member, if these are the first bytes of a tar archive; else empty. */
Span archive_first_name(Span head);

/* Call archive_close() even if this fails. */
bool archive_open(Archive *archive, Reading *reading, Input *file);
void archive_close(Archive *archive);

/* NULL if there is none of that name. */
const Member *archive_find(const Archive *archive, const char *name);

/* Reads `size` bytes from `offset` in the member. Fails if it has fewer. */
bool archive_read(const Archive *archive, const Member *member, uint64_t offset, void *bytes,
                  size_t size);

/* Reads from the member's start, unpacking gzip. Plain content runs on into the next member. */
Stream *archive_stream(const Archive *archive, const Member *member);

/* Fails, saying that the member is damaged and how. */
bool archive_refuse(const Archive *archive, const char *member, const char *problem);

#endif
