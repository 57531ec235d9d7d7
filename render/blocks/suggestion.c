#include "render/blocks/suggestion.h"

#include "analysis/time/job.h"
#include "base/text.h"

enum { COMMAND_LIMIT = 80 };

Message suggestion_message(Page *page, const char *key)
{
    Run *run = page->run;
    const char *command = program_command(run);
    double ranks =
        known_or(metric_value(run, METRIC_RANKS_DECLARED), metric_value(run, METRIC_RANKS));
    return (Message){
        key,
        {{"command", UNIT_TEXT,
          TEXT(command && utf8_length(command) <= COMMAND_LIMIT ? command : "./program")},
         {"ranks", UNIT_ID, NUMBER(ranks > 1 ? ranks : MISSING)}}};
}
