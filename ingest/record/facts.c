#include "ingest/record/facts.h"

#include <json.h>

#include "base/text.h"
#include "ingest/record/folder.h"

/*
 * Describes a member of a struct, whose name is also its JSON key. A list of fields ends with one
 * that has no key.
 */
typedef struct {
    const char *key;
    size_t offset;
    bool is_text;
} Field;

#define NUMBER_FIELD(Type, member)                       \
    {                                                    \
        .key = #member, .offset = offsetof(Type, member) \
    }
#define TEXT_FIELD(Type, member)                                          \
    {                                                                     \
        .key = #member, .offset = offsetof(Type, member), .is_text = true \
    }

/* clang-format off */
static const Field facts_fields[] = {
    NUMBER_FIELD(Facts, rank),
    NUMBER_FIELD(Facts, ranks),
    TEXT_FIELD(Facts, host),
    TEXT_FIELD(Facts, user),
    TEXT_FIELD(Facts, job),
    TEXT_FIELD(Facts, command),
    TEXT_FIELD(Facts, program),
    NUMBER_FIELD(Facts, pid),
    NUMBER_FIELD(Facts, started),
    NUMBER_FIELD(Facts, wall_seconds),
    NUMBER_FIELD(Facts, exit_status),
    NUMBER_FIELD(Facts, signal),
    NUMBER_FIELD(Facts, interruption),
    TEXT_FIELD(Facts, cpus),
    NUMBER_FIELD(Facts, node_cpus),
    NUMBER_FIELD(Facts, threads_per_core),
    NUMBER_FIELD(Facts, node_load),
    NUMBER_FIELD(Facts, given_cpus),
    TEXT_FIELD(Facts, sampler),
    TEXT_FIELD(Facts, sampling_problem),
    NUMBER_FIELD(Facts, sampling_hertz),
    NUMBER_FIELD(Facts, samples),
    NUMBER_FIELD(Facts, thinning),
    {NULL},
};

static const Field usage_fields[] = {
    NUMBER_FIELD(Usage, user_seconds),
    NUMBER_FIELD(Usage, system_seconds),
    NUMBER_FIELD(Usage, ready_seconds),
    NUMBER_FIELD(Usage, page_faults),
    NUMBER_FIELD(Usage, major_faults),
    NUMBER_FIELD(Usage, sleeps),
    NUMBER_FIELD(Usage, preemptions),
    NUMBER_FIELD(Usage, read_bytes),
    NUMBER_FIELD(Usage, written_bytes),
    NUMBER_FIELD(Usage, read_calls),
    NUMBER_FIELD(Usage, write_calls),
    NUMBER_FIELD(Usage, storage_read_bytes),
    NUMBER_FIELD(Usage, storage_written_bytes),
    NUMBER_FIELD(Usage, memory_bytes),
    {NULL},
};

static const Field thread_fields[] = {
    NUMBER_FIELD(ThreadFacts, pid),
    NUMBER_FIELD(ThreadFacts, tid),
    TEXT_FIELD(ThreadFacts, name),
    TEXT_FIELD(ThreadFacts, cpus),
    NUMBER_FIELD(ThreadFacts, running_seconds),
    NUMBER_FIELD(ThreadFacts, ready_seconds),
    {NULL},
};

static const Field sleep_fields[] = {
    TEXT_FIELD(SleepFacts, call),
    TEXT_FIELD(SleepFacts, target),
    NUMBER_FIELD(SleepFacts, seconds),
    NUMBER_FIELD(SleepFacts, sightings),
    {NULL},
};

static const Field counter_fields[] = {
    TEXT_FIELD(CounterFacts, event),
    NUMBER_FIELD(CounterFacts, count),
    NUMBER_FIELD(CounterFacts, running_percent),
    {NULL},
};
/* clang-format on */

static const char *cleaned(Pool *pool, const char *string)
{
    Text text = text_new(pool);
    text_add_clean(&text, span_of(string));
    return text.data;
}

static json_object *add(json_object *object, const char *key, json_object *member)
{
    require_memory(json_object_object_add(object, key, allocated(member)) == 0);
    return member;
}

static json_object *append(json_object *array, json_object *item)
{
    require_memory(json_object_array_add(array, item) == 0);
    return item;
}

static json_object *put_fields(Pool *pool, json_object *object, const Field *fields,
                               const void *record)
{
    for (const Field *field = fields; field->key; field++) {
        const void *member = (const char *)record + field->offset;
        const char *text = field->is_text ? *(const char *const *)member : NULL;
        double number = field->is_text ? MISSING : *(const double *)member;
        if (text)
            add(object, field->key, json_object_new_string(cleaned(pool, text)));
        if (known(number))
            add(object, field->key,
                json_object_new_double_s(number, rounded_digits(number, 6).text));
    }
    return object;
}

static json_object *object_of(Pool *pool, const Field *fields, const void *record)
{
    return put_fields(pool, allocated(json_object_new_object()), fields, record);
}

static void put_settings(Pool *pool, json_object *root, const char *key, Settings settings)
{
    json_object *object = add(root, key, json_object_new_object());
    EACH (setting, settings)
        add(object, cleaned(pool, setting->name),
            json_object_new_string(cleaned(pool, setting->value)));
}

