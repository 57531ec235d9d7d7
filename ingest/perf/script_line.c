#include "ingest/perf/script_line.h"

#include "ingest/perf/sample_fields.h"
#include "ingest/perf/words.h"
#include "store/classify/code_kind.h"

#define INLINED " (inlined)"

/* perf pads a period to this width, including the blank before it. It never pads an id so. */
enum { PERIOD_WIDTH = 11 };

static bool is_time(Span word)
{
    const char *point = span_ends(word, ":") ? memchr(word.at, '.', word.length) : NULL;
    return point && is_digits(span_between(word.at, point)) &&
           is_digits(span_between(point + 1, span_end(word) - 1));
}

static bool is_event(Span word)
{
    return word.length > 1 && span_ends(word, ":") && !is_time(word);
}

static bool is_cpu(Span word)
{
    return span_starts(word, "[") && span_ends(word, "]") && word.length > 2 &&
           (is_digits(span_before(span_after(word, 1), 1)) || span_is(word, "[-01]"));
}

/* Tells whether a word consists of the mode letters that `-F +misc` prints. */
static bool is_mode(Span word)
{
    return word.length && word.length <= 2 && strchr("KUHGg", word.at[0]);
}

static double id_of(Span word)
{
    return is_digits(word) || span_is(word, "-1") ? parse_number(word) : MISSING;
}

static bool read_ids(Span word, SampleLine *sample)
{
    const char *slash = memchr(word.at, '/', word.length);
    double tid = id_of(slash ? span_between(slash + 1, span_end(word)) : word);
    double pid = slash ? id_of(span_between(word.at, slash)) : MISSING;
    if (!known(tid) || (slash && !known(pid)))
        return false;
    sample->pid = pid;
    sample->tid = tid;
    return true;
}

/* `-F +tod` puts the date and the time of day in front of the time stamp. */
static Span without_time_of_day(Span task)
{
    Span left = task, clock = take_last_word(&left);
    if (clock.length < strlen("12:00:00") || clock.at[2] != ':' || clock.at[5] != ':')
        return task;
    Span date = take_last_word(&left);
    return date.length == strlen("2000-01-31") && date.at[4] == '-' ? left : task;
}

/* A command's name may contain blanks and digits, so the fields are read from the right. */
static void read_task(Span task, SampleLine *sample)
{
    Span left = task, word = take_last_word(&left);
    if (is_mode(word) && span_trim(left).length)
        word = take_last_word(&left);
    if (is_cpu(word)) {
        sample->cpu = parse_amount(span_before(span_after(word, 1), 1));
        task = left;
        word = take_last_word(&left);
    }
    sample->command = span_trim(read_ids(word, sample) ? left : task);
}

/* Hotspot ends the line with "<tab>PERIOD EVENT", where perf might have "ADDRESS SYMBOL". */
static bool is_bare_event(Span after_time, Span word, Span after_word)
{
    return word.length && !span_trim(after_word).length && !is_event(word) &&
           (span_starts(after_time, "\t") || span_starts(word, "cycles") ||
            span_starts(word, "cpu-clock") || span_starts(word, "task-clock"));
}

/*
 * If the line names no event, only what follows a number shows whether it is a period or an
 * address.
 */
static void read_after_time(Span rest, SampleLine *sample)
{
    Span after_first = rest, first = take_word(&after_first);
    Span after_second = after_first, second = take_word(&after_second);
    if (is_digits(first) && is_bare_event(rest, second, after_second)) {
        sample->period = parse_count(first);
        sample->event = second;
        return;
    }
    if (is_digits(first) && (!second.length || is_event(second) || is_hexadecimal(second))) {
        sample->period = parse_count(first);
        rest = after_first;
        first = second;
        after_first = after_second;
    }
    if (is_event(first)) {
        sample->event = span_before(first, 1);
        rest = after_first;
    }
    sample->rest = span_trim(rest);
    sample->frame = frame_among_fields(sample->rest);
}

static bool read_without_time(Span task, Span event, Span rest, SampleLine *sample)
{
    Span left = task, last = take_last_word(&left), further = left;
    Span before = take_last_word(&further);
    SampleLine ignored;
    if (is_digits(last) && (is_cpu(before) || read_ids(before, &ignored)) &&
        (!is_digits(before) || span_end(last) - span_end(before) >= PERIOD_WIDTH)) {
        sample->period = parse_count(last);
        task = left;
    }
    read_task(task, sample);
    sample->event = span_before(event, 1);
    sample->rest = span_trim(rest);
    sample->frame = frame_among_fields(sample->rest);
    bool is_tracepoint = memchr(event.at, ':', sample->event.length);
    return known(sample->tid) && sample->command.length &&
           (!sample->rest.length || is_tracepoint || is_hexadecimal(take_word(&rest)));
}

