#include "ingest/openss/symbols.h"

enum { OVERLAP_LIMIT = 4096 }; /* the most ranges that are tried for one address */

/*
 * A range of addresses. Either its owner is a thread and it maps an object, or its owner is an
 * object and it holds a function or a line.
 */
typedef struct {
    int64_t owner, entity;
    uint64_t begin, end;
    uint64_t reach;       /* the highest `end` of the owner's ranges up to this one */
    uint64_t from, until; /* the time for which it was mapped */
    Span valid;           /* a bit for each address; addresses past its end are valid */
} Range;

typedef LIST(Range) Ranges;

/* An object, function, statement or file. */
typedef struct {
    const char *name;
    int64_t object, file, line;
    bool is_program;
} Entity;

typedef struct {
    Interner ids;
    LIST(Entity) entities;
} Entities;

struct Symbols {
    Pool *pool;
    Samples *samples;
    Entities files, objects, functions, statements;
    Ranges spaces, function_ranges, statement_ranges;
    Interner places; /* objects and offsets that were looked up */
    LIST(CodePosition) positions;
};

static void add_entity(Entities *entities, int64_t id, Entity entity)
{
    if (intern_is_new(&entities->ids, KEY(id)))
        PUSH(entities->ids.pool, entities->entities, entity);
}

static Entity entity_of(const Entities *entities, int64_t id)
{
    size_t number = intern_find(&entities->ids, KEY(id));
    return number < entities->entities.count ? entities->entities.items[number] : (Entity){""};
}

/* The row's first columns are the entity's id and the two ends of the range. */
static Range range_of(sqlite3_stmt *row, int64_t owner)
{
    return (Range){owner, sqlite3_column_int64(row, 0), openss_unsigned(row, 1),
                   openss_unsigned(row, 2), .until = UINT64_MAX};
}

static void load_ranges(Foreign *foreign, Ranges *ranges, const Entities *entities,
                        const char *table, const char *columns)
{
    EACH_FOREIGN_ROW (row, foreign, table, columns) {
        Range range = range_of(row, entity_of(entities, sqlite3_column_int64(row, 0)).object);
        Span valid = foreign_bytes(row, 3);
        range.valid = (Span){span_copy(foreign->pool, valid), valid.length};
        PUSH(foreign->pool, *ranges, range);
    }
}

static int by_start(const void *left, const void *right)
{
    const Range *a = left, *b = right;
    if (a->owner != b->owner || a->begin != b->begin)
        return a->owner != b->owner ? COMPARE(a->owner, b->owner) : COMPARE(a->begin, b->begin);
    return a->end != b->end ? COMPARE(b->end, a->end) : COMPARE(b->entity, a->entity);
}

static void index_ranges(Ranges ranges)
{
    SORT(ranges, by_start);
    EACH (range, ranges) {
        bool follows = range > ranges.items && range[-1].owner == range->owner;
        range->reach = follows && range[-1].reach > range->end ? range[-1].reach : range->end;
    }
}

