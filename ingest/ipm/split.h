/*
 * Cuts an IPM log into its top-level elements, and escapes the text that IPM wrote raw. Whatever
 * it does not understand inside a piece it passes on, for libxml2 to judge.
 */
#ifndef INGEST_IPM_SPLIT_H
#define INGEST_IPM_SPLIT_H

#include "base/stream.h"
#include "base/text.h"

/* A task with IPM's largest hash table has 12 MB. */
enum { PIECE_LIMIT = 1 << 27 };

typedef enum {
    PIECE_NONE,    /* the log has ended */
    PIECE_HEADER,  /* another log may begin here */
    PIECE_ELEMENT, /* a whole task, taskcopy or calltable */
    PIECE_CUT,     /* one of those that never closed */
    PIECE_ENDLESS, /* one that has passed PIECE_LIMIT */
} PieceKind;

typedef struct {
    Stream *stream;
    Text xml;    /* of the last piece, with its line breaks */
    size_t line; /* where that began */

    Span rest;             /* of the current line */
    const char *element;   /* the open piece */
    const char *free_text; /* the open element that holds raw text */
    Text scratch;
    bool is_in_label; /* of a region, which began on an earlier line */
} Splitter;

Splitter splitter_new(Pool *pool, Stream *stream);
PieceKind splitter_next(Splitter *splitter);

#endif
