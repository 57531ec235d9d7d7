#include "ingest/cube/cube.h"

#include "base/path.h"
#include "ingest/cube/matrix.h"
#include "ingest/signature.h"
#include "store/write/source_location.h"

/* The bodies of parallel regions and loops are the user's work. These roles are the runtime's. */
#define OPENMP_RUNTIME "*barrier|critical|atomic|ordered|task?wait|taskwait|flush|wrapper"
#define OPENMP_RUNTIME_NAMES "!$omp *barrier*|!$omp atomic*|!$omp flush*|!$omp critical @*|omp_*"

/* Score-P's own nodes, beside the one that it names after the program. */
#define MEASUREMENT_NODES "THREADS|TASKS|KERNELS|PER PROCESS METRICS|TRACE BUFFER FLUSH"

/* What is left of an inclusive time less its parts, through rounding alone, is below this share. */
#define ROUNDING 1e-13

typedef struct {
    Reading *reading;
    Archive archive;
    Anchor anchor;
    TimedProfile profile;
    Matrix *time, *idle, *visits, *sent, *received, *read,
        *written; /* all but `time` may be NULL */
    LIST(Matrix *) counters;
    LIST(const CubeLocation *) threads; /* as those of the profile */
    double *sums;                       /* by location */
} Cube;

static const char *detect(Span head)
{
    Span name = archive_first_name(head), ending = span_after(name, leading_digits(name));
    bool is_matrix =
        ending.length < name.length && (span_is(ending, ".data") || span_is(ending, ".index"));
    return is_matrix || span_is(name, "anchor.xml") || span_is(name, "remapping.spec") ? "cubex"
                                                                                       : NULL;
}

static const char *category_of(const CubeRegion *region)
{
    if (span_starts(span_of(region->name), "MPI_"))
        return category_name(CATEGORY_MPI);
    if (matches_any(region->paradigm, "pthread") && !matches_any(region->role, "function"))
        return category_name(CATEGORY_PTHREAD);
    if (matches_any(region->paradigm, "io|*posix*|iso?c*"))
        return category_name(CATEGORY_IO);
    bool is_runtime = region->role[0] ? matches_any(region->paradigm, "openmp") &&
                                            matches_any(region->role, OPENMP_RUNTIME)
                                      : matches_any(region->name, OPENMP_RUNTIME_NAMES);
    return is_runtime ? category_name(CATEGORY_OMP) : NULL;
}

static CodeType type_of(const CubeRegion *region, bool is_root)
{
    if (is_root && same(region->role, "artificial"))
        return CODE_TYPE_PROGRAM;
    if (same(region->role, "parallel"))
        return CODE_TYPE_PARALLEL;
    if (same(region->role, "loop"))
        return CODE_TYPE_LOOP;
    return matches_any(region->paradigm, "user|openmp|measurement") ? CODE_TYPE_REGION
                                                                    : CODE_TYPE_FUNCTION;
}

/* Score-P gives a library's name, such as "MPI", as the file of that library's functions. */
static const char *location_of(Pool *pool, const CubeRegion *region)
{
    if (!strpbrk(region->file, "./"))
        return NULL;
    return source_location(pool, region->file, region->first_line, region->last_line);
}

static void list_paths(Cube *cube)
{
    Pool *pool = cube->reading->pool;
    Writer *writer = cube->reading->writer;
    EACH (path, cube->anchor.paths) {
        const CubeRegion *region = &cube->anchor.regions.items[path->region];
        Frame frame = {.symbol = span_of(region->name),
                       .type = type_of(region, path->parent == NO_PATH),
                       .category = category_of(region),
                       .location = location_of(pool, region)};
        if (frame.type == CODE_TYPE_FUNCTION)
            frame.symbol = without_return_type(frame.symbol);
        if (frame.type == CODE_TYPE_PROGRAM && same(region->paradigm, "measurement") &&
            !matches_with_case(region->name, MEASUREMENT_NODES)) {
            frame.symbol = path_base_span(frame.symbol);
            writer->app = path_base(region->name);
        }
        PUSH(pool, cube->profile.paths, (TimedPath){.parent = path->parent, .frame = frame});
    }
}

