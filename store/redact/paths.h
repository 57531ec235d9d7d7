/*
 * Finds paths in text that has other words too, such as a function's name or a compiler's flags.
 * A path may be Unix's or Windows's, and may hold blanks and brackets. Where it is not clear how
 * far one reaches, it is taken to be the longer, so that too much is hidden rather than too little.
 */
#ifndef STORE_REDACT_PATHS_H
#define STORE_REDACT_PATHS_H

#include "base/span.h"
#include "store/redact/rules.h"

/* What follows the last slash or backslash; all of the path if it has none. */
Span file_part(Span path);

/*
 * The path that starts at `at`, a place in `text`, or else the word there, which may be empty. Of
 * the treatments, REDACT_CODE expects the fewest paths and REDACT_FLAGS the most.
 */
Span path_or_word_at(const char *text, const char *at, Treatment treatment);

/* Whether such a word is a path, and not the like of "I/O", "cpu/cycles/" or "java/util/Map.get".
 */
bool is_path(Span word, Treatment treatment);

bool is_compiler_path(Span word);

/* A path that a compiler has made part of an identifier, as in file__home_ada_a_js; or an empty
 * span. */
Span flattened_path_in(Span word);

/* Whether a command's first word may be only the start of its path, as in "/home/ada king/halo". */
bool program_path_may_go_on(const char *command);

#endif
