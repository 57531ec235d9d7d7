#include "ingest/binary/listing_file.h"

#include <inttypes.h>

#include "base/number.h"

#define FIRST_LINE "hpcbrief listing 1"

enum { FIELD_LIMIT = 8, MODULE_LIMIT = 10000 };

static const char *const architectures[ARCHITECTURE_COUNT] = {
    [ARCHITECTURE_X86_64] = "x86-64", [ARCHITECTURE_AARCH64] = "aarch64"};

/* Returns a file's number, from 1, or 0 for no file. A new file is first declared in the text. */
static size_t file_number(Interner *files, const char *file, Text *text)
{
    if (!file)
        return 0;
    if (intern_is_new(files, span_of(file)))
        text_printf(text, "file\t%s\n", file);
    return intern(files, span_of(file)) + 1;
}

static void write_routine(const Routine *routine, Interner *files, Text *text)
{
    text_printf(text, "routine\t%s\t%s\t%" PRIx64 "\t%s\t%s\t%s\n", routine->module,
                routine->symbol, routine->address, architectures[routine->architecture],
                routine->unit ? routine->unit : "", routine->producer ? routine->producer : "");
    EACH (scope, routine->scopes) {
        size_t file = file_number(files, scope->call.file, text);
        text_printf(text, "scope\t%" PRIu32 "\t%zu\t%" PRIu32 "\n", scope->parent, file,
                    scope->call.line);
    }
    EACH (row, routine->lines) {
        size_t file = file_number(files, row->position.file, text);
        text_printf(text, "line\t%" PRIu32 "\t%" PRIu32 "\t%zu\t%" PRIu32 "\n", row->offset,
                    row->scope, file, row->position.line);
    }
    EACH (instruction, routine->instructions)
        text_printf(text, "code\t%" PRIu32 "\t%s\n", instruction->offset, instruction->text);
}

void listing_write(const Listing *listing, Text *text)
{
    Interner files = {text->pool};
    text_add(text, FIRST_LINE "\n");
    if (known(listing->vector_bits))
        text_printf(text, "vector-bits\t%.0f\n", listing->vector_bits);
    EACH (module, listing->modules)
        text_printf(text, "module\t%s\t%s\n", module->name, inspection_name(module->inspection));
    EACH (routine, listing->routines)
        write_routine(*routine, &files, text);
    text_add(text, "end\n");
}

typedef struct {
    Listing *listing;
    Strings files;
    Routine *routine; /* the one being read; NULL while a known one is skipped */
    Span fields[FIELD_LIMIT];
} Parser;

static bool number_in(const Parser *parser, size_t field, uint32_t *number)
{
    int64_t value = 0;
    if (!parse_integer(parser->fields[field], &value) || value < 0 || value > INT32_MAX)
        return false;
    *number = (uint32_t)value;
    return true;
}

static const char *text_in(const Parser *parser, size_t field)
{
    Span text = parser->fields[field];
    return text.length ? listing_keep(parser->listing, text) : NULL;
}

static bool position_in(const Parser *parser, size_t field, SourcePosition *position)
{
    uint32_t file = 0;
    if (!number_in(parser, field, &file) || file > parser->files.count)
        return false;
    position->file = file ? parser->files.items[file - 1] : NULL;
    return number_in(parser, field + 1, &position->line);
}

static bool read_module(Parser *parser)
{
    for (Inspection inspection = 0; inspection < INSPECTION_COUNT; inspection++)
        if (span_is(parser->fields[2], inspection_name(inspection)) && text_in(parser, 1)) {
            listing_add_module(parser->listing, text_in(parser, 1), inspection);
            return parser->listing->modules.count <= MODULE_LIMIT;
        }
    return false;
}

static bool read_routine(Parser *parser)
{
    const char *module = text_in(parser, 1), *symbol = text_in(parser, 2);
    uint64_t address = 0;
    Architecture architecture = 0;
    while (architecture < ARCHITECTURE_COUNT &&
           !span_is(parser->fields[4], architectures[architecture]))
        architecture++;
    if (!module || !symbol || !parse_hexadecimal(parser->fields[3], &address) ||
        address > INT64_MAX || architecture == ARCHITECTURE_COUNT)
        return false;
    parser->routine = listing_add_routine(parser->listing, module, symbol, address);
    if (parser->routine) {
        parser->routine->architecture = architecture;
        parser->routine->unit = text_in(parser, 5);
        parser->routine->producer = text_in(parser, 6);
    }
    return true;
}

static bool read_scope(Parser *parser, Routine *routine)
{
    InlineScope scope = {0};
    if (!number_in(parser, 1, &scope.parent) || !position_in(parser, 2, &scope.call) ||
        (scope.parent && scope.parent >= routine->scopes.count))
        return false;
    PUSH(parser->listing->pool, routine->scopes, scope);
    return true;
}

static bool read_line_row(Parser *parser, Routine *routine)
{
    LineRow row = {0};
    if (!number_in(parser, 1, &row.offset) || !number_in(parser, 2, &row.scope) ||
        !position_in(parser, 3, &row.position) || row.scope >= routine->scopes.count ||
        (routine->lines.count && row.offset <= LAST(routine->lines).offset))
        return false;
    PUSH(parser->listing->pool, routine->lines, row);
    return true;
}

static bool read_instruction(Parser *parser, Routine *routine)
{
    ListedInstruction instruction = {.text = text_in(parser, 2)};
    if (!number_in(parser, 1, &instruction.offset) || !instruction.text ||
        instruction.offset >= ROUTINE_BYTE_LIMIT ||
        (routine->instructions.count && instruction.offset <= LAST(routine->instructions).offset))
        return false;
    PUSH(parser->listing->pool, routine->instructions, instruction);
    return true;
}

static bool read_row(Parser *parser, Span line)
{
    for (size_t i = 0; i < FIELD_LIMIT; i++)
        if (!span_split(&line, '\t', &parser->fields[i]))
            parser->fields[i] = span_of("");
    Span kind = parser->fields[0];
    Routine *routine = parser->routine;
    if (span_is(kind, "code"))
        return !routine || read_instruction(parser, routine);
    if (span_is(kind, "line"))
        return !routine || read_line_row(parser, routine);
    if (span_is(kind, "scope"))
        return !routine || read_scope(parser, routine);
    if (span_is(kind, "routine"))
        return read_routine(parser);
    if (span_is(kind, "module"))
        return read_module(parser);
    if (span_is(kind, "file"))
        PUSH(parser->listing->pool, parser->files, text_in(parser, 1));
    else if (span_is(kind, "vector-bits")) /* If nodes differ, the narrowest width counts. */
        parser->listing->vector_bits =
            fmin(parser->listing->vector_bits, parse_amount(parser->fields[1]));
    else
        return false;
    return true;
}

bool listing_read(Listing *listing, Stream *stream, const char *name, Error *error)
{
    Parser parser = {.listing = listing};
    Span line;
    if (!stream_line(stream, &line) || !span_is(line, FIRST_LINE))
        return fail(error, "%s:1: expected \"" FIRST_LINE "\". A newer hpcbrief may read it.",
                    name);
    while (stream_line(stream, &line)) {
        if (span_is(line, "end"))
            return true;
        if (!read_row(&parser, line))
            break;
    }
    if (parser.routine) /* A partial function would give wrong loops. */
        parser.routine->instructions.count = parser.routine->lines.count = 0;
    return fail(error, "%s:%zu: the file is damaged or breaks off here. Copy it again.", name,
                stream_line_number(stream));
}
