/* Base64, as in RFC 4648. */
#ifndef BASE_BASE64_H
#define BASE_BASE64_H

#include "base/text.h"

void base64_encode(Text *out, Span bytes);

/* The state of a decoder whose input arrives in pieces. Initialise it to zero. */
typedef struct {
    unsigned bits, count;
} Base64;

/*
 * Appends the decoded bytes to `out`, skipping white space and padding. Returns false at any other
 * character that is not a Base64 digit.
 */
bool base64_decode(Base64 *state, Span text, Text *out);

#endif
