#include "analysis/time/thread_categories.h"

#include "analysis/time/places.h"

static void add_thread(Table *table, const Places *places, const Place *thread)
{
    const Place *process = thread->parent;
    const Place *node = process->parent->level == PLACE_NODE ? process->parent : NULL;
    for (size_t i = 0; i < places->categories.count; i++)
        table_add(table, VALUES(TEXT(node ? node->name : NULL),
                                NUMBER(process->is_rank ? process->number : MISSING),
                                NUMBER(process->is_rank ? MISSING : process->number),
                                NUMBER(thread->number), TEXT(thread->name),
                                TEXT(places->categories.items[i]), NUMBER(thread->percents[i]),
                                NUMBER(thread->percents[i] / 100 * thread->seconds)));
}

static void fill_threads(Table *table)
{
    const Places *places = places_sampled(table->run, table->source);
    if (!places)
        return;
    EACH (thread, places->threads)
        add_thread(table, places, *thread);
}

static const Column columns[] = {
    {.key = "host", .heading = "Node", .unit = UNIT_TEXT},
    {.key = "rank", .heading = "Rank", .unit = UNIT_RANK},
    {.key = "pid", .heading = "Process", .unit = UNIT_ID, .help = "Only where there is no rank."},
    {.key = "tid", .heading = "Thread", .unit = UNIT_ID},
    {.key = "name", .heading = "Name", .unit = UNIT_TEXT},
    {.key = "category", .heading = "Category", .unit = UNIT_TEXT},
    {.key = "percent",
     .heading = "Coverage",
     .unit = UNIT_PERCENT,
     .help = "The share of this thread's profile."},
    {.key = "seconds", .heading = "Time", .unit = UNIT_SECONDS},
    {NULL},
};

const TableSpec thread_categories_table = {
    .name = "thread_categories",
    .help = "each thread's time in the program, MPI, OpenMP and other libraries",
    .columns = columns,
    .needs = HAS_CATEGORIES,
    .fill = fill_threads,
    .is_large = true,
};