static int by_place(const void *left, const void *right)
{
    const TimedThread *a = &(*(const CubeLocation *const *)left)->thread;
    const TimedThread *b = &(*(const CubeLocation *const *)right)->thread;
    return a->process != b->process ? COMPARE(a->process, b->process)
                                    : COMPARE(a->number, b->number);
}

static bool list_threads(Cube *cube)
{
    Pool *pool = cube->reading->pool;
    EACH (location, cube->anchor.locations)
        if (location->is_thread)
            PUSH(pool, cube->threads, location);
    if (!cube->threads.count || !cube->anchor.paths.count)
        return archive_refuse(&cube->archive, "anchor.xml", "has no threads or no call paths");
    SORT(cube->threads, by_place);
    if (!matrix_add_whole(cube->time, cube->sums))
        return false;
    EACH (location, cube->threads) {
        if (location > cube->threads.items && !by_place(location - 1, location))
            return archive_refuse(&cube->archive, "anchor.xml", "has one thread twice");
        TimedThread thread = (*location)->thread;
        thread.seconds = cube->sums[*location - cube->anchor.locations.items];
        if (!(thread.seconds >= 0 && thread.seconds < AMOUNT_LIMIT))
            return archive_refuse(&cube->archive, "the metric \"time\"", "has impossible values");
        PUSH(pool, cube->profile.threads, thread);
    }
    return true;
}

static Matrix *open_named(const Cube *cube, const char *name)
{
    EACH (metric, cube->anchor.metrics)
        if (same(metric->name, name))
            return matrix_open(&cube->archive, &cube->anchor, metric);
    return NULL;
}

static void open_counters(Cube *cube)
{
    EACH (metric, cube->anchor.metrics) {
        bool is_counter = span_starts(span_of(metric->name), "PAPI_") ||
                          (same(metric->unit, "#") && metric->is_inclusive && !metric->is_nested);
        if (!is_counter || strings_have(cube->profile.counters, metric->name))
            continue;
        if (cube->counters.count == TIMED_COUNTER_LIMIT) {
            fail(cube->reading->error, "%s has more counters than the limit of %d. Measure fewer.",
                 cube->archive.name, TIMED_COUNTER_LIMIT);
            return;
        }
        Matrix *matrix = matrix_open(&cube->archive, &cube->anchor, metric);
        if (!matrix)
            continue;
        PUSH(cube->reading->pool, cube->counters, matrix);
        PUSH(cube->reading->pool, cube->profile.counters, metric->name);
    }
}

static bool open_matrices(Cube *cube)
{
    Error *error = cube->reading->error;
    if ((double)cube->anchor.paths.count * (double)cube->anchor.locations.count > TIMED_CELL_LIMIT)
        return fail(error,
                    "%s has %zu call paths in %zu locations, which make more than the limit of %d "
                    "values. Filter out small functions, or cut the tree with cube_cut.",
                    cube->archive.name, cube->anchor.paths.count, cube->anchor.locations.count,
                    TIMED_CELL_LIMIT);
    cube->sums = NEW_ARRAY(cube->reading->pool, double, cube->anchor.locations.count);
    cube->time = open_named(cube, "time");
    cube->idle = open_named(cube, "omp_idle_threads"); /* Scalasca adds this to the time. */
    cube->visits = open_named(cube, "visits");
    cube->sent = open_named(cube, "bytes_sent");
    cube->received = open_named(cube, "bytes_received");
    cube->read = open_named(cube, "io_bytes_read");
    cube->written = open_named(cube, "io_bytes_written");
    open_counters(cube);
    if (!cube->time && !failed(error))
        fail(error,
             "%s has no values of the metric \"time\". Name the profile.cubex that Score-P wrote.",
             cube->archive.name);
    return !failed(error);
}

