/* Sentences that suggest a command for measuring more, which templates/words/commands.xml has. */
#ifndef RENDER_BLOCKS_SUGGESTION_H
#define RENDER_BLOCKS_SUGGESTION_H

#include "render/page.h"

enum { SUGGESTION_BLANKS = 2 };

/* The sentence with its first SUGGESTION_BLANKS blanks filled: the run's own command and ranks. */
Phrase suggestion_phrase(Page *page, const char *key);

#endif