bool parse_sample_line(Span line, SampleLine *sample)
{
    const Span empty = {line.at, 0};
    const SampleLine blank = {.command = empty,
                              .event = empty,
                              .pid = MISSING,
                              .tid = MISSING,
                              .time = MISSING,
                              .period = MISSING,
                              .cpu = MISSING,
                              .rest = empty,
                              .frame = empty};
    *sample = blank;
    for (Span rest = line, word; (word = take_word(&rest)).length;)
        if (is_time(word)) {
            sample->time = parse_number(span_before(word, 1));
            read_task(without_time_of_day(span_between(line.at, word.at)), sample);
            read_after_time(rest, sample);
            return known(sample->time);
        }
    for (Span rest = line, word; (word = take_word(&rest)).length; *sample = blank)
        if (is_event(word) && read_without_time(span_between(line.at, word.at), word, rest, sample))
            return true;
    return false;
}

/*
 * Removes the last balanced group of parentheses, which names the object, if a blank precedes it.
 */
static bool take_object(Span *text, Span *object)
{
    size_t depth = 0;
    for (size_t i = span_ends(*text, ")") ? text->length : 0; i-- > 0;) {
        depth += text->at[i] == ')';
        if (text->at[i] != '(' || --depth > 0)
            continue;
        if (i > 0 && !is_gap(text->at[i - 1]))
            return false;
        *object = span_between(text->at + i + 1, span_end(*text) - 1);
        *text = span_trim((Span){text->at, i});
        return true;
    }
    return false;
}

static Span without_offset(Span symbol)
{
    const char *plus = symbol.length ? memrchr(symbol.at, '+', symbol.length) : NULL;
    Span offset = plus ? span_between(plus, span_end(symbol)) : (Span){0};
    bool has_offset = span_starts(offset, "+0x") && is_hexadecimal(span_after(offset, 3));
    return has_offset ? span_between(symbol.at, plus) : symbol;
}

void set_perf_object(Frame *frame, Span object)
{
    if (span_ends(object, " (deleted)"))
        object = span_before(object, strlen(" (deleted)"));
    frame->object = span_is(object, "[unknown]") ? (Span){0} : object;
    frame->is_kernel |= is_kernel_module(object);
}

/* Returns the offset plus 1, or 0 if there are no digits or too many. */
static uint32_t offset_of(Span digits)
{
    enum { MOST_DIGITS = 7 };
    uint32_t value = 0;
    if (!digits.length || digits.length > MOST_DIGITS)
        return 0;
    for (const char *at = digits.at; at < span_end(digits); at++)
        value = value * 16 + (uint32_t)(*at <= '9' ? *at - '0' : (*at | ' ') - 'a' + 10);
    return value + 1;
}

/* With `-F +brstackinsn`, perf lists instructions as <tab>ADDRESS<tab>BYTES. */
static bool is_instruction(Span line, Span address)
{
    return address.at == line.at + 1 && line.at[0] == '\t' && span_end(address) < span_end(line) &&
           *span_end(address) == '\t';
}

/* The last page of addresses holds no code. perf uses it for markers, such as a stack's end. */
static bool is_kernel_address(Span address)
{
    return address.length == ADDRESS_WIDTH && span_starts(address, "ffff") &&
           !span_starts(address, "fffffffffffff");
}

bool parse_frame_line(Span line, FrameLine *frame)
{
    Span rest = line, address = take_word(&rest), symbol = span_trim(rest), object = {0};
    if (!is_hexadecimal(address) || is_instruction(line, address))
        return false;
    *frame = (FrameLine){.address = address, .has_object = take_object(&symbol, &object)};
    Span name = without_offset(symbol);
    Span file = without_offset(object); /* `-F +dsoff` adds the offset into the file */
    frame->frame.symbol = span_is(name, "[unknown]") ? (Span){0} : name;
    if (name.length < symbol.length)
        frame->offset = offset_of(span_after(symbol, name.length + strlen("+0x")));
    else if (!frame->frame.symbol.length && file.length < object.length)
        frame->offset = offset_of(span_after(object, file.length + strlen("+0x")));
    else if (!frame->frame.symbol.length)
        frame->offset = offset_of(address);
    frame->frame.is_kernel = is_kernel_address(address);
    frame->frame.is_inlined = span_is(object, "inlined");
    if (!frame->frame.is_inlined)
        set_perf_object(&frame->frame, file);
    return true;
}

bool parse_source_line(Span line, SourceLineText *source)
{
    if (!span_starts(line, "  "))
        return false;
    line = without_trailing_fields(span_trim(line));
    *source = (SourceLineText){.is_inlined = span_ends(line, INLINED)};
    if (source->is_inlined)
        line = span_before(line, strlen(INLINED));
    const char *remark = span_find(line, " (discriminator");
    line = remark ? span_between(line.at, remark) : line;
    const char *colon = memrchr(line.at, ':', line.length);
    if (!colon) /* Without a source line, perf prints OBJECT[ADDRESS] or SYMBOL+OFFSET. */
        return span_ends(line, "]") || span_find(line, "+");
    source->file = span_between(line.at, colon);
    Span number = span_between(colon + 1, span_end(line));
    return span_is(number, "?") || parse_integer(number, &source->number);
}

bool is_idle_task(Span command)
{
    return span_is(command, "swapper") ||
           (span_starts(command, "swapper/") && is_digits(span_after(command, strlen("swapper/"))));
}
