/*
 * Rules that explain, file by file, why a job's I/O takes long. They are nested under io-time, so
 * they do not fire if I/O costs little, however it is done.
 *
 * A log counts small, random and misaligned requests, but does not time them. Their seconds come
 * from a model: each such request costs as much as moving one block, and a file's time is divided
 * between those blocks and its real bytes. So a million requests of 4 KiB are blamed for nearly all
 * of a file's time, and misaligned requests of 128 MiB for under 1 %.
 */
#include "analysis/findings/rules/files.h"

#include "analysis/io/io_log.h"
#include "analysis/run_store.h"

bool has_logged_io(Run *run)
{
    return io_log_of(run) && known(io_log_of(run)->mean_seconds);
}

/* Makes the log the basis of the rule and returns it, or records the need and returns NULL. */
static const IoLog *check_log(RuleContext *context)
{
    const IoLog *log = io_log_of(context->run);
    if (!has_logged_io(context->run))
        return check_needs(context, log ? "logged-io" : "files");
    double excess = source_measure(context->run, log->source, MEASURE_WALL_EXCESS_SECONDS);
    if (!known(log->length))
        return check_needs(context, "whole-log");
    if (log->length - known_or(excess, 0) / 2 < threshold(context, "findings.shortest_mpi_run"))
        return check_needs(context, "longer-run");
    check_against(context, log->source, log->length);
    if (log->is_partial)
        check_needs(context, "whole-log"); /* A rule may fire, but not pass. */
    else if (!log->has_ranks && log->rank_count > 1)
        check_needs(context, "each-file");
    return log;
}

/* Returns the log if I/O takes long enough to ask why. Otherwise the rule passes or has a need. */
static const IoLog *check_costly_log(RuleContext *context)
{
    const IoLog *log = check_log(context);
    return check_found(context, "io-time") ? log : NULL;
}

/*
 * Lowers the confidence if threads overlap in I/O, as they do on pipes. Such threads need not hold
 * up the ones that work.
 */
static Finding *with_doubt(const RuleContext *context, Finding *finding)
{
    if (finding && io_log_of(context->run)->has_overlap) {
        finding->confidence = CONFIDENCE_LOW;
        finding->is_cause =
            false; /* The verdict is then that of io-time, which states the doubt. */
    }
    return finding;
}

static double data_seconds(const FileUse *use)
{
    return add_known(use->read_seconds, use->write_seconds);
}

/*
 * Returns the seconds in which the file's POSIX requests moved data, including MPI-IO's wait for
 * them.
 */
static double posix_seconds(const IoFile *file)
{
    const FileUse *posix = file->uses[INTERFACE_POSIX], *mpiio = file->uses[INTERFACE_MPIIO];
    if (!mpiio)
        return data_seconds(posix);
    /* A log that ran out of room may hold only a few of the requests that MPI-IO made. */
    double logged = fmin(ratio(file_use_bytes(posix), file_use_bytes(mpiio)), 1);
    return fmax(data_seconds(posix), logged * data_seconds(mpiio));
}

/* Returns the share of a file's time that goes to these requests, if each costs one extra block. */
static double penalty_share(const FileUse *use, double requests, double block_bytes)
{
    return ratio(requests * block_bytes, requests * block_bytes + file_use_bytes(use));
}

/* What a rule has found in all files. */
typedef struct {
    IoCost cost;

    /* The bad requests, and all requests, in the files that the rule blames. */
    double requests, all_requests;
} Tally;

static void tally_add(Tally *tally, const IoFile *file, const FileUse *use, double requests,
                      double seconds)
{
    if (!(requests > 0 && seconds > 0))
        return;
    io_cost_add(&tally->cost, file, seconds);
    tally->requests += requests;
    tally->all_requests += file_use_requests(use);
}

/*
 * Fires with the cost's seconds, and blames its worst file. A large finding becomes the cause of
 * io-time.
 */
static Finding *fire_on_files(RuleContext *context, IoCost cost, Finding finding)
{
    if (!cost.worst)
        return NULL;
    finding.seconds = io_cost_seconds(cost);
    finding.at.path = cost.worst->name;
    finding_add(&finding, COUNT_ARG("more", cost.files > 1 ? (double)cost.files - 1 : MISSING));
    Finding *fired = check_fire(context, finding);
    if (fired)
        fired->is_cause = true;
    return with_doubt(context, fired);
}

static Finding *fire_on_tally(RuleContext *context, Tally tally, Finding finding)
{
    if (!(tally.requests > threshold(context, "requests")))
        return NULL;
    finding_add(&finding, COUNT_ARG("requests", tally.requests));
    finding_add(&finding, SHARE_ARG("part", fmin(tally.requests / tally.all_requests, 1)));
    return fire_on_files(context, tally.cost, finding);
}

