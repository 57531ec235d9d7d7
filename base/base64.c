#include "base/base64.h"

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

void base64_encode(Text *out, Span bytes)
{
    for (size_t at = 0; at < bytes.length; at += 3) {
        size_t count = bytes.length - at < 3 ? bytes.length - at : 3;
        unsigned bits = 0;
        for (size_t i = 0; i < 3; i++)
            bits = bits << 8 | (i < count ? (unsigned char)bytes.at[at + i] : 0);
        char group[] = "====";
        for (size_t i = 0; i <= count; i++)
            group[i] = digits[bits >> (18 - 6 * i) & 63];
        text_add_span(out, (Span){group, 4});
    }
}

bool base64_decode(Base64 *state, Span text, Text *out)
{
    for (size_t at = 0; at < text.length; at++) {
        const char *digit = memchr(digits, text.at[at], sizeof digits - 1);
        if (!digit && text.at[at] && strchr("= \t\r\n", text.at[at]))
            continue;
        if (!digit)
            return false;
        state->bits = (state->bits << 6 | (unsigned)(digit - digits)) & 0xFFFF;
        state->count += 6;
        if (state->count < 8)
            continue;
        state->count -= 8;
        unsigned char byte = (unsigned char)(state->bits >> state->count);
        text_add_span(out, (Span){(const char *)&byte, 1});
    }
    return true;
}
