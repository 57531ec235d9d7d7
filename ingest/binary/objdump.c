#include "ingest/binary/objdump.h"

#ifdef HAVE_LIBDW

#include <elf.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/child.h"
#include "base/number.h"
#include "base/stream.h"
#include "base/text.h"
#include "base/word.h"
#include "ingest/binary/call_names.h"

#define SECTION_NAMES "\0.text\0.shstrtab"
#define SECTION_HEADING "Disassembly of section"

enum { TEXT_NAME = 1, NAMES_NAME = sizeof "\0.text" };

/*
 * A distribution's objdump may support only the host's architecture. A cross-objdump has a prefix
 * in its name.
 */
static const struct {
    uint16_t machine;
    const char *programs[2], *syntax;
} dialects[ARCHITECTURE_COUNT] = {
    [ARCHITECTURE_X86_64] = {EM_X86_64, {"objdump", "x86_64-linux-gnu-objdump"}, "-Mintel"},
    [ARCHITECTURE_AARCH64] = {EM_AARCH64, {"objdump", "aarch64-linux-gnu-objdump"}, NULL},
};

typedef struct {
    Listing *listing;
    CallNames names;
    Text text; /* the instruction that is being read */
} Disassembly;

/* Builds an ELF file without symbols, with a section for each excerpt at the excerpt's address. */
static Span object_file(const ElfFile *file, Excerpts excerpts)
{
    size_t count = excerpts.count + 2;
    Elf64_Ehdr header = {.e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS64,
                                     __BYTE_ORDER == __BIG_ENDIAN ? ELFDATA2MSB : ELFDATA2LSB,
                                     EV_CURRENT},
                         .e_type = ET_EXEC,
                         .e_machine = dialects[file->architecture].machine,
                         .e_version = EV_CURRENT,
                         .e_shoff = sizeof header,
                         .e_ehsize = sizeof header,
                         .e_shentsize = sizeof(Elf64_Shdr),
                         .e_shnum = (uint16_t)count,
                         .e_shstrndx = 1};
    Elf64_Shdr *sections = NEW_ARRAY(file->pool, Elf64_Shdr, count);
    sections[1] = (Elf64_Shdr){.sh_name = NAMES_NAME,
                               .sh_type = SHT_STRTAB,
                               .sh_offset = sizeof header + count * sizeof *sections,
                               .sh_size = sizeof SECTION_NAMES};
    for (size_t i = 2; i < count; i++)
        sections[i] = (Elf64_Shdr){.sh_name = TEXT_NAME,
                                   .sh_type = SHT_PROGBITS,
                                   .sh_flags = SHF_ALLOC | SHF_EXECINSTR,
                                   .sh_addr = excerpts.items[i - 2].routine->address,
                                   .sh_offset = sections[i - 1].sh_offset + sections[i - 1].sh_size,
                                   .sh_size = excerpts.items[i - 2].code.length};
    Text bytes = text_new(file->pool);
    text_add_span(&bytes, KEY(header));
    text_add_span(&bytes, (Span){(const char *)sections, count * sizeof *sections});
    text_add_span(&bytes, (Span){SECTION_NAMES, sizeof SECTION_NAMES});
    EACH (excerpt, excerpts)
        text_add_span(&bytes, excerpt->code);
    return text_span(&bytes);
}

/* Normalises an instruction's spaces, drops objdump's comment, and adds the name of a callee. */
static const char *tidy_instruction(Disassembly *disassembly, Span printed)
{
    Text *text = &disassembly->text;
    text_clear(text);
    Span last_word = printed;
    last_word = take_last_word(&last_word);
    bool is_call = false;
    for (Span word;
         (word = take_word(&printed)).length && !span_is(word, "#") && !span_is(word, "//");) {
        is_call |= span_starts(word, "call") || span_is(word, "bl");
        text_add(text, text->length ? " " : "");
        text_add_span(text, word);
    }
    uint64_t target = 0;
    if (is_call && span_starts(last_word, "0x") &&
        parse_hexadecimal(span_after(last_word, 2), &target) &&
        callee_at(&disassembly->names, target))
        text_printf(text, " <%s>", callee_at(&disassembly->names, target));
    return listing_keep(disassembly->listing, text_span(text));
}

/* Reads a line of the form "  ADDRESS:<tab>INSTRUCTION". */
static void read_instruction(Disassembly *disassembly, const Excerpt *excerpt, Span line)
{
    Routine *routine = excerpt->routine;
    const char *colon = span_find(line, ":\t");
    uint64_t address = 0;
    if (!colon || !parse_hexadecimal(span_trim(span_between(line.at, colon)), &address))
        return;
    uint64_t offset = address - routine->address;
    Span printed = span_trim(span_between(colon + 1, span_end(line)));
    if (offset < excerpt->code.length && printed.length &&
        (!routine->instructions.count || offset > LAST(routine->instructions).offset))
        PUSH(disassembly->listing->pool, routine->instructions,
             (ListedInstruction){(uint32_t)offset, tidy_instruction(disassembly, printed)});
}

void read_disassembly(Listing *listing, const ElfFile *file, Excerpts excerpts, Stream *stream)
{
    Disassembly disassembly = {listing, call_names_of(file), text_new(file->pool)};
    size_t sections = 0;
    for (Span line; stream_line(stream, &line);)
        if (span_starts(line, SECTION_HEADING))
            sections++;
        else if (sections && sections <= excerpts.count)
            read_instruction(&disassembly, &excerpts.items[sections - 1], line);
}

static bool run_objdump(Listing *listing, const ElfFile *file, Excerpts excerpts,
                        const char *program, int input)
{
    const char *syntax = dialects[file->architecture].syntax;
    const char *words[] = {
        program,      "--disassemble", "--disassemble-zeroes", "--no-show-raw-insn",
        "/dev/stdin", syntax};
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;
    Tool tool;
    ToolPlan plan = {.words = {.items = words, .count = COUNT_OF(words) - !syntax},
                     .input = input,
                     .output = ends[1]};
    bool has_started = tool_start(&tool, file->pool, plan) == 0;
    close(ends[1]);
    Stream *stream = stream_adopt(ends[0], program);
    read_disassembly(listing, file, excerpts, stream);
    stream_close(stream);
    if (has_started && tool_wait(&tool, file->pool).succeeded &&
        LAST(excerpts).routine->instructions.count)
        return true;
    EACH (excerpt, excerpts)
        excerpt->routine->instructions.count = 0;
    return false;
}

bool disassemble(Listing *listing, const ElfFile *file, Excerpts excerpts)
{
    Span bytes = object_file(file, excerpts);
    int input = memfd_create("code", MFD_CLOEXEC);
    const char *const *programs = dialects[file->architecture].programs;
    bool is_done = input >= 0 && write(input, bytes.at, bytes.length) == (ssize_t)bytes.length &&
                   (run_objdump(listing, file, excerpts, programs[0], input) ||
                    run_objdump(listing, file, excerpts, programs[1], input));
    close_descriptor(&input);
    return is_done;
}

#endif