const char *facts_to_json(Pool *pool, const Facts *facts)
{
    json_object *root = allocated(json_object_new_object());
    add(root, "version", json_object_new_int(RECORD_VERSION));
    put_fields(pool, root, facts_fields, facts);
    add(root, "usage", object_of(pool, usage_fields, &facts->usage));
    put_settings(pool, root, "machine", facts->machine);
    put_settings(pool, root, "environment", facts->environment);
    json_object *counters = add(root, "counters", json_object_new_array());
    EACH (counter, facts->counters)
        append(counters, object_of(pool, counter_fields, counter));
    json_object *threads = add(root, "threads", json_object_new_array());
    EACH (thread, facts->threads) {
        json_object *object = append(threads, object_of(pool, thread_fields, thread));
        json_object *sleeps = add(object, "sleeps", json_object_new_array());
        EACH (sleep, thread->sleeps)
            append(sleeps, object_of(pool, sleep_fields, sleep));
    }
    const char *json = pool_copy(pool, json_object_to_json_string_ext(
                                           root, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED |
                                                     JSON_C_TO_STRING_NOSLASHESCAPE));
    json_object_put(root);
    return json;
}

/* Returns the member, or NULL if it is absent or has another type. */
static json_object *member_of(json_object *object, const char *key, json_type type)
{
    json_object *member = NULL;
    json_object_object_get_ex(object, key, &member);
    return json_object_is_type(member, type) ? member : NULL;
}

static double number_in(json_object *object, const char *key)
{
    json_object *member = member_of(object, key, json_type_double);
    member = member ? member : member_of(object, key, json_type_int);
    double number = member ? json_object_get_double(member) : MISSING;
    return number >= 0 && number <= AMOUNT_LIMIT ? number : MISSING;
}

static const char *text_in(Pool *pool, json_object *object, const char *key)
{
    json_object *member = member_of(object, key, json_type_string);
    return member ? cleaned(pool, json_object_get_string(member)) : NULL;
}

/* Sets every field. Those that the object lacks become unknown, as all do if `object` is NULL. */
static void get_fields(Pool *pool, json_object *object, const Field *fields, void *record)
{
    for (const Field *field = fields; field->key; field++) {
        void *member = (char *)record + field->offset;
        if (field->is_text)
            *(const char **)member = text_in(pool, object, field->key);
        else
            *(double *)member = number_in(object, field->key);
    }
}

Usage usage_new(void)
{
    Usage usage;
    get_fields(NULL, NULL, usage_fields, &usage);
    return usage;
}

Facts facts_new(void)
{
    Facts facts = {.usage = usage_new()};
    get_fields(NULL, NULL, facts_fields, &facts);
    return facts;
}

static Settings get_settings(Pool *pool, json_object *root, const char *key)
{
    Settings settings = {0};
    json_object *object = member_of(root, key, json_type_object);
    if (!object)
        return settings;
    struct json_object_iterator at = json_object_iter_begin(object);
    struct json_object_iterator end = json_object_iter_end(object);
    for (; !json_object_iter_equal(&at, &end); json_object_iter_next(&at)) {
        const char *name = json_object_iter_peek_name(&at), *value = text_in(pool, object, name);
        if (value)
            PUSH(pool, settings, (Setting){.name = cleaned(pool, name), .value = value});
    }
    return settings;
}

/* Returns an item of the array `key`, or NULL if there is no such array or item. */
static json_object *item_of(json_object *object, const char *key, size_t index)
{
    json_object *array = member_of(object, key, json_type_array);
    return array ? json_object_array_get_idx(array, index) : NULL;
}

static ThreadFacts get_thread(Pool *pool, json_object *object)
{
    ThreadFacts thread = {0};
    get_fields(pool, object, thread_fields, &thread);
    json_object *item;
    for (size_t i = 0; (item = item_of(object, "sleeps", i)); i++) {
        SleepFacts sleep = {0};
        get_fields(pool, item, sleep_fields, &sleep);
        if (sleep.call && known(sleep.seconds))
            PUSH(pool, thread.sleeps, sleep);
    }
    return thread;
}

static Facts get_facts(Pool *pool, json_object *root)
{
    Facts facts = {.machine = get_settings(pool, root, "machine"),
                   .environment = get_settings(pool, root, "environment")};
    get_fields(pool, root, facts_fields, &facts);
    get_fields(pool, member_of(root, "usage", json_type_object), usage_fields, &facts.usage);
    json_object *item;
    for (size_t i = 0; (item = item_of(root, "threads", i)); i++)
        PUSH(pool, facts.threads, get_thread(pool, item));
    for (size_t i = 0; (item = item_of(root, "counters", i)); i++) {
        CounterFacts counter = {0};
        get_fields(pool, item, counter_fields, &counter);
        if (counter.event)
            PUSH(pool, facts.counters, counter);
    }
    return facts;
}

bool facts_from_json(Pool *pool, const char *json, const char *name, ParsedFacts *parsed,
                     Error *error)
{
    json_object *root = json_tokener_parse(json);
    double version = number_in(root, "version");
    *parsed = (ParsedFacts){.facts = get_facts(pool, root), .is_newer = version > RECORD_VERSION};
    json_object_put(root);
    if (parsed->is_newer)
        return fail(error,
                    "%s has version %.0f of the format, and this hpcbrief reads up to version %d. "
                    "Upgrade hpcbrief.",
                    name, version, RECORD_VERSION);
    return (known(version) && known(parsed->facts.wall_seconds)) ||
           fail(error, "%s is cut short or damaged. Copy the folder again.", name);
}