/* The number of ranges that come before or start at this address of this owner. */
static size_t count_up_to(Ranges ranges, int64_t owner, uint64_t address)
{
    size_t low = 0, high = ranges.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        const Range *range = &ranges.items[middle];
        if (range->owner < owner || (range->owner == owner && range->begin <= address))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool holds(const Range *range, ThreadTimeSpan when, uint64_t address)
{
    uint64_t bit = address - range->begin;
    return address < range->end && range->from <= when.end && range->until > when.begin &&
           (bit / 8 >= range->valid.length || (range->valid.at[bit / 8] & (1 << bit % 8)));
}

/* The innermost range that holds the address, or NULL. */
static const Range *find_range(Ranges ranges, int64_t owner, ThreadTimeSpan when, uint64_t address)
{
    size_t at = count_up_to(ranges, owner, address);
    for (size_t tried = 0; at > 0 && tried < OVERLAP_LIMIT; tried++) {
        const Range *range = &ranges.items[--at];
        if (range->owner != owner || range->reach <= address)
            break;
        if (holds(range, when, address))
            return range;
    }
    return NULL;
}

static void load_objects(Symbols *symbols, Foreign *foreign)
{
    EACH_FOREIGN_ROW (row, foreign, "Files", "id, path")
        add_entity(&symbols->files, sqlite3_column_int64(row, 0),
                   (Entity){span_copy(symbols->pool, foreign_bytes(row, 1))});
    EACH_FOREIGN_ROW (row, foreign, "LinkedObjects", "id, file, is_executable")
        add_entity(&symbols->objects, sqlite3_column_int64(row, 0),
                   (Entity){entity_of(&symbols->files, sqlite3_column_int64(row, 1)).name,
                            .is_program = sqlite3_column_int64(row, 2) != 0});
    EACH_FOREIGN_ROW (row, foreign, "AddressSpaces",
                      "linked_object, addr_begin, addr_end, thread, time_begin, time_end") {
        Range space = range_of(row, sqlite3_column_int64(row, 3));
        space.from = openss_unsigned(row, 4);
        space.until = openss_unsigned(row, 5);
        PUSH(symbols->pool, symbols->spaces, space);
    }
}

static void load_code(Symbols *symbols, Foreign *foreign)
{
    EACH_FOREIGN_ROW (row, foreign, "Functions", "id, name, linked_object")
        add_entity(&symbols->functions, sqlite3_column_int64(row, 0),
                   (Entity){span_copy(symbols->pool, foreign_bytes(row, 1)),
                            sqlite3_column_int64(row, 2)});
    if (foreign_has(foreign, "FunctionRanges"))
        load_ranges(foreign, &symbols->function_ranges, &symbols->functions, "FunctionRanges",
                    "function, addr_begin, addr_end, valid_bitmap");
    else
        load_ranges(foreign, &symbols->function_ranges, &symbols->functions, "Functions",
                    "id, addr_begin, addr_end, NULL");
    EACH_FOREIGN_ROW (row, foreign, "Statements", "id, linked_object, file, line")
        add_entity(&symbols->statements, sqlite3_column_int64(row, 0),
                   (Entity){"", sqlite3_column_int64(row, 1), sqlite3_column_int64(row, 2),
                            sqlite3_column_int64(row, 3)});
    load_ranges(foreign, &symbols->statement_ranges, &symbols->statements, "StatementRanges",
                "statement, addr_begin, addr_end, valid_bitmap");
}

Symbols *symbols_load(Foreign *foreign, Samples *samples)
{
    Pool *pool = foreign->pool;
    Symbols *symbols = NEW(pool, Symbols);
    *symbols = (Symbols){pool, samples, {{pool}}, {{pool}}, {{pool}}, {{pool}}, .places = {pool}};
    load_objects(symbols, foreign);
    load_code(symbols, foreign);
    index_ranges(symbols->spaces);
    index_ranges(symbols->function_ranges);
    index_ranges(symbols->statement_ranges);
    return symbols;
}

static CodePosition resolve(const Symbols *symbols, int64_t object, uint64_t offset)
{
    const ThreadTimeSpan always = {.end = UINT64_MAX};
    const Range *function = find_range(symbols->function_ranges, object, always, offset);
    const Range *statement = find_range(symbols->statement_ranges, object, always, offset);
    Frame frame = {span_of(function ? entity_of(&symbols->functions, function->entity).name : ""),
                   span_of(entity_of(&symbols->objects, object).name)};
    CodePosition position = {samples_frame(symbols->samples, frame)};
    Entity line = statement ? entity_of(&symbols->statements, statement->entity) : (Entity){""};
    const char *file = entity_of(&symbols->files, line.file).name;
    if (line.line > 0 && *file)
        position.line = samples_line(symbols->samples, span_of(file), line.line);
    return position;
}

CodePosition symbols_find(Symbols *symbols, ThreadTimeSpan when, uint64_t address)
{
    const Range *space = find_range(symbols->spaces, when.thread, when, address);
    if (!space)
        return (CodePosition){samples_frame(symbols->samples, (Frame){span_of(""), span_of("")})};
    const uint64_t place[] = {(uint64_t)space->entity, address - space->begin};
    size_t number = intern(&symbols->places, KEY(place));
    if (number == symbols->positions.count)
        PUSH(symbols->pool, symbols->positions, resolve(symbols, space->entity, place[1]));
    return symbols->positions.items[number];
}

const char *symbols_program(const Symbols *symbols, int64_t thread)
{
    EACH (space, symbols->spaces) {
        if (space->owner != thread)
            continue;
        Entity object = entity_of(&symbols->objects, space->entity);
        if (object.is_program && *object.name)
            return object.name;
    }
    return NULL;
}
