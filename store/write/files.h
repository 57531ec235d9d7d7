/*
 * Writes what a job did to its files (store/schema/50-files.sql). It takes a record for each file,
 * interface and rank, in any order, and sums them by file and by rank. The writer's pool owns it,
 * and it copies the text that it is given.
 */
#ifndef STORE_WRITE_FILES_H
#define STORE_WRITE_FILES_H

#include "store/file_use.h"
#include "store/write/writer.h"

/*
 * Request sizes are counted in ten ranges. The first nine end at 100 B, at 1, 10 and 100 KiB, at 1,
 * 4, 10 and 100 MiB, and at 1 GiB.
 */
enum { REQUEST_RANGES = 10 };

enum { ALL_RANKS = -1 };

typedef struct {
    Interface interface;
    /*
     * A rank, or ALL_RANKS for a sum over ranks. use.ranks and use.slowest_* are read only for such
     * a sum.
     */
    int64_t rank;
    FileUse use;
    double reads_by_size[REQUEST_RANGES], writes_by_size[REQUEST_RANGES];
} FileRecord;

typedef struct FileUses FileUses;

typedef struct {
    const char *path, *stream;
    double stripes, stripe_bytes;
    FileUses *uses; /* private to the writer; NULL until the file has a record */
} LoggedFile;

typedef struct FileWriter FileWriter;

FileWriter *files_new(Writer *writer);

/*
 * Returns the file with the tool's identifier `key`, adding it if it is new. The pointer stays
 * valid.
 */
LoggedFile *files_find(FileWriter *files, uint64_t key);

/*
 * Registers a mount point. A file belongs to the longest mount point that is a prefix of its path.
 */
void files_mount(FileWriter *files, Span path, Span type);

/*
 * Adds a record. `file` is NULL for totals over all files, which are kept only if the interface has
 * no records of single files.
 */
void files_add(FileWriter *files, LoggedFile *file, const FileRecord *record);

/* Returns the number of files and mount points so far, so that a reader can enforce its limits. */
size_t files_count(const FileWriter *files);

/* Writes everything. Files without a record are left out. */
void files_finish(FileWriter *files);

#endif
