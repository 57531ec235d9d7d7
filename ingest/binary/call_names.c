#include "ingest/binary/call_names.h"

#ifdef HAVE_LIBDW

#include <endian.h>
#include <gelf.h>

enum { STUB_BYTES = 16 };

static void add_name(CallNames *names, uint64_t address, const char *name)
{
    if (intern_is_new(&names->addresses, KEY(address)))
        PUSH(names->file->pool, names->names, name);
}

static const char *known_name(const CallNames *names, uint64_t address)
{
    size_t number = intern_find(&names->addresses, KEY(address));
    return number < names->names.count ? names->names.items[number] : NULL;
}

/* A relocation tells which function the loader puts into a slot of the GOT. */
static void add_slots(CallNames *names, Elf_Scn *section, const GElf_Shdr *header)
{
    Elf *elf = names->file->elf;
    Elf_Scn *table = elf_getscn(elf, header->sh_link);
    Elf_Data *relocations = elf_getdata(section, NULL), *symbols = elf_getdata(table, NULL);
    GElf_Shdr table_header;
    GElf_Rela relocation;
    GElf_Sym symbol;
    if (!gelf_getshdr(table, &table_header) || table_header.sh_type != SHT_DYNSYM)
        return;
    for (int i = 0; i < INT32_MAX && gelf_getrela(relocations, i, &relocation); i++) {
        uint64_t number = GELF_R_SYM(relocation.r_info);
        if (number && number < INT32_MAX && gelf_getsym(symbols, (int)number, &symbol))
            add_name(names, relocation.r_offset,
                     elf_strptr(elf, table_header.sh_link, symbol.st_name));
    }
}

CallNames call_names_of(const ElfFile *file)
{
    CallNames names = {.file = file, .addresses = {file->pool}};
    GElf_Shdr header;
    EACH (function, file->functions)
        add_name(&names, function->address, function->name);
    for (Elf_Scn *section = NULL; (section = elf_nextscn(file->elf, section));)
        if (gelf_getshdr(section, &header) && header.sh_type == SHT_RELA)
            add_slots(&names, section, &header);
    return names;
}

static uint32_t word_at(Span code, size_t offset)
{
    uint32_t word = 0;
    memcpy(&word, code.at + offset, sizeof word);
    return le32toh(word);
}

/*
 * Returns the GOT slot of the stub "jmp [rip+OFFSET]", which may follow endbr64 and the prefix bnd.
 * Returns 0 for other code.
 */
static uint64_t x86_slot(Span stub, uint64_t address)
{
    size_t at = span_starts(stub, "\xf3\x0f\x1e\xfa") ? 4 : 0;
    at += stub.at[at] == '\xf2';
    if (!span_starts(span_after(stub, at), "\xff\x25"))
        return 0;
    return address + at + 6 + (uint64_t)(int32_t)word_at(stub, at + 2);
}

/*
 * Returns the GOT slot of the stub "adrp x16, PAGE; ldr x17, [x16, #OFFSET]", which may follow bti.
 * Returns 0 for other code.
 */
static uint64_t aarch64_slot(Span stub, uint64_t address)
{
    size_t at = word_at(stub, 0) == 0xd503245f ? 4 : 0;
    uint32_t adrp = word_at(stub, at), ldr = word_at(stub, at + 4);
    if ((adrp & 0x9f00001f) != 0x90000010 || (ldr & 0xffc003ff) != 0xf9400211)
        return 0;
    uint64_t pages = (adrp >> 5 & 0x7ffff) << 2 | (adrp >> 29 & 3);
    return (((address + at) >> 12) + pages) * 4096 + (uint64_t)(ldr >> 10 & 0xfff) * 8;
}

const char *callee_at(CallNames *names, uint64_t address)
{
    if (intern_find(&names->addresses, KEY(address)) == NOT_FOUND) {
        Span stub = elf_file_code(names->file, address, STUB_BYTES);
        bool is_x86 = names->file->architecture == ARCHITECTURE_X86_64;
        uint64_t slot = stub.length ? (is_x86 ? x86_slot : aarch64_slot)(stub, address) : 0;
        add_name(names, address, slot ? known_name(names, slot) : NULL);
    }
    return known_name(names, address);
}

#endif
