#include "ingest/binary/elf_file.h"

#ifdef HAVE_LIBDW

#include <elfutils/libdwelf.h>
#include <gelf.h>
#include <unistd.h>

#include "base/path.h"
#include "base/safe_open.h"
#include "base/text.h"
#include "store/write/samples/sites.h"
#include "store/write/samples/symbol.h"

#define SYSTEM_DEBUG_FOLDER "/usr/lib/debug"

static const char *build_id_of(Pool *pool, Elf *elf)
{
    const void *bytes = NULL;
    ssize_t count = dwelf_elf_gnu_build_id(elf, &bytes);
    return count > 1 ? hexadecimal_of(pool, (Span){bytes, (size_t)count}) : NULL;
}

static Architecture architecture_of(const GElf_Ehdr *header)
{
    if (header->e_ident[EI_CLASS] != ELFCLASS64)
        return ARCHITECTURE_COUNT;
    return header->e_machine == EM_X86_64    ? ARCHITECTURE_X86_64
           : header->e_machine == EM_AARCH64 ? ARCHITECTURE_AARCH64
                                             : ARCHITECTURE_COUNT;
}

ElfFile *elf_file_open(Pool *pool, const char *path)
{
    Error ignored = {0};
    ElfFile *file = NEW(pool, ElfFile);
    *file =
        (ElfFile){.pool = pool, .path = path, .descriptor = safe_open(path, OPEN_FILE, &ignored)};
    if (file->descriptor < 0)
        return NULL;
    elf_version(EV_CURRENT);
    /*
     * The file is read and not mapped, because a new build that overwrote a mapped file would cause
     * SIGBUS.
     */
    file->elf = elf_begin(file->descriptor, ELF_C_READ, NULL);
    GElf_Ehdr header;
    if (!gelf_getehdr(file->elf, &header)) {
        elf_file_close(file);
        return NULL;
    }
    file->architecture = architecture_of(&header);
    file->build_id = build_id_of(pool, file->elf);
    return file;
}

void elf_file_close(ElfFile *file)
{
    if (file->debug)
        elf_file_close(file->debug);
    elf_end(file->elf);
    close(file->descriptor);
}

bool elf_file_is_build(const ElfFile *file, const char *build_id)
{
    if (!file->build_id || !build_id || !span_starts(span_of(build_id), file->build_id))
        return false;
    const char *rest = build_id + strlen(file->build_id);
    return !rest[strspn(rest, "0")];
}

static ElfFile *open_build(Pool *pool, const char *path, const char *build_id)
{
    ElfFile *file = elf_file_open(pool, path);
    if (!file || elf_file_is_build(file, build_id))
        return file;
    elf_file_close(file);
    return NULL;
}

ElfFile *elf_file_open_debug(Pool *pool, const char *build_id)
{
    return open_build(
        pool,
        pool_printf(pool, SYSTEM_DEBUG_FOLDER "/.build-id/%.2s/%s.debug", build_id, build_id + 2),
        build_id);
}

/* Looks for the debug file in the same places as GDB. */
static ElfFile *find_debug_file(const ElfFile *file)
{
    Pool *pool = file->pool;
    GElf_Word checksum = 0;
    const char *link = dwelf_elf_gnu_debuglink(file->elf, &checksum);
    const char *folder = path_folder(pool, file->path);
    const char *const folders[] = {folder, path_join(pool, folder, ".debug"),
                                   pool_printf(pool, SYSTEM_DEBUG_FOLDER "%s", folder)};
    ElfFile *debug = elf_file_open_debug(pool, file->build_id);
    for (size_t i = 0; link && !debug && i < COUNT_OF(folders); i++)
        debug = open_build(pool, path_join(pool, folders[i], path_base(link)), file->build_id);
    return debug;
}

static void read_symbols(ElfFile *file, Elf *elf)
{
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        if (!gelf_getshdr(section, &header) ||
            (header.sh_type != SHT_SYMTAB && header.sh_type != SHT_DYNSYM))
            continue;
        Elf_Data *data = elf_getdata(section, NULL);
        GElf_Sym symbol;
        for (int i = 0; i < INT32_MAX && gelf_getsym(data, i, &symbol); i++) {
            const char *name = elf_strptr(elf, header.sh_link, symbol.st_name);
            if (name && GELF_ST_TYPE(symbol.st_info) == STT_FUNC && symbol.st_size &&
                symbol.st_shndx != SHN_UNDEF && symbol.st_value <= INT64_MAX)
                PUSH(file->pool, file->functions,
                     (ElfFunction){
                         .name = name, .address = symbol.st_value, .size = symbol.st_size});
        }
    }
}

static int by_address(const void *left, const void *right)
{
    const ElfFunction *a = left, *b = right;
    return a->address != b->address ? COMPARE(a->address, b->address) : strcmp(a->name, b->name);
}

void elf_file_load(ElfFile *file)
{
    file->debug = file->build_id ? find_debug_file(file) : NULL;
    read_symbols(file, file->elf);
    if (file->debug)
        read_symbols(file, file->debug->elf);
    SORT(file->functions, by_address);
}

/* perf prints a C++ name without its return type, its parameters and any clone suffix. */
static bool is_called(Pool *pool, const char *linker_name, const char *symbol)
{
    if (same(linker_name, symbol))
        return true;
    const char *name = readable_name(pool, linker_name);
    for (const char *at = name; *symbol && (at = strstr(at, symbol)); at++)
        if ((at == name || at[-1] == ' ') && strchr("(", at[strlen(symbol)]))
            return true;
    return false;
}

const ElfFunction *elf_file_function(const ElfFile *file, const char *symbol, uint32_t start)
{
    const ElfFunction *found = NULL;
    EACH (function, file->functions) {
        if (site_start(function->address) != start ||
            !is_called(file->pool, function->name, symbol))
            continue;
        if (found && found->address != function->address)
            return NULL;
        found = function;
    }
    return found;
}

Span elf_file_code(const ElfFile *file, uint64_t address, uint64_t size)
{
    GElf_Phdr segment;
    for (int i = 0; i < UINT16_MAX && gelf_getphdr(file->elf, i, &segment); i++) {
        uint64_t offset = address - segment.p_vaddr;
        if (segment.p_type != PT_LOAD || !(segment.p_flags & PF_X) || offset >= segment.p_filesz ||
            size > segment.p_filesz - offset)
            continue;
        char *bytes = NEW_ARRAY(file->pool, char, size);
        if (pread(file->descriptor, bytes, size, (off_t)(segment.p_offset + offset)) ==
            (ssize_t)size)
            return (Span){bytes, size};
    }
    return span_of("");
}

#endif
