#include "ingest/cube/matrix.h"

#include <zlib.h>

#define INDEX_MAGIC "CUBEX.INDEX"
#define PLAIN_MAGIC "CUBEX.DATA"
#define PACKED_MAGIC "ZCUBEX.DATA"
#define NO_ROW UINT32_MAX

enum { ORDER_AT = 11, FORM_AT = 17, COUNT_AT = 18, POSITIONS_AT = 22, DENSE = 3 };

/* In the table at the start of packed data. */
typedef struct {
    uint64_t plain_offset, offset, size;
} PackedRow;

struct Matrix {
    const Archive *archive;
    const Anchor *anchor;
    const Member *data;
    bool is_inclusive, is_integer, is_swapped, is_packed;
    uint64_t rows_at;
    uint32_t *rows; /* by path: its place in the data, or NO_ROW if all its values are zero */

    /* Room for one row, as it is in the file and unpacked. */
    unsigned char *packed;
    uint64_t *words;
};

static uint32_t native_32(const Matrix *matrix, uint32_t word)
{
    return matrix->is_swapped ? __builtin_bswap32(word) : word;
}

static uint64_t native_64(const Matrix *matrix, uint64_t word)
{
    return matrix->is_swapped ? __builtin_bswap64(word) : word;
}

/*
 * The paths in the order in which an index counts them. For an exclusive metric it is that of the
 * anchor. For an inclusive one, each root comes first, and then the children of each path below it,
 * taking those paths in the order of the anchor.
 */
static size_t *paths_by_position(Pool *pool, const Matrix *matrix)
{
    const CubePath *paths = matrix->anchor->paths.items;
    size_t *order = NEW_ARRAY(pool, size_t, matrix->anchor->paths.count), count = 0;
    for (size_t path = 0; path < matrix->anchor->paths.count; path++) {
        if (!matrix->is_inclusive || paths[path].parent == NO_PATH)
            order[count++] = path;
        for (size_t child = paths[path].first_child; matrix->is_inclusive && child != NO_PATH;
             child = paths[child].next_sibling)
            order[count++] = child;
    }
    return order;
}

static bool place_rows(Matrix *matrix, Pool *scratch, const Member *index, bool is_dense)
{
    const Archive *archive = matrix->archive;
    size_t paths = matrix->anchor->paths.count;
    uint32_t count = (uint32_t)paths, *positions = NEW_ARRAY(scratch, uint32_t, paths);
    if (!is_dense) {
        if (!archive_read(archive, index, COUNT_AT, &count, sizeof count))
            return false;
        count = native_32(matrix, count);
        if (count > paths)
            return archive_refuse(archive, index->name, "has more rows than there are call paths");
        if (!archive_read(archive, index, POSITIONS_AT, positions, count * sizeof *positions))
            return false;
    }
    const size_t *order = paths_by_position(scratch, matrix);
    memset(matrix->rows, 0xFF, paths * sizeof *matrix->rows);
    for (uint32_t row = 0; row < count; row++) {
        uint32_t position = is_dense ? row : native_32(matrix, positions[row]);
        if (position >= paths)
            return archive_refuse(archive, index->name, "names a call path that does not exist");
        matrix->rows[order[position]] = row;
    }
    uint64_t size =
        strlen(PLAIN_MAGIC) + count * matrix->anchor->locations.count * sizeof(uint64_t);
    return matrix->is_packed || matrix->data->size >= size ||
           archive_refuse(archive, matrix->data->name, "ends early");
}

static bool read_index(Matrix *matrix, const Member *index)
{
    char header[COUNT_AT];
    uint32_t one = 0;
    if (!archive_read(matrix->archive, index, 0, header, sizeof header))
        return false;
    memcpy(&one, header + ORDER_AT, sizeof one);
    matrix->is_swapped = one != 1;
    if (!span_starts((Span){header, sizeof header}, INDEX_MAGIC) || native_32(matrix, one) != 1)
        return archive_refuse(matrix->archive, index->name, "is not an index");
    Pool *scratch = pool_new();
    bool is_read = place_rows(matrix, scratch, index, header[FORM_AT] == DENSE);
    pool_free(scratch);
    return is_read;
}

