/*
 * A phrase is a sentence before it has been put into words: the key of a sentence in
 * templates/words/, and the values for its placeholders, which are called blanks. render/words.h
 * turns a phrase into text.
 */
#ifndef ANALYSIS_PHRASE_H
#define ANALYSIS_PHRASE_H

#include "analysis/column.h"

enum { PHRASE_BLANKS = 27 };

typedef struct {
    const char *name;
    Unit unit;
    Value value;
} Argument;

/* Write one as (Phrase){"key", {{"rank", UNIT_RANK, NUMBER(5)}}}. It owns nothing. */
typedef struct {
    const char *key; /* NULL says nothing */
    Argument blanks[PHRASE_BLANKS];
} Phrase;

#endif
