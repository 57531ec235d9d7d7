#include "cli/database.h"
#include "cli/say.h"

static Status read_operands(Request *request, Strings *selectors, Tags *tags)
{
    EACH (operand, request->operands) {
        Error error = {0};
        Tag tag;
        if (is_selector(*operand))
            PUSH(request->pool, *selectors, *operand);
        else if (tag_parse(request->pool, *operand, &tag, &error))
            PUSH(request->pool, *tags, tag);
        else
            return say_misuse(request, "%s", error.message);
    }
    EACH (key, request->untags)
        PUSH(request->pool, *tags, (Tag){*key, NULL});
    if (!selectors->count)
        return say_misuse(request, "name the runs to tag, as in @latest.");
    if (!tags->count && !request->ingest.label)
        return say_misuse(request, "give KEY=VALUE, --untag KEY or --label NAME.");
    return STATUS_DONE;
}

static Status apply(Request *request, Store *store, Strings selectors, Tags tags)
{
    Serials serials = {0};
    Status status = STATUS_DONE;
    for (size_t i = 0; i < selectors.count && !status; i++)
        status = database_select(request, store, selectors.items[i], &serials);
    if (status)
        return status;
    EACH (serial, serials) {
        EACH (tag, tags)
            runs_tag(store, *serial, *tag);
        if (request->ingest.label)
            runs_relabel(store, *serial, request->ingest.label);
    }
    status = database_commit(store);
    if (!status)
        say(request, "Changed %zu run%s.", serials.count, serials.count == 1 ? "" : "s");
    return status;
}

static Status run(Request *request)
{
    Strings selectors = {0};
    Tags tags = request->ingest.tags;
    Store *store = NULL;
    Status status = read_operands(request, &selectors, &tags);
    if (!status)
        status = database_open(request, STORE_WRITE, &store);
    if (!status)
        status = apply(request, store, selectors, tags);
    store_close(store);
    return status;
}

const Command tag_command = {
    .name = "tag",
    .operands = "--db FILE @RUNS... [KEY=VALUE...]",
    .summary = "tag or rename stored runs",
    .about = "Adds or removes tags on the selected runs, or changes their label.",
    .options = "db tag untag label quiet",
    .examples = "  hpcbrief tag --db runs.db @latest compiler=gcc baseline=yes\n"
                "  hpcbrief tag --db runs.db @baseline=yes --untag baseline\n",
    .run = run,
};