/*
 * Score-P counts a collective's bytes once for each partner, and those of a non-blocking receive in
 * the call that waits for it. Neither is the size of the call's own message.
 */
static Matrix *bytes_of(const Cube *cube, const CubeRegion *region)
{
    if (matches_any(region->name, "MPI_*send|MPI_Sendrecv*"))
        return cube->sent;
    if (same(region->name, "MPI_Recv"))
        return cube->received;
    if (matches_any(region->name, "*read*"))
        return cube->read;
    return matches_any(region->name, "*write*") ? cube->written : NULL;
}

static Matrix *matrix_for(const Cube *cube, size_t path, size_t figure)
{
    const CubeRegion *region = &cube->anchor.regions.items[cube->anchor.paths.items[path].region];
    switch (figure) {
    case FIGURE_SECONDS:
        return cube->time;
    case FIGURE_VISITS: /* A function that was found by unwinding has visits, but not its calls. */
        return same(region->paradigm, "sampling") && !category_of(region) ? NULL : cube->visits;
    case FIGURE_BYTES:
        return bytes_of(cube, region);
    default:
        return cube->counters.items[figure - FIGURE_FIRST_COUNTER];
    }
}

static bool read_row(void *context, size_t path, size_t figure, double *row)
{
    Cube *cube = context;
    Matrix *matrix = failed(cube->reading->error) ? NULL : matrix_for(cube, path, figure);
    if (!matrix)
        return false;
    bool is_time = figure == FIGURE_SECONDS;
    memset(cube->sums, 0, cube->anchor.locations.count * sizeof *cube->sums);
    if (!matrix_add_exclusive(matrix, path, 1, cube->sums) ||
        (is_time && cube->idle && !matrix_add_exclusive(cube->idle, path, -1, cube->sums)))
        return false;
    for (size_t i = 0; i < cube->threads.count; i++) {
        double value = cube->sums[cube->threads.items[i] - cube->anchor.locations.items];
        row[i] = is_time && value < ROUNDING * cube->profile.threads.items[i].seconds ? 0 : value;
    }
    return true;
}

static void write_cube(Cube *cube)
{
    Reading *reading = cube->reading;
    reading->writer->tool = cube->anchor.creator ? cube->anchor.creator : "Cube";
    /* Score-P calls every profile the same, and names the folder after the experiment. */
    if (same(reading->bundle->label, "profile"))
        reading->bundle->label = path_base(
            path_resolve(reading->pool, path_folder(reading->pool, reading->bundle->path)));
    list_paths(cube);
    timers_write(reading->writer, &cube->profile, !reading->options->drop_events);
    if (cube->threads.count < cube->anchor.locations.count)
        writer_warn(reading->writer, "other-locations",
                    "%s has %zu locations that are not threads on a CPU, such as the streams of a "
                    "GPU. Their time is left out.",
                    cube->archive.name, cube->anchor.locations.count - cube->threads.count);
}

static bool read_file(Reading *reading)
{
    Cube cube = {.reading = reading, .profile = {.read_row = read_row, .context = &cube}};
    if (archive_open(&cube.archive, reading, &reading->bundle->files.items[0]) &&
        anchor_read(&cube.anchor, &cube.archive) && open_matrices(&cube) && list_threads(&cube))
        write_cube(&cube);
    archive_close(&cube.archive);
    return !failed(reading->error);
}

const Reader cube_reader = {
    .name = "cube",
    .description = "Score-P or Scalasca profile (.cubex)",
    .kind = KIND_MPI,
    .other_kinds = KIND_BIT(KIND_SAMPLES) | KIND_BIT(KIND_COUNTERS),
    .detect = detect,
    .is_archive = true,
    .read = read_file,
};