Finding *logged_io_time(RuleContext *context)
{
    const IoLog *log = check_log(context);
    if (!log || !(log->slowest_seconds > threshold(context, "share") * log->length))
        return NULL;
    bool has_others = log->rank_count > 1 && known(log->slowest_rank);
    bool is_alone = has_others && log->slowest_seconds > threshold(context, "one_rank") *
                                                             log->mean_seconds * log->rank_count;
    const IoFile *first = log->files.items;
    bool is_mostly = fmax(first->mean_seconds, first->critical_seconds) > log->slowest_seconds / 2;
    Finding *fired = check_fire(
        context, (Finding){.variant = is_alone ? "logged-alone" : "logged",
                           .seconds = log->slowest_seconds - (is_alone ? log->mean_seconds : 0),
                           .at = {.rank = has_others ? &log->slowest_rank : NULL,
                                  .path = is_mostly ? first->name : NULL},
                           .evidence = {time_arg(context, "most", log->slowest_seconds),
                                        time_arg(context, "mean", log->mean_seconds),
                                        FLAG_ARG("several", log->rank_count > 1),
                                        BYTES_ARG("bytes", io_log_bytes(log)),
                                        FLAG_ARG("overlaps", log->has_overlap),
                                        FLAG_ARG("partial", log->is_partial)}});
    return with_doubt(context, fired);
}

typedef struct {
    double requests, bytes;
} Small;

/*
 * Counts the requests below the limit. A size range includes its upper end, so requests of exactly
 * the limit are taken out if the log shows them.
 */
static Small small_requests(const IoFile *file, double limit)
{
    const FileUse *posix = file->uses[INTERFACE_POSIX];
    Small small = {0};
    EACH (range, file->posix_sizes) {
        if (!(range->most_bytes <= limit))
            break;
        bool has_usual =
            posix->usual_bytes >= range->least_bytes && posix->usual_bytes <= range->most_bytes;
        double usual = has_usual ? fmin(known_or(posix->usual_requests, 0), range->requests) : 0;
        small.requests += range->requests - usual;
        small.bytes += (range->requests - usual) * range->most_bytes;
        if (has_usual && posix->usual_bytes < limit) {
            small.requests += usual;
            small.bytes += usual * posix->usual_bytes;
        }
    }
    small.bytes = fmin(small.bytes, file_use_bytes(posix));
    return small;
}

void logged_small_io(RuleContext *context)
{
    const IoLog *log = check_costly_log(context);
    if (!log)
        return;
    double limit = threshold(context, "bytes"), least_share = threshold(context, "small");
    Tally tally = {0};
    EACH (file, log->files) {
        const FileUse *posix = file->uses[INTERFACE_POSIX];
        Small small = posix ? small_requests(file, limit) : (Small){0};
        if (posix && small.requests > least_share * file_use_requests(posix))
            tally_add(&tally, file, posix, small.requests,
                      posix_seconds(file) *
                          penalty_share(posix, small.requests - small.bytes / limit, limit));
    }
    double usual =
        tally.cost.worst ? tally.cost.worst->uses[INTERFACE_POSIX]->usual_bytes : MISSING;
    Finding *fired = fire_on_tally(
        context, tally,
        (Finding){.variant = "logged",
                  .evidence = {BYTES_ARG("limit", limit),
                               BYTES_ARG("usual", usual > 0 && usual < limit ? usual : MISSING)}});
    if (fired && fired->confidence > CONFIDENCE_MEDIUM)
        fired->confidence = CONFIDENCE_MEDIUM;
}

/*
 * The first read and the first write after an open follow no other request, so they do not
 * count.
 */
static double random_requests(const FileUse *use)
{
    double firsts = fmin(use->opens, use->reads) + fmin(use->opens, use->writes);
    return file_use_requests(use) - use->sequential - firsts;
}

static void random_io(RuleContext *context)
{
    const IoLog *log = check_costly_log(context);
    if (!log)
        return;
    double block = threshold(context, "small-io.bytes"), least_share = threshold(context, "random");
    Tally tally = {0};
    EACH (file, log->files) {
        const FileUse *posix = file->uses[INTERFACE_POSIX];
        double requests = posix ? random_requests(posix) : 0;
        if (posix && requests > least_share * file_use_requests(posix))
            tally_add(&tally, file, posix, requests,
                      posix_seconds(file) * penalty_share(posix, requests, block));
    }
    fire_on_tally(context, tally, (Finding){0});
}

/*
 * Small requests are nearly always misaligned, and small-io has reported them already. They count
 * here only if several ranks write the file, and so contend for its locks.
 */
