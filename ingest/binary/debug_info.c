#include "ingest/binary/debug_info.h"

#ifdef HAVE_LIBDW

#include <dwarf.h>
#include <elfutils/libdwelf.h>
#include <gelf.h>

#include "base/path.h"
#include "base/text.h"

enum { DEEPEST_ENTRY = 200 };

/* A range of addresses, and the DWARF entry that describes it. */
typedef struct {
    Dwarf_Addr low, high;
    Dwarf_Die entry;
} Extent;

typedef LIST(Extent) Extents;

struct DebugInfo {
    Pool *pool;
    Dwarf *dwarf;
    ElfFile *shared_file; /* holds the DWARF that dwz has factored out of several files */
    Dwarf *shared;
    Extents units, functions;
    Interner walked_units; /* the units whose functions are in `functions` */
};

/* One routine being described. Its arrays have an item for each byte of code. */
typedef struct {
    Listing *listing;
    Routine *routine;
    uint32_t size;
    Dwarf_Die unit;
    const char *folder; /* the compilation directory; may be NULL */
    Dwarf_Files *files;
    Interner names; /* the file names, keyed by libdw's pointers */
    Strings paths;  /* indexed by the number in `names` */
    uint32_t *scopes;
    SourcePosition *positions;
} Description;

static void add_extents(Pool *pool, Extents *extents, Dwarf_Die *entry)
{
    Dwarf_Addr base = 0, low = 0, high = 0;
    for (ptrdiff_t next = 0; (next = dwarf_ranges(entry, next, &base, &low, &high)) > 0;)
        if (low) /* The linker gives discarded code the address 0. */
            PUSH(pool, *extents, (Extent){.low = low, .high = high, .entry = *entry});
}

static Dwarf_Die *entry_at(Extents extents, Dwarf_Addr address)
{
    EACH (extent, extents)
        if (address >= extent->low && address < extent->high)
            return &extent->entry;
    return NULL;
}

/* libdw 0.188 reads past the end of a section whose last string lacks its NUL. */
static bool strings_are_terminated(Elf *elf)
{
    size_t names = 0;
    GElf_Shdr header;
    elf_getshdrstrndx(elf, &names);
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        const char *name =
            gelf_getshdr(section, &header) ? elf_strptr(elf, names, header.sh_name) : NULL;
        if (!name || !matches_with_case(
                         name, "*debug_str|*debug_line_str|*debug_str.dwo|*debug_line_str.dwo"))
            continue;
        const Elf_Data *data = elf_getdata(section, NULL);
        if (data && data->d_buf && data->d_size && ((const char *)data->d_buf)[data->d_size - 1])
            return false;
    }
    return true;
}

/*
 * Returns NULL if the file has no usable DWARF. The strings are checked after dwarf_begin_elf(),
 * because that decompresses the sections.
 */
static Dwarf *open_dwarf(const ElfFile *file)
{
    Dwarf *dwarf = dwarf_begin_elf(file->elf, DWARF_C_READ, NULL);
    if (!dwarf || strings_are_terminated(file->elf))
        return dwarf;
    dwarf_end(dwarf);
    return NULL;
}

/*
 * Opens the file that dwz shares between binaries, because libdw would otherwise open any path that
 * the untrusted file names. Returns false if such a file is needed but cannot be used.
 */
static bool open_shared(DebugInfo *info)
{
    const char *path = NULL;
    const void *id = NULL;
    ssize_t length = dwelf_dwarf_gnu_debugaltlink(info->dwarf, &path, &id);
    if (length <= 0)
        return length == 0;
    const char *build_id = hexadecimal_of(info->pool, (Span){id, (size_t)length});
    info->shared_file = elf_file_open_debug(info->pool, build_id);
    if (!info->shared_file && path[0] == '/')
        info->shared_file = elf_file_open(info->pool, path);
    if (info->shared_file && elf_file_is_build(info->shared_file, build_id))
        info->shared = open_dwarf(info->shared_file);
    dwarf_setalt(info->dwarf, info->shared);
    return info->shared && dwelf_dwarf_gnu_debugaltlink(info->shared, &path, &id) == 0;
}

DebugInfo *debug_info_open(const ElfFile *file)
{
    DebugInfo *info = NEW(file->pool, DebugInfo);
    *info = (DebugInfo){.pool = file->pool,
                        .dwarf = open_dwarf(file->debug ? file->debug : file),
                        .walked_units = {file->pool}};
    if (!info->dwarf || !open_shared(info)) {
        debug_info_close(info);
        return NULL;
    }
    size_t header_size = 0;
    Dwarf_Die unit;
    for (Dwarf_Off at = 0, next = 0;
         dwarf_nextcu(info->dwarf, at, &next, &header_size, NULL, NULL, NULL) == 0 && next > at;
         at = next)
        if (dwarf_offdie(info->dwarf, at + header_size, &unit))
            add_extents(info->pool, &info->units, &unit);
    return info;
}

void debug_info_close(DebugInfo *info)
{
    dwarf_end(info->dwarf);
    dwarf_end(info->shared);
    if (info->shared_file)
        elf_file_close(info->shared_file);
}

/* Functions are found inside namespaces, classes, Fortran modules and other functions. */
static void list_functions(DebugInfo *info, Dwarf_Die *parent, int depth)
{
    Dwarf_Die entry;
    if (depth > DEEPEST_ENTRY || dwarf_child(parent, &entry) != 0)
        return;
    do {
        if (dwarf_tag(&entry) == DW_TAG_subprogram)
            add_extents(info->pool, &info->functions, &entry);
        list_functions(info, &entry, depth + 1);
    } while (dwarf_siblingof(&entry, &entry) == 0);
}

