#include "ingest/binary/source_text.h"

#include "base/path.h"
#include "base/stream.h"

/* The statement that opens a loop often has no instruction, and so lies just before its range. */
enum { LINES_BEFORE = 3, LINES_AFTER = 1 };

enum { LINE_LIMIT = 120, COLUMN_LIMIT = 200, INSTRUCTION_LIMIT = 200 };

static bool is_inside(const char *path, const char *folder)
{
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || same(folder, "/"));
}

/*
 * The source tree may have moved since the build, so ever shorter suffixes of the path are tried.
 */
static Stream *open_source(Pool *pool, const char *folder, const char *recorded)
{
    folder = path_resolve(pool, folder);
    for (const char *end = recorded; end; end = strchr(end, '/')) {
        end += strspn(end, "/");
        char *path = realpath(path_join(pool, folder, end), NULL);
        Error ignored = {0};
        Stream *stream =
            path && is_inside(path, folder) ? safe_open_stream(path, OPEN_FILE, &ignored) : NULL;
        free(path);
        if (stream)
            return stream;
    }
    return NULL;
}

static uint32_t line_of(const Routine *routine, size_t instruction, SourceRange range)
{
    SourcePosition position = position_in_scope(
        routine, routine_line(routine, routine->instructions.items[instruction].offset),
        range.scope);
    return position.file == range.file ? position.line : 0;
}

/* The weight of each line from `first` on, in all copies of the loop and with its inner loops. */
static double *weigh_lines(Pool *pool, StoredLoop loop, uint32_t first)
{
    const LoopNest *nest = &loop.routine->nest;
    double *weights = NEW_ARRAY(pool, double, LINE_LIMIT);
    EACH (copy, nest->loops.items[loop.loop].copies) {
        SourceRange range = loop_range(pool, nest->routine, &nest->graph, *copy);
        EACH (number, nest->graph.loops.items[*copy].blocks) {
            const Block *block = &nest->graph.blocks.items[*number];
            for (size_t i = block->first; i < block->end; i++) {
                uint32_t index = line_of(nest->routine, i, range) - first;
                if (index < LINE_LIMIT)
                    weights[index] += loop.routine->weights[i];
            }
        }
    }
    return weights;
}

static const char *shown_text(Pool *pool, Span line)
{
    Text text = text_new(pool);
    text_add_clean(&text, line);
    return span_copy(pool, utf8_head(text.data, COLUMN_LIMIT));
}

static void write_lines(Writer *writer, Pool *pool, const char *folder, StoredLoop loop,
                        double whole)
{
    SourceRange range = loop.routine->nest.loops.items[loop.loop].range;
    Stream *stream = range.file ? open_source(pool, folder, range.file) : NULL;
    if (!stream)
        return;
    uint32_t first = range.first > LINES_BEFORE ? range.first - LINES_BEFORE : 1;
    const double *weights = weigh_lines(pool, loop, first);
    for (Span line; stream_line(stream, &line);) {
        size_t number = stream_line_number(stream);
        if (number > range.last + LINES_AFTER || number >= first + LINE_LIMIT)
            break;
        if (number >= first)
            writer_put(writer, "loop_line(loop, line, text, percent)",
                       VALUES(NUMBER(loop.id), NUMBER(number), TEXT(shown_text(pool, line)),
                              NUMBER(100 * weights[number - first] / whole)));
    }
    stream_close(stream);
}

static void write_instructions(Writer *writer, Pool *pool, StoredLoop loop, double whole)
{
    const LoopNest *nest = &loop.routine->nest;
    const FlowGraph *graph = &nest->graph;
    size_t copy = hottest_copy(loop.routine, loop.loop), written = 0;
    SourceRange range = loop_range(pool, nest->routine, graph, copy);
    for (size_t i = 0; i < graph->instructions.count && written < INSTRUCTION_LIMIT; i++) {
        if (graph->blocks.items[graph->block_of[i]].loop != copy)
            continue;
        uint32_t line = line_of(nest->routine, i, range);
        writer_put(
            writer, "loop_instruction(loop, address, line, text, percent)",
            VALUES(NUMBER(loop.id), NUMBER(graph->instructions.items[i].address % (1ULL << 53)),
                   NUMBER(line ? line : MISSING),
                   TEXT(shown_text(pool, span_of(nest->routine->instructions.items[i].text))),
                   NUMBER(100 * loop.routine->weights[i] / whole)));
        written++;
    }
}

void write_source_text(Writer *writer, const char *folder, StoredLoop loop, double whole)
{
    Pool *pool = pool_new();
    write_lines(writer, pool, folder, loop, whole);
    write_instructions(writer, pool, loop, whole);
    pool_free(pool);
}