static double misaligned_requests(const IoFile *file, double small_bytes)
{
    const FileUse *posix = file->uses[INTERFACE_POSIX];
    bool is_contended = posix->ranks > 1 && posix->writes > posix->reads;
    return posix->misaligned - (is_contended ? 0 : small_requests(file, small_bytes).requests);
}

static void misaligned_io(RuleContext *context)
{
    const IoLog *log = check_costly_log(context);
    if (!log)
        return;
    double small = check_found(context, "small-io") ? threshold(context, "small-io.bytes") : 0;
    double least_share = threshold(context, "misaligned");
    Tally tally = {0};
    EACH (file, log->files) {
        const FileUse *posix = file->uses[INTERFACE_POSIX];
        double requests = posix ? misaligned_requests(file, small) : 0;
        if (posix && requests > least_share * file_use_requests(posix))
            tally_add(&tally, file, posix, requests,
                      posix_seconds(file) * penalty_share(posix, requests, posix->alignment_bytes));
    }
    const IoFile *worst = tally.cost.worst;
    double block = worst ? worst->uses[INTERFACE_POSIX]->alignment_bytes : MISSING;
    fire_on_tally(context, tally, (Finding){.evidence = {BYTES_ARG("block", block)}});
}

static void independent_io(RuleContext *context)
{
    const IoLog *log = check_costly_log(context);
    if (!log)
        return;
    double block = threshold(context, "small-io.bytes"), most = threshold(context, "collective");
    Tally tally = {0};
    EACH (file, log->files) {
        const FileUse *mpiio = file->uses[INTERFACE_MPIIO];
        if (mpiio && mpiio->ranks > 1 && mpiio->collective <= most * file_use_requests(mpiio))
            tally_add(&tally, file, mpiio, mpiio->independent,
                      data_seconds(mpiio) * penalty_share(mpiio, mpiio->independent, block));
    }
    fire_on_tally(context, tally, (Finding){0});
}

static void io_metadata(RuleContext *context)
{
    const IoLog *log = check_costly_log(context);
    if (!log)
        return;
    IoCost cost = {0};
    EACH (file, log->files)
        io_cost_add(&cost, file, file->own.metadata_seconds);
    if (!(io_cost_seconds(cost) > threshold(context, "share") * log->length))
        return;
    const FileUse *total = &log->total;
    fire_on_files(
        context, cost,
        (Finding){.evidence = {COUNT_ARG("opens", total->opens),
                               COUNT_ARG("stats", total->stats > 0 ? total->stats : MISSING),
                               COUNT_ARG("seeks", total->seeks > 0 ? total->seeks : MISSING)}});
}

static bool is_on_one_stripe(const RuleContext *context, const IoFile *file)
{
    const FileUse *posix = file->uses[INTERFACE_POSIX];
    double size = fmax(file->own.last_byte, posix ? posix->last_byte : MISSING) + 1;
    return file->stripes == 1 && file->own.ranks > 1 &&
           fmin(size, file_use_bytes(&file->own)) >= threshold(context, "single-stripe.bytes");
}

static void single_stripe(RuleContext *context)
{
    const IoLog *log = check_costly_log(context);
    if (!log)
        return;
    IoCost cost = {0};
    bool knows_stripes = false;
    EACH (file, log->files) {
        knows_stripes |= known(file->stripes);
        if (!is_on_one_stripe(context, file))
            continue;
        double stripes = fmin(file->own.ranks, threshold(context, "stripes"));
        io_cost_add(&cost, file, data_seconds(&file->own) * (1 - 1 / stripes));
    }
    if (!knows_stripes && !context->needs)
        check_needs(context, "stripes");
    if (!cost.worst)
        return;
    const FileUse *use = &cost.worst->own;
    fire_on_files(
        context, cost,
        (Finding){
            .evidence = {COUNT_ARG("ranks", use->ranks), BYTES_ARG("bytes", file_use_bytes(use)),
                         COUNT_ARG("stripes", fmin(use->ranks, threshold(context, "stripes")))}});
}

/*
 * Returns the time by which the slowest rank's POSIX calls outlast the mean rank's, as a share of
 * the file's elapsed time.
 */
static double excess_share(const IoFile *file)
{
    const FileUse *posix = file->uses[INTERFACE_POSIX];
    return ratio(posix->slowest_seconds - file_use_seconds(posix) / file->own.ranks,
                 file->own.slowest_seconds);
}

/*
 * Fires if one rank moves the bytes of a file that many ranks have opened. MPI-IO does that on
 * purpose for a file on one stripe, and then single-stripe gives the better advice.
 */
