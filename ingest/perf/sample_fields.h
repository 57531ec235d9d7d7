/*
 * Finds the frame among the optional fields of `perf script`. perf prints them in this order:
 *
 *     [tracepoint text] [addr [SYMBOL (OBJECT)]] [data_src] [weight] [ins_lat] [cgroup]
 *     ADDRESS SYMBOL (OBJECT) [iregs] [uregs] [brstack] [insn] [phys_addr] [page sizes] [ipc]
 *
 * Where a sample has a call chain, the fields after the frame get a line of their own below it.
 */
#ifndef INGEST_PERF_SAMPLE_FIELDS_H
#define INGEST_PERF_SAMPLE_FIELDS_H

#include "base/span.h"

/* perf pads an address, and most numbers beside it, to this many columns. */
enum { ADDRESS_WIDTH = 16 };

/* Returns the frame within the text that follows a sample's event, or an empty span. */
Span frame_among_fields(Span fields);

/* Whether the line holds the fields that follow a call chain. */
bool is_trailing_fields(Span line);

/* Returns the text up to the first trailing field that can be recognised by how it begins. */
Span without_trailing_fields(Span text);

/* Whether the line is "|NUMBER  CODE", which `-F +srccode` adds below a sample. */
bool is_source_code(Span line);

#endif
