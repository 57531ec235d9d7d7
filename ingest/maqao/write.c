/* Fills in the missing figures of a profile's functions and loops, and stores the profile. */
#include "ingest/maqao/models.h"
#include "ingest/maqao/objects.h"
#include "ingest/maqao/scopes.h"
#include "ingest/maqao/settings.h"
#include "store/classify/code_kind.h"
#include "store/write/samples/symbol.h"

enum { DEEPEST_NEST = 64 };

/* How MAQAO, and tables made from other tools' output, name a function that has no symbol. */
#define NO_SYMBOL "unknown|unknown[ _]function|unknown_kernel_region|\\[unknown]|0x*"

/* Besides its usual names, a MAQAO table may call the kernel's module SYSTEM CALL. */
static bool is_in_kernel(const Code *function)
{
    const char *module = function->module;
    return module && (matches_any(module, "system*call*") || is_kernel_module(span_of(module)));
}

/* Old versions round small times to 0. The time is then derived from the percentage. */
static double seconds_of(double given, double percent, double whole)
{
    return given > 0 ? given : known_or(percent / 100 * whole, given);
}

/* A thread that only the table of functions names gets the sum of its functions' times. */
static void time_threads(Profile *profile)
{
    EACH (time, profile->thread_times)
        if (!known(time->thread->seconds))
            time->thread->weight = add_known(time->thread->weight, time->seconds);
    EACH (time, profile->thread_times) {
        time->thread->seconds = known_or(time->thread->seconds, time->thread->weight);
        time->seconds = seconds_of(time->seconds, time->percent, time->thread->seconds);
        time->percent = known_or(time->percent, 100 * ratio(time->seconds, time->thread->seconds));
    }
}

static void gather_threads(Codes *codes, ThreadSeconds threads)
{
    EACH (item, codes->all) {
        Times *times = &(*item)->times, all = (*item)->gathered;
        if (!codes->has_table && !known(times->percent))
            times->percent =
                known_or(100 * ratio(all.seconds, threads.sum), ratio(all.percent, threads.count));
        if (!known(times->threads) && !known(times->max))
            *times = (Times){times->percent,
                             times->seconds,
                             all.threads,
                             all.min,
                             ratio(all.seconds, all.threads),
                             all.max,
                             times->deviation};
    }
}

/*
 * Returns the time of which a table's seconds are shares. That is the longest thread's time, unless
 * the seconds add up to more.
 */
static double whole_of(const Codes *functions, double profiled)
{
    double seconds = MISSING;
    EACH (function, functions->all)
        seconds = add_known(seconds, known_or((*function)->times.seconds, (*function)->times.max));
    return fmax(seconds, profiled);
}

/* Derives missing seconds from percentages, and missing percentages from seconds. */
static void complete(Codes *codes, double whole, double profiled)
{
    bool has_only_max = true;
    EACH (item, codes->all)
        has_only_max &= !known((*item)->times.percent) && !known((*item)->times.seconds);
    EACH (item, codes->all) {
        Times *times = &(*item)->times;
        if (!known(times->percent) && codes->has_table && !known((*item)->gathered.threads))
            times->percent = 100 * ratio(has_only_max ? times->max : times->seconds, whole);
        times->seconds = seconds_of(times->seconds, times->percent, profiled);
    }
}

static void write_functions(Profile *profile)
{
    Writer *writer = profile->reading->writer;
    int64_t id = 0;
    EACH (item, profile->functions.all) {
        Code *f = *item;
        Times t = f->times;
        if (!known(t.percent) && !known(t.seconds) && known(f->gathered.threads))
            continue;
        f->id = ++id;
        const char *symbol = f->function ? f->function : "unknown_function";
        writer_put(writer,
                   "function(id, is_named, is_kernel, name, symbol, module, location, category, "
                   "self_percent,"
                   " total_percent, self_seconds, samples, threads, min_seconds, mean_seconds,"
                   " max_seconds, deviation_percent)",
                   VALUES(NUMBER(id), NUMBER(!matches_any(symbol, NO_SYMBOL)),
                          NUMBER(is_in_kernel(f)), TEXT(readable_name(profile->pool, symbol)),
                          TEXT(symbol), TEXT(f->module),
                          TEXT(main_location(profile->pool, f->source)), TEXT(f->category),
                          NUMBER(t.percent), NUMBER(f->total_percent), NUMBER(t.seconds),
                          NUMBER(f->samples), NUMBER(t.threads), NUMBER(t.min), NUMBER(t.mean),
                          NUMBER(t.max), NUMBER(t.deviation)));
        int64_t object = object_of(profile, f);
        if (object)
            write_object_function(writer, object, id);
    }
    EACH (time, profile->thread_times)
        if (profile->functions.all.items[time->function]->id && !time->thread->has_parts)
            writer_do(writer,
                      "INSERT OR IGNORE INTO function_time (source, thread, function, percent,"
                      " seconds) VALUES (?, ?, ?, ?, ?)",
                      VALUES(NUMBER(time->thread->id),
                             NUMBER(profile->functions.all.items[time->function]->id),
                             NUMBER(time->percent), NUMBER(time->seconds)));
}

/*
 * Not every table gives a function's id or module, so each function is also indexed without them.
 */
