/* The option names, programs and token formats by which base/secrets.c recognises a secret. */
#ifndef BASE_SECRET_WORDS_H
#define BASE_SECRET_WORDS_H

#include "base/span.h"

typedef enum {
    NAME_HARMLESS,
    NAME_LOGIN,       /* such as `user`, which is also a common word in prose */
    NAME_AMBIGUOUS,   /* such as `key` or `pass`, whose value may be a count, a switch or a file */
    NAME_SECRET,      /* such as `password` */
    NAME_SECRET_LIST, /* as `cookie`, whose value may have several parts */
    NAME_PASSPHRASE,  /* a secret of several words */
} NameKind;

/* Classifies the name of an option, variable or header, such as `--db-password` or `apiKey`. */
NameKind name_kind(Span name);

/* Whether the name's last word tells of a secret, as in `db.password` but not `password.txt`. */
bool ends_in_secret_word(Span name);

/* Whether the name is a single word, such as `token`, that often has nothing to do with logins. */
bool has_everyday_meaning(Span name);

/* Whether the word continues a sentence, as in "the password is wrong". */
bool is_word_of_prose(Span word);

/* Whether these are the words IDENTIFIED BY, after which SQL gives a password. */
bool starts_sql_password(Span first, Span second);

/* Whether the word says how to log in, as `Bearer` and `Basic` do before the secret itself. */
bool is_login_scheme(Span word, NameKind kind);

/*
 * Whether a value is clearly no secret, such as a small count, a switch or a path. This decides the
 * case when the name is ambiguous.
 */
bool is_plain_value(Span value);

/* A client that takes a password after a one-letter option. */
typedef struct {
    const char *programs; /* patterns for the base name */
    const char *letters;
    bool is_attached; /* only -pVALUE counts, since a separate word means something else */
} PasswordOption;

/* Returns the password option of the program with this base name, or NULL if none is known. */
const PasswordOption *password_option_of(Span program);

/* Whether this is the base name of a program, such as srun or mkdir, whose -p is no password. */
bool has_harmless_p_option(Span program);

/* Whether this option of such a program is followed by a name, as Slurm's -A is. */
bool takes_a_name(Span option);

/* Whether the word is the name of an account that many servers have, such as `admin`. */
bool is_usual_account(Span word);

/* Whether this is the base name of a program, such as kinit, to which passwords are piped. */
bool reads_password_from_pipe(Span program);

/* Whether a run of letters, digits and "_-." has the shape of an access token. */
bool looks_like_token(Span word);

/* Returns the random key in base64 that starts here, or an empty span. It may hold slashes. */
Span encoded_key_at(const char *at);

#endif
