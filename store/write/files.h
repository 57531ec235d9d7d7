/*
 * The one writer of what a job did to its files (store/schema/50-files.sql). It takes a record for
 * each file, interface and rank, in any order, and adds them up by file and by rank. It lives in
 * its writer's pool, and copies the text that it is given.
 */
#ifndef STORE_WRITE_FILES_H
#define STORE_WRITE_FILES_H

#include "store/file_use.h"
#include "store/write/writer.h"

/* Requests are counted up to 100 B, 1, 10 and 100 KiB, 1, 4, 10 and 100 MiB, 1 GiB, and beyond. */
enum { REQUEST_RANGES = 10 };

enum { ALL_RANKS = -1 };

typedef struct {
    Interface interface;
    int64_t rank; /* or ALL_RANKS for their sum; only then are the use's ranks and slowest read */
    FileUse use;
    double reads_by_size[REQUEST_RANGES], writes_by_size[REQUEST_RANGES];
} FileRecord;

typedef struct FileUses FileUses;

typedef struct {
    const char *path, *stream;
    double stripes, stripe_bytes;
    FileUses *uses; /* the writer's own; NULL until the file has a record */
} LoggedFile;

typedef struct FileWriter FileWriter;

FileWriter *files_new(Writer *writer);

/* The file that the tool knows by that number, which is added if it is new. It never moves. */
LoggedFile *files_find(FileWriter *files, uint64_t key);

/* A file belongs to the file system with the longest path that leads to it. */
void files_mount(FileWriter *files, Span path, Span type);

/* The file is NULL for totals over all files. They are kept only for an interface without files. */
void files_add(FileWriter *files, LoggedFile *file, const FileRecord *record);

/* How many files and file systems it holds, for a reader's limits. */
size_t files_count(const FileWriter *files);

/* Writes everything. Files without a record are left out. */
void files_finish(FileWriter *files);

#endif
