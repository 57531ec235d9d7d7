#include "ingest/maqao/objects.h"

#include "base/path.h"

enum { NEAR_LINES = 50 }; /* lines further away belong to an inlined function */

typedef struct {
    Span file;
    int64_t first, last, lines;
} Range;

/* Consumes the next "file:first-last" of a list. An item without lines gets 0 for them. */
static bool next_range(Span *rest, Range *range)
{
    Span item, first = {0};
    if (!span_split(rest, ',', &item))
        return false;
    item = span_trim(item);
    const char *colon = memrchr(item.at, ':', item.length);
    *range = (Range){colon ? span_between(item.at, colon) : item};
    Span last = colon ? span_between(colon + 1, span_end(item)) : first;
    if (span_split(&last, '-', &first) && parse_integer(first, &range->first) &&
        range->first >= 0 && range->first < INT32_MAX) {
        if (!last.at || !parse_integer(last, &range->last) || range->last < range->first ||
            range->last > INT32_MAX)
            range->last = range->first;
        range->lines = range->last - range->first + 1;
    }
    return true;
}

static bool is_header(Span file)
{
    return span_ends(file, ".h") || span_ends(file, ".hpp") || span_ends(file, ".hh") ||
           span_ends(file, ".tcc") || !memchr(file.at, '.', file.length);
}

static bool is_better(const Range *range, const Range *best)
{
    if (!best->lines || is_header(range->file) == is_header(best->file))
        return range->lines > best->lines;
    return range->lines && is_header(best->file);
}

const char *main_location(Pool *pool, const char *source)
{
    if (!source)
        return NULL;
    Range best = {0}, file = {{"", 0}}, next;
    for (Span rest = span_of(source); next_range(&rest, &next);) {
        if (file.lines && next.lines && next.first <= file.last + NEAR_LINES &&
            next.last >= file.first - NEAR_LINES && next.file.length == file.file.length &&
            memcmp(next.file.at, file.file.at, file.file.length) == 0)
            file = (Range){file.file, next.first < file.first ? next.first : file.first,
                           next.last > file.last ? next.last : file.last, file.lines + next.lines};
        else
            file = next;
        best = is_better(&file, &best) ? file : best;
    }
    if (!best.lines)
        return source;
    Text location = text_new(pool);
    text_printf(&location, "%.*s:%d", (int)best.file.length, best.file.at, (int)best.first);
    if (best.last > best.first)
        text_printf(&location, "-%d", (int)best.last);
    return location.data;
}

static void read_objects(Profile *profile, Csv *csv)
{
    size_t module = csv_column(csv, "module"), file = csv_column(csv, "src_file");
    size_t score = csv_column(csv, "score"), issue = csv_column(csv, "issue");
    size_t flags = csv_column(csv, "opts");
    while (csv_next(csv)) {
        SourceObject *object = profile_object(profile, csv_text(csv, module), csv_text(csv, file));
        object->score = known_or(object->score, 100 * table_amount(csv, score));
        if (!object->compiler)
            object->compiler = profile_compiler(profile, csv_text(csv, flags));
        if (csv_text(csv, issue))
            PUSH(profile->pool, object->issues,
                 intern_string(&profile->strings, span_trim(span_of(csv_text(csv, issue)))));
    }
}

const TableKind objects_kind = {"objects", "module & src_file & score", .read = read_objects};

static void read_libraries(Profile *profile, Csv *csv)
{
    size_t name = csv_column(csv, "name");
    while (csv_next(csv))
        if (csv_text(csv, name) && matches_any(path_base(csv_text(csv, name)), "*.so|*.so.*"))
            writer_do(profile->reading->writer,
                      "INSERT OR IGNORE INTO library (source, path) VALUES (?, ?)",
                      VALUES(TEXT(csv_text(csv, name))));
}

const TableKind libraries_kind = {"libraries", "name", .read = read_libraries};