static void one_rank_io(RuleContext *context)
{
    const IoLog *log = check_costly_log(context);
    if (!log || same(check_found(context, "io-time")->variant, "logged-alone"))
        return;
    double least_share = threshold(context, "io-time.one_rank");
    IoCost cost = {0};
    EACH (file, log->files) {
        const FileUse *posix = file->uses[INTERFACE_POSIX];
        if (posix && file->own.ranks > 1 &&
            posix->slowest_bytes > least_share * file_use_bytes(posix) &&
            !(file->uses[INTERFACE_MPIIO] && is_on_one_stripe(context, file)))
            io_cost_add(&cost, file, file_use_seconds(&file->own) * excess_share(file));
    }
    if (!cost.worst)
        return;
    const FileUse *posix = cost.worst->uses[INTERFACE_POSIX];
    fire_on_files(
        context, cost,
        (Finding){.variant = cost.worst->uses[INTERFACE_MPIIO] ? "aggregated" : NULL,
                  .at = {.rank = &posix->slowest_rank},
                  .evidence = {COUNT_ARG("ranks", cost.worst->own.ranks),
                               SHARE_ARG("part", posix->slowest_bytes / file_use_bytes(posix)),
                               BYTES_ARG("bytes", file_use_bytes(posix))}});
}

/*
 * If the other ranks wait for the same rank, and mostly because of its I/O, that is one loss and
 * not two. The waiting is then nested under io-time, and the uneven I/O under the waiting.
 */
static void explain_waiting(const RuleContext *context, Finding *uneven)
{
    EACH (item, *context->fired) {
        Finding *imbalance = *item;
        if (same(imbalance->rule, "rank-imbalance") && !imbalance->parent && imbalance->at.rank &&
            *imbalance->at.rank == *uneven->at.rank && uneven->share > imbalance->share / 2 &&
            uneven->parent->share >= imbalance->share && !uneven->parent->parent) {
            imbalance->parent = uneven->parent;
            uneven->parent = imbalance;
        }
    }
}

static void uneven_io(RuleContext *context)
{
    const IoLog *log = check_costly_log(context);
    if (!log || same(check_found(context, "io-time")->variant, "logged-alone") ||
        !(log->mean_seconds < threshold(context, "balance") * log->slowest_seconds))
        return;
    const IoFile *worst = log->files.items;
    EACH (file, log->files)
        if (file->critical_seconds - file->mean_seconds >
            worst->critical_seconds - worst->mean_seconds)
            worst = file;
    Finding *fired =
        check_fire(context, (Finding){.seconds = log->slowest_seconds - log->mean_seconds,
                                      .at = {.rank = &log->slowest_rank, .path = worst->name},
                                      .evidence = {time_arg(context, "most", log->slowest_seconds),
                                                   time_arg(context, "mean", log->mean_seconds)}});
    if (fired)
        explain_waiting(context, with_doubt(context, fired));
}

static void repeated_reads(RuleContext *context)
{
    const IoLog *log = check_costly_log(context);
    if (!log)
        return;
    IoCost cost = {0};
    double least = threshold(context, "times");
    EACH (file, log->files) {
        double times = ratio(file->own.read_bytes, file->own.last_byte + 1);
        if (!file->is_total && file->own.last_byte > 0 && times > least)
            io_cost_add(&cost, file, file->own.read_seconds * (1 - 1 / times));
    }
    if (!cost.worst)
        return;
    const FileUse *use = &cost.worst->own;
    fire_on_files(
        context, cost,
        (Finding){.evidence = {BYTES_ARG("bytes", use->read_bytes),
                               BYTES_ARG("size", use->last_byte + 1),
                               COUNT_ARG("ranks", use->ranks > 1 ? use->ranks : MISSING)}});
}

#define UNDER_IO_TIME .parents = "io-time", .is_cause = true, .topic = "io-time"

const Rule file_rules[] = {
    {.name = "single-stripe",
     .check = single_stripe,
     .confidence = CONFIDENCE_MEDIUM,
     UNDER_IO_TIME},
    {.name = "one-rank-io", .check = one_rank_io, .confidence = CONFIDENCE_MEDIUM, UNDER_IO_TIME},
    {.name = "independent-io",
     .check = independent_io,
     .confidence = CONFIDENCE_MEDIUM,
     UNDER_IO_TIME},
    {.name = "random-io", .check = random_io, .confidence = CONFIDENCE_MEDIUM, UNDER_IO_TIME},
    {.name = "misaligned-io",
     .check = misaligned_io,
     .confidence = CONFIDENCE_MEDIUM,
     UNDER_IO_TIME},
    {.name = "repeated-reads",
     .check = repeated_reads,
     .confidence = CONFIDENCE_MEDIUM,
     UNDER_IO_TIME},
    {.name = "io-metadata", .check = io_metadata, .confidence = CONFIDENCE_HIGH, UNDER_IO_TIME},
    {.name = "uneven-io", .check = uneven_io, .confidence = CONFIDENCE_HIGH, UNDER_IO_TIME},
    {NULL},
};