static Codes index_functions(Profile *profile)
{
    Codes index = {{profile->pool}};
    EACH (item, profile->functions.all) {
        const Code *f = *item;
        const size_t places[] = {profile_code(profile, &index, f->module, f->number, f->function),
                                 profile_code(profile, &index, f->module, MISSING, f->function),
                                 profile_code(profile, &index, NULL, MISSING, f->function)};
        for (size_t i = 0; i < COUNT_OF(places); i++)
            if (!index.all.items[places[i]]->id)
                index.all.items[places[i]]->id = f->id;
    }
    return index;
}

static int64_t function_of(Profile *profile, const Codes *index, const Code *loop)
{
    size_t place =
        profile_find_code(profile, index, loop->module, loop->function_number, loop->function);
    if (place == NOT_FOUND)
        place = profile_find_code(profile, index, loop->module, MISSING, loop->function);
    return place < index->all.count && loop->function ? index->all.items[place]->id : 0;
}

static Code *outer_of(Profile *profile, const Code *loop)
{
    size_t place =
        profile_find_code(profile, &profile->loops, loop->module, loop->parent_number, NULL);
    return place < profile->loops.all.count ? profile->loops.all.items[place] : NULL;
}

/* Returns the id of the enclosing loop, or 0. A chain of parents that forms a cycle is ignored. */
static int64_t parent_of(Profile *profile, const Code *loop)
{
    const Code *parent = outer_of(profile, loop), *outer = parent;
    for (int depth = 0; outer && depth < DEEPEST_NEST; depth++)
        outer = outer_of(profile, outer);
    return parent && !outer ? parent->id : 0;
}

/* Derives each loop's level, for a table that gives parents but no levels. */
static void derive_levels(Profile *profile)
{
    bool *has_inner = NEW_ARRAY(profile->pool, bool, profile->loops.all.count + 1);
    EACH (loop, profile->loops.all)
        has_inner[parent_of(profile, *loop)] = true;
    EACH (loop, profile->loops.all)
        if (!(*loop)->level)
            (*loop)->level = loop_level(known((*loop)->parent_number), has_inner[(*loop)->id]);
}

static void write_loops(Profile *profile)
{
    Writer *writer = profile->reading->writer;
    Codes functions = index_functions(profile);
    for (size_t i = 0; i < profile->loops.all.count; i++)
        profile->loops.all.items[i]->id = (int64_t)i + 1;
    if (profile->has_parents)
        derive_levels(profile);
    EACH (item, profile->loops.all) {
        const Code *l = *item;
        Times t = l->times;
        write_loop(writer,
                   &(LoopRow){.id = l->id,
                              .function = function_of(profile, &functions, l),
                              .parent = parent_of(profile, l),
                              .compiler = (int64_t)l->compiler,
                              .number = known_or(l->number, (double)l->id),
                              .module = l->module,
                              .function_name =
                                  l->function ? readable_name(profile->pool, l->function) : NULL,
                              .location = main_location(profile->pool, l->source),
                              .level = l->level,
                              .unrolling = l->unrolling,
                              .self_percent = t.percent,
                              .self_seconds = t.seconds,
                              .inclusive_percent = MISSING,
                              .threads = t.threads,
                              .min_seconds = t.min,
                              .mean_seconds = t.mean,
                              .max_seconds = t.max,
                              .deviation_percent = t.deviation,
                              .paths = l->paths,
                              .iterations = l->iterations});
        models_write(writer, l->id, l);
    }
}

static double sum_of_shares(const Codes *codes)
{
    double sum = 0;
    EACH (code, codes->all)
        sum += known_or((*code)->times.percent, 0);
    return sum;
}

/* Users' own tables often give inclusive times by mistake, or fractions instead of percentages. */
static bool check_shares(Profile *profile)
{
    enum { MOST_PERCENT = 110 }; /* the most that many rounded shares may add up to */
    Reading *reading = profile->reading;
    double functions = sum_of_shares(&profile->functions), loops = sum_of_shares(&profile->loops);
    if (functions > MOST_PERCENT)
        return fail(reading->error,
                    "%s: the functions add up to %.0f %%. Give each one's share without its "
                    "callees, and head the share with them \"Total (%%)\".",
                    profile->functions.file, functions);
    if (loops > MOST_PERCENT)
        return fail(reading->error,
                    "%s: the loops add up to %.0f %% of the run. Give each one's share without "
                    "the loops inside it.",
                    profile->loops.file, loops);
    if (functions > 0.5 && functions < 1.02 && !reading->bundle->part)
        return fail(reading->error,
                    "%s: the functions add up to only %.2g %%, as fractions do. Give their shares "
                    "in percent, or add a row for the rest of the run.",
                    profile->functions.file, functions);
    return true;
}

bool profile_write(Profile *profile)
{
    time_threads(profile);
    ThreadSeconds threads = scopes_write(profile);
    gather_threads(&profile->functions, threads);
    gather_threads(&profile->loops, threads);
    double whole = whole_of(&profile->functions, threads.longest);
    complete(&profile->functions, whole, threads.longest);
    complete(&profile->loops, whole, threads.longest);
    if (!profile->reading->bundle->part && !check_shares(profile))
        return false;
    objects_write(profile);
    write_functions(profile);
    write_loops(profile);
    settings_write(profile);
    return true;
}
