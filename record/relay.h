/*
 * Buffers perf's binary records on their way from `perf record` to `perf script`, and drops some of
 * the samples.
 *
 * Unwinding stacks is the main cost of recording, so samples are dropped before that step. For each
 * thread, one sample in every `stride` is kept, and its period is multiplied to match. The effect
 * is that of a lower sampling rate, but one that can change while the job runs. All other records
 * pass unchanged.
 */
#ifndef RECORD_RELAY_H
#define RECORD_RELAY_H

#include <stdint.h>

#include "base/span.h"

typedef struct Relay Relay;

/* Creates a relay, which the pool owns. */
Relay *relay_new(Pool *pool);

/* Adds the next bytes of the stream. They may end in the middle of a record. */
void relay_add(Relay *relay, Span added);

/* Returns the bytes that are ready to be passed on. They are valid until the relay next changes. */
Span relay_ready(const Relay *relay);
void relay_consume(Relay *relay, size_t count);

/* Tells whether the caller should stop adding bytes until some have been consumed. */
bool relay_is_full(const Relay *relay);

/*
 * Sets the stride, which starts at 1. While there is a backlog, the relay drops more samples than
 * the stride asks for.
 */
void relay_set_stride(Relay *relay, uint64_t stride);

typedef struct {
    uint64_t kept, widest_stride;
    double sampled_seconds; /* the CPU time of all samples so far, kept or dropped */
} RelayTotals;

RelayTotals relay_totals(const Relay *relay);

#endif
