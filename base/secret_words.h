/* The names, programs and token shapes by which base/secrets.c knows a secret. */
#ifndef BASE_SECRET_WORDS_H
#define BASE_SECRET_WORDS_H

#include "base/span.h"

typedef enum {
    NAME_HARMLESS,
    NAME_LOGIN,      /* as `user`, which is also common in prose */
    NAME_AMBIGUOUS,  /* as `key` or `pass`, whose value may be a count, a switch or a file */
    NAME_SECRET,     /* as `password` */
    NAME_PASSPHRASE, /* a secret of several words */
} NameKind;

/* What the name of an option, variable or header says of its value: `--db-password`, `apiKey`. */
NameKind name_kind(Span name);

/* Whether a value cannot be a secret, though its name is ambiguous. */
bool is_plain_value(Span value);

/* A client that takes a password after a one-letter option. */
typedef struct {
    const char *programs; /* patterns for the base name */
    const char *letters;
    bool is_attached; /* only as in -pVALUE, since a word after -p means something else */
} PasswordOption;

/* NULL unless this is the base name of such a client. */
const PasswordOption *password_option_of(Span program);

/* Whether a word could be a password at all: it is no port, no other number and no file. */
bool may_be_password(Span word);

/* Whether a word is made as passwords are and arguments are not, as `s3cret!` or `Winter2024` is.
 */
bool looks_like_password(Span word);

/* Whether a run of letters, digits and "_-." has the shape of an access token. */
bool looks_like_token(Span word);

#endif
