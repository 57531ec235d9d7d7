/* Base64, as in RFC 4648. */
#ifndef BASE_BASE64_H
#define BASE_BASE64_H

#include "base/text.h"

void base64_encode(Text *out, Span bytes);

/* Decodes text that comes in pieces. Start one zeroed. */
typedef struct {
    unsigned bits, count;
} Base64;

/* Appends the bytes. White space and padding are passed over; anything else makes it false. */
bool base64_decode(Base64 *state, Span text, Text *out);

#endif