static const char *text_of(Dwarf_Die *entry, unsigned name)
{
    Dwarf_Attribute attribute;
    return dwarf_formstring(dwarf_attr(entry, name, &attribute));
}

static uint32_t number_of(Dwarf_Die *entry, unsigned name)
{
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;
    dwarf_formudata(dwarf_attr_integrate(entry, name, &attribute), &number);
    return number <= INT32_MAX ? (uint32_t)number : 0;
}

static const char *path_of(Description *description, const char *name)
{
    if (!name || !name[0])
        return NULL;
    Pool *pool = description->names.pool;
    size_t number = intern(&description->names, KEY(name));
    if (number == description->paths.count) {
        bool is_whole = name[0] == '/' || !description->folder;
        const char *path = is_whole ? name : path_join(pool, description->folder, name);
        PUSH(pool, description->paths, listing_keep(description->listing, span_of(path)));
    }
    return description->paths.items[number];
}

/* The offset of an address in the routine, or of the nearer end if it lies outside. */
static uint32_t offset_of(const Description *description, Dwarf_Addr address)
{
    uint64_t start = description->routine->address;
    if (address <= start)
        return 0;
    return address - start < description->size ? (uint32_t)(address - start) : description->size;
}

static uint32_t add_scope(Description *description, Dwarf_Die *call, uint32_t parent)
{
    Routine *routine = description->routine;
    uint32_t scope = (uint32_t)routine->scopes.count;
    const char *file =
        dwarf_filesrc(description->files, number_of(call, DW_AT_call_file), NULL, NULL);
    PUSH(description->listing->pool, routine->scopes,
         (InlineScope){.parent = parent,
                       .call = {path_of(description, file), number_of(call, DW_AT_call_line)}});
    Dwarf_Addr base = 0, low = 0, high = 0;
    for (ptrdiff_t next = 0; (next = dwarf_ranges(call, next, &base, &low, &high)) > 0;)
        for (uint32_t at = offset_of(description, low); at < offset_of(description, high); at++)
            description->scopes[at] = scope;
    return scope;
}

static void add_scopes(Description *description, Dwarf_Die *parent, uint32_t scope, int depth)
{
    Dwarf_Die entry;
    if (depth > DEEPEST_ENTRY || dwarf_child(parent, &entry) != 0)
        return;
    do {
        if (dwarf_tag(&entry) == DW_TAG_inlined_subroutine)
            add_scopes(description, &entry, add_scope(description, &entry, scope), depth + 1);
        else if (dwarf_tag(&entry) != DW_TAG_subprogram)
            add_scopes(description, &entry, scope, depth + 1);
    } while (dwarf_siblingof(&entry, &entry) == 0);
}

/*
 * A row of the line table applies up to the address of the next row. So of several rows with one
 * address, only the last counts.
 */
static void add_positions(Description *description)
{
    Dwarf_Lines *lines = NULL;
    size_t count = 0;
    if (dwarf_getsrclines(&description->unit, &lines, &count) != 0)
        return;
    for (size_t i = 0; i + 1 < count; i++) {
        Dwarf_Line *row = dwarf_onesrcline(lines, i);
        Dwarf_Addr low = 0, high = 0;
        bool is_end = false;
        int line = 0;
        dwarf_lineaddr(row, &low);
        dwarf_lineaddr(dwarf_onesrcline(lines, i + 1), &high);
        uint32_t at = offset_of(description, low), end = offset_of(description, high);
        if (at >= end || dwarf_lineendsequence(row, &is_end) != 0 || is_end ||
            dwarf_lineno(row, &line) != 0 || line <= 0)
            continue;
        SourcePosition position = {path_of(description, dwarf_linesrc(row, NULL, NULL)),
                                   (uint32_t)line};
        while (at < end)
            description->positions[at++] = position;
    }
}

static void add_rows(const Description *description)
{
    Routine *routine = description->routine;
    LineRow last = {0};
    for (uint32_t at = 0; at < description->size; at++) {
        LineRow row = {at, description->scopes[at], description->positions[at]};
        if (row.scope != last.scope || row.position.file != last.position.file ||
            row.position.line != last.position.line)
            PUSH(description->listing->pool, routine->lines, row);
        last = row;
    }
}

static void name_unit(Description *description)
{
    Routine *routine = description->routine;
    const char *producer = text_of(&description->unit, DW_AT_producer);
    const char *name = text_of(&description->unit, DW_AT_name);
    if (producer)
        routine->producer = listing_keep(description->listing, span_of(producer));
    /* After link-time optimisation, GCC's units no longer correspond to source files. */
    routine->unit = same(name, "<artificial>") ? routine->scopes.items[0].call.file
                                               : path_of(description, name);
}

void debug_info_describe(DebugInfo *info, Listing *listing, Routine *routine, uint32_t size)
{
    Dwarf_Die *unit = entry_at(info->units, routine->address);
    if (!unit)
        return;
    if (intern_is_new(&info->walked_units, KEY(unit->addr)))
        list_functions(info, unit, 0);
    Pool *scratch = pool_new();
    Description description = {.listing = listing,
                               .routine = routine,
                               .size = size,
                               .unit = *unit,
                               .folder = text_of(unit, DW_AT_comp_dir),
                               .names = {scratch},
                               .scopes = NEW_ARRAY(scratch, uint32_t, size),
                               .positions = NEW_ARRAY(scratch, SourcePosition, size)};
    dwarf_getsrcfiles(unit, &description.files, NULL);
    add_positions(&description);
    PUSH(listing->pool, routine->scopes, (InlineScope){.call = description.positions[0]});
    Dwarf_Die *function = entry_at(info->functions, routine->address);
    if (function)
        add_scopes(&description, function, 0, 0);
    add_rows(&description);
    name_unit(&description);
    pool_free(scratch);
}

#endif
