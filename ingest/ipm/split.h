/*
 * Splits an IPM log into its top-level elements (the pieces), and escapes the text that IPM wrote
 * raw. Anything inside a piece that it does not understand is passed on for libxml2 to check.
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
    PIECE_CUT,     /* such an element that was never closed */
    PIECE_ENDLESS, /* such an element that exceeds PIECE_LIMIT */
} PieceKind;

typedef struct {
    Stream *stream;
    Text xml;    /* the text of the last piece, with its line breaks */
    size_t line; /* the line on which that piece began */

    Span rest;             /* the unread part of the current line */
    const char *element;   /* the name of the open piece's element */
    const char *free_text; /* the open element that holds raw text */
    Text scratch;
    bool is_in_label; /* inside a region's label that began on an earlier line */
} Splitter;

Splitter splitter_new(Pool *pool, Stream *stream);
PieceKind splitter_next(Splitter *splitter);

#endif