/*
 * Consumes the next "module: words" item of a text. Items are separated by line breaks or by "+ ".
 */
static bool next_module(Profile *profile, Span *rest, const char **module, const char **words)
{
    while (rest->length) {
        *rest = span_after(*rest, span_starts(*rest, "+ ") ? 2 : 0);
        const char *end = span_find(*rest, "\n");
        end = end ? end : span_find(*rest, " + ");
        Span item = end ? span_between(rest->at, end) : *rest;
        *rest = span_after(*rest, item.length + (end != NULL));
        const char *colon = memchr(item.at, ':', item.length);
        if (colon) {
            *module = span_copy(profile->pool, span_trim(span_between(item.at, colon)));
            *words = span_copy(profile->pool, span_trim(span_between(colon + 1, span_end(item))));
            return true;
        }
    }
    return false;
}

static Span setting_text(const Profile *profile, const char *key)
{
    const char *text = profile_setting(profile, key);
    return span_of(text ? text : "");
}

static void add_sentences(Profile *profile, SourceObject *object, const char *text)
{
    for (Span rest = span_of(text); rest.length;) {
        const char *stop = span_find(rest, ". ");
        Span sentence = stop ? span_between(rest.at, stop + 1) : rest;
        PUSH(profile->pool, object->issues, span_copy(profile->pool, sentence));
        rest = span_trim(span_after(rest, sentence.length));
    }
}

/* Before 2.16 flags and issues are recorded for whole modules, as text. Loops have flags too. */
static void make_module_objects(Profile *profile)
{
    const char *module = NULL, *words = NULL;
    for (Span rest = setting_text(profile, "compilation_flags");
         next_module(profile, &rest, &module, &words);)
        profile_object(profile, module, NULL)->compiler = profile_compiler(profile, words);
    for (Span rest = setting_text(profile, "compilation_options");
         next_module(profile, &rest, &module, &words);)
        add_sentences(profile, profile_object(profile, module, NULL), words);
    EACH (loop, profile->loops.all) {
        if (!(*loop)->compiler)
            continue;
        SourceObject *object = profile_object(profile, (*loop)->module, NULL);
        object->compiler = object->compiler ? object->compiler : (*loop)->compiler;
    }
}

/* For the experiment's summary: the compiler of each module's first object. */
static void summarise_compilers(Profile *profile)
{
    Interner modules = {profile->pool};
    Text text = text_new(profile->pool);
    EACH (object, profile->objects)
        if (object->module && object->compiler && intern_is_new(&modules, span_of(object->module)))
            text_printf(&text, "%s: %s\n", object->module,
                        profile->compilers.keys.items[object->compiler - 1].at);
    profile_set(profile, "shown compilers", text.data);
}

void objects_write(Profile *profile)
{
    Writer *writer = profile->reading->writer;
    if (!profile->objects.count)
        make_module_objects(profile);
    summarise_compilers(profile);
    write_compilers(writer, &profile->compilers);
    EACH (object, profile->objects)
        write_object(writer, &(ObjectRow){.id = object - profile->objects.items + 1,
                                          .compiler = (int64_t)object->compiler,
                                          .module = object->module,
                                          .file = object->file,
                                          .score = object->score,
                                          .issues = object->issues});
}

int64_t object_of(Profile *profile, const Code *function)
{
    size_t index = NOT_FOUND;
    Range range;
    for (Span rest = function->source ? span_of(function->source) : (Span){0};
         index == NOT_FOUND && next_range(&rest, &range);)
        index = profile_find_object(profile, function->module,
                                    intern_string(&profile->strings, range.file));
    if (index != NOT_FOUND)
        return (int64_t)index + 1;
    index = profile_find_object(profile, function->module, NULL);
    if (index >= profile->objects.count)
        return 0;
    /* An object that has a score but no file covers only the functions that have no source file. */
    return function->source && known(profile->objects.items[index].score) ? 0 : (int64_t)index + 1;
}
