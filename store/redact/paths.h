/*
 * Finds paths in text that has other words too, such as a function's name or a compiler's flags. A
 * path may be in Unix or Windows form, and may contain spaces and brackets. If it is unclear where
 * a path ends, the longer reading is chosen, so that too much is hidden rather than too little.
 */
#ifndef STORE_REDACT_PATHS_H
#define STORE_REDACT_PATHS_H

#include "base/span.h"
#include "store/redact/rules.h"

/* Returns the part after the last slash or backslash, or the whole path if it has none. */
Span file_part(Span path);

/*
 * Returns the path that starts at `at`, which points into `text`. If no path starts there, returns
 * the word there, which may be empty. The treatment decides how readily text counts as a path:
 * REDACT_CODE is the strictest, and REDACT_FLAGS the loosest.
 */
Span path_or_word_at(const char *text, const char *at, Treatment treatment);

/*
 * Whether a word from path_or_word_at() is a path, unlike "I/O", "cpu/cycles/" or
 * "java/util/Map.get".
 */
bool is_path(Span word, Treatment treatment);

bool is_compiler_path(Span word);

/*
 * Returns a path that a compiler has encoded in an identifier, as in file__home_ada_a_js, or an
 * empty span.
 */
Span flattened_path_in(Span word);

/*
 * Whether the program's path may contain a space, and so continue after the command's first word,
 * as in "/home/ada king/halo".
 */
bool program_path_may_go_on(const char *command);

#endif
