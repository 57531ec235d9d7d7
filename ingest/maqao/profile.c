#include "ingest/maqao/profile.h"

static const Times no_times = {MISSING, MISSING, MISSING, MISSING, MISSING, MISSING, MISSING};

Profile profile_new(Reading *reading)
{
    Pool *pool = reading->pool;
    return (Profile){reading,
                     pool,
                     .strings = {pool},
                     .compilers = {pool},
                     .loop_ids = {{pool}, {pool}},
                     .scope_keys = {pool},
                     .wall_seconds = MISSING,
                     .functions = {{pool}},
                     .loops = {{pool}},
                     .object_keys = {pool},
                     .setting_keys = {pool},
                     .key = text_new(pool)};
}

const char *profile_keep(Profile *profile, const char *text)
{
    return text ? intern_string(&profile->strings, span_of(text)) : NULL;
}

static Span key_of(Profile *profile, const char *first, const char *second, const char *third)
{
    const char *const parts[] = {first, second, third};
    text_clear(&profile->key);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        text_add(&profile->key, parts[i] ? "\n+" : "\n");
        text_add(&profile->key, parts[i] ? parts[i] : "");
    }
    return text_span(&profile->key);
}

Scope *profile_scope(Profile *profile, const char *node, const char *process, const char *thread)
{
    size_t number = intern(&profile->scope_keys, key_of(profile, node, process, thread));
    if (number == profile->scopes.count) {
        Scope *scope = NEW(profile->pool, Scope);
        *scope = (Scope){profile_keep(profile, node),
                         profile_keep(profile, process),
                         profile_keep(profile, thread),
                         MISSING,
                         MISSING,
                         MISSING,
                         MISSING};
        PUSH(profile->pool, profile->scopes, scope);
    }
    return profile->scopes.items[number];
}

Scope *profile_find_scope(Profile *profile, const char *node, const char *process,
                          const char *thread)
{
    size_t number = intern_find(&profile->scope_keys, key_of(profile, node, process, thread));
    return number < profile->scopes.count ? profile->scopes.items[number] : NULL;
}

SourceObject *profile_object(Profile *profile, const char *module, const char *file)
{
    size_t number = intern(&profile->object_keys, key_of(profile, module, file, NULL));
    if (number == profile->objects.count)
        PUSH(
            profile->pool, profile->objects,
            (SourceObject){profile_keep(profile, module), profile_keep(profile, file), 0, MISSING});
    return &profile->objects.items[number];
}

size_t profile_find_object(Profile *profile, const char *module, const char *file)
{
    return intern_find(&profile->object_keys, key_of(profile, module, file, NULL));
}

static Span code_key(Profile *profile, const char *module, double number, const char *name)
{
    key_of(profile, module, name, NULL);
    if (known(number))
        text_add_span(&profile->key, KEY(number));
    return text_span(&profile->key);
}

size_t profile_code(Profile *profile, Codes *codes, const char *module, double number,
                    const char *name)
{
    size_t index = intern(&codes->keys, code_key(profile, module, number, name));
    if (index == codes->all.count) {
        Code *code = NEW(profile->pool, Code);
        *code = (Code){number,
                       profile_keep(profile, module),
                       .times = no_times,
                       .gathered = no_times,
                       .total_percent = MISSING,
                       .samples = MISSING,
                       .function_number = MISSING,
                       .parent_number = MISSING,
                       .paths = MISSING,
                       .iterations = MISSING};
        PUSH(profile->pool, codes->all, code);
    }
    return index;
}

size_t profile_find_code(Profile *profile, const Codes *codes, const char *module, double number,
                         const char *name)
{
    return intern_find(&codes->keys, code_key(profile, module, number, name));
}

static bool says_nothing(Span text)
{
    return !text.length || span_is(text, "N/A") || span_is(text, "NA") || span_is(text, "nil") ||
           span_is(text, "Not Available");
}

size_t profile_compiler(Profile *profile, const char *command)
{
    Span trimmed = span_trim(span_of(command ? command : ""));
    return says_nothing(trimmed) ? 0 : intern(&profile->compilers, trimmed) + 1;
}

void profile_set(Profile *profile, const char *key, const char *value)
{
    Span trimmed = span_trim(span_of(value ? value : ""));
    if (key && !says_nothing(trimmed) && intern_is_new(&profile->setting_keys, span_of(key)))
        PUSH(profile->pool, profile->settings, span_copy(profile->pool, trimmed));
}

const char *profile_setting(const Profile *profile, const char *key)
{
    size_t number = intern_find(&profile->setting_keys, span_of(key));
    return number < profile->settings.count ? profile->settings.items[number] : NULL;
}

double profile_number(const Profile *profile, const char *key)
{
    const char *text = profile_setting(profile, key);
    return text ? parse_number(span_of(text)) : MISSING;
}
