/*
 * Holds perf's binary records on their way from `perf record` to `perf script`, and thins the
 * samples among them.
 *
 * Unwinding a stack is what recording costs most, so samples are dropped before it. Of each thread,
 * one sample in `stride` is kept, with its period multiplied to match. That is the same as sampling
 * at a lower rate, but the rate can change while the job runs. All other records pass unchanged.
 */
#ifndef RECORD_RELAY_H
#define RECORD_RELAY_H

#include <stdint.h>

#include "base/span.h"

typedef struct Relay Relay;

/* It lives in the pool. */
Relay *relay_new(Pool *pool);

/* Takes the next bytes of the stream, which may end anywhere. */
void relay_add(Relay *relay, Span added);

/* The bytes that are ready to be passed on, valid until the relay is next changed. */
Span relay_ready(const Relay *relay);
void relay_consume(Relay *relay, size_t count);

/* Whether it should be given nothing more until some bytes are consumed. */
bool relay_is_full(const Relay *relay);

/* The stride starts at 1. While a backlog lasts, the relay thins more than it was asked to. */
void relay_set_stride(Relay *relay, uint64_t stride);

typedef struct {
    uint64_t kept, widest_stride;
    double sampled_seconds; /* the CPU time that all samples so far stand for */
} RelayTotals;

RelayTotals relay_totals(const Relay *relay);

#endif