static bool read_header(Matrix *matrix, const Member *index)
{
    const Archive *archive = matrix->archive;
    char magic[sizeof PLAIN_MAGIC - 1];
    uint64_t count = 0;
    if (!archive_read(archive, matrix->data, 0, magic, sizeof magic))
        return false;
    matrix->is_packed = !memcmp(magic, PACKED_MAGIC, sizeof magic);
    if (!matrix->is_packed && memcmp(magic, PLAIN_MAGIC, sizeof magic) != 0)
        return archive_refuse(archive, matrix->data->name, "is not a matrix");
    if (!read_index(matrix, index) ||
        (matrix->is_packed &&
         !archive_read(archive, matrix->data, strlen(PACKED_MAGIC), &count, sizeof count)))
        return false;
    matrix->rows_at = matrix->is_packed ? strlen(PACKED_MAGIC) + sizeof count +
                                              native_64(matrix, count) * sizeof(PackedRow)
                                        : sizeof magic;
    return true;
}

static size_t row_size(const Matrix *matrix)
{
    return matrix->anchor->locations.count * sizeof(uint64_t);
}

/* What no sound packing of a row exceeds. */
static size_t packed_limit(const Matrix *matrix)
{
    return 2 * compressBound(row_size(matrix));
}

Matrix *matrix_open(const Archive *archive, const Anchor *anchor, const CubeMetric *metric)
{
    Pool *pool = archive->reading->pool;
    if (!metric || !matches_any(metric->type, "*DOUBLE|FLOAT|INTEGER|INT64|UINT64"))
        return NULL;
    long long id = metric->id;
    const Member *data = archive_find(archive, pool_printf(pool, "%lld.data", id));
    const Member *index = archive_find(archive, pool_printf(pool, "%lld.index", id));
    if (!data || !index) {
        if (data || index)
            archive_refuse(archive, data ? data->name : index->name, "lacks its other half");
        return NULL;
    }
    Matrix *matrix = NEW(pool, Matrix);
    *matrix = (Matrix){.archive = archive,
                       .anchor = anchor,
                       .data = data,
                       .is_inclusive = metric->is_inclusive,
                       .is_integer = matches_any(metric->type, "*INT*"),
                       .rows = NEW_ARRAY(pool, uint32_t, anchor->paths.count),
                       .words = NEW_ARRAY(pool, uint64_t, anchor->locations.count)};
    if (!read_header(matrix, index))
        return NULL;
    matrix->packed = matrix->is_packed ? pool_alloc(pool, packed_limit(matrix), 1) : NULL;
    return matrix;
}

static bool unpack_row(Matrix *matrix, uint32_t row)
{
    const Archive *archive = matrix->archive;
    PackedRow entry;
    if (!archive_read(archive, matrix->data,
                      strlen(PACKED_MAGIC) + sizeof(uint64_t) + row * sizeof entry, &entry,
                      sizeof entry))
        return false;
    uint64_t size = native_64(matrix, entry.size);
    uLongf unpacked = row_size(matrix);
    if (!size) {
        memset(matrix->words, 0, unpacked);
        return true;
    }
    return (size <= packed_limit(matrix) &&
            archive_read(archive, matrix->data, matrix->rows_at + native_64(matrix, entry.offset),
                         matrix->packed, size) &&
            uncompress((Bytef *)matrix->words, &unpacked, matrix->packed, size) == Z_OK &&
            unpacked == row_size(matrix)) ||
           archive_refuse(archive, matrix->data->name, "has a row that does not unpack");
}

/* Unsigned counters are read as signed, since real ones hold small negative values. */
static bool add_row(Matrix *matrix, size_t path, double factor, double *sums)
{
    uint32_t row = matrix->rows[path];
    if (row == NO_ROW)
        return true;
    if (matrix->is_packed
            ? !unpack_row(matrix, row)
            : !archive_read(matrix->archive, matrix->data, matrix->rows_at + row * row_size(matrix),
                            matrix->words, row_size(matrix)))
        return false;
    for (size_t i = 0; i < matrix->anchor->locations.count; i++) {
        union {
            uint64_t word;
            int64_t integer;
            double real;
        } value = {.word = native_64(matrix, matrix->words[i])};
        sums[i] += factor * (matrix->is_integer ? (double)value.integer : value.real);
    }
    return true;
}

bool matrix_add_exclusive(Matrix *matrix, size_t path, double factor, double *sums)
{
    const CubePath *paths = matrix->anchor->paths.items;
    bool is_read = add_row(matrix, path, factor, sums);
    for (size_t child = paths[path].first_child;
         is_read && matrix->is_inclusive && child != NO_PATH; child = paths[child].next_sibling)
        is_read = add_row(matrix, child, -factor, sums);
    return is_read;
}

bool matrix_add_whole(Matrix *matrix, double *sums)
{
    bool is_read = true;
    for (size_t path = 0; is_read && path < matrix->anchor->paths.count; path++)
        if (!matrix->is_inclusive || matrix->anchor->paths.items[path].parent == NO_PATH)
            is_read = add_row(matrix, path, 1, sums);
    return is_read;
}
