/* dos.library: the console, and a write-protected volume whose root is the program's folder. */
#include "amiga/os/rom.h"

#include "base/search.h"

#include <string.h>

enum { MODE_NEWFILE = 1006, OFFSET_BEGINNING = -1, OFFSET_CURRENT = 0, BLOCK_SIZE = 512 };
enum {
    ERROR_OBJECT_NOT_FOUND = 205,
    ERROR_INVALID_LOCK = 211,
    ERROR_OBJECT_WRONG_TYPE = 212,
    ERROR_DISK_WRITE_PROTECTED = 214,
    ERROR_SEEK_ERROR = 219,
    ERROR_NO_MORE_ENTRIES = 232,
};
/* As fast as a RAM disk: a floppy would spend the whole run on loading. */
enum { PACKET_CLOCKS = 4000, READ_CLOCKS_PER_BYTE = 4 };
enum { FILE_CONSOLE, FILE_PROGRAM_FOLDER, FIRST_FREE_FILE };
#define DOS_FALSE 0U
#define DOS_TRUE UINT32_MAX
#define DOS_FAILED UINT32_MAX

static uint32_t handle_of(const System *system, unsigned index)
{
    return to_bptr(system->state->area + AREA_FILES + index * FILE_SPACE);
}

void dos_init(System *system)
{
    system->state->files[FILE_CONSOLE].kind = OS_FILE_CONSOLE;
    system->state->files[FILE_PROGRAM_FOLDER].kind = OS_FILE_LOCK;
    guest_set_long(system, this_task(system) + PR_CIS, handle_of(system, FILE_CONSOLE));
    guest_set_long(system, this_task(system) + PR_COS, handle_of(system, FILE_CONSOLE));
    guest_set_long(system, this_task(system) + PR_CURRENTDIR, handle_of(system, FILE_PROGRAM_FOLDER));
}

static void fail_with(System *system, uint32_t result, uint32_t error)
{
    guest_set_long(system, this_task(system) + PR_RESULT2, error);
    set_result(system, result);
}

/* NULL unless the handle is in use. */
static OsFile *file_of(System *system, uint32_t handle)
{
    system->clocks += PACKET_CLOCKS;
    for (unsigned i = 0; i < OS_MAX_FILES; i++)
        if (handle == handle_of(system, i) && system->state->files[i].kind != OS_FILE_UNUSED)
            return &system->state->files[i];
    return NULL;
}

/* A lock of 0 is the root. */
static OsFile *lock_of(System *system, uint32_t handle)
{
    OsFile *file = file_of(system, handle ? handle : handle_of(system, FILE_PROGRAM_FOLDER));
    return file && file->kind == OS_FILE_LOCK ? file : NULL;
}

static void return_new(System *system, const OsFile *file)
{
    for (unsigned i = FIRST_FREE_FILE; i < OS_MAX_FILES; i++) {
        if (system->state->files[i].kind == OS_FILE_UNUSED) {
            system->state->files[i] = *file;
            set_result(system, handle_of(system, i));
            return;
        }
    }
    stop_in_call(system, OS_UNSERVED_CALL, "the program holds more than %d files and locks at once",
                 OS_MAX_FILES - FIRST_FREE_FILE);
}

static bool look_up(const System *system, const char *path, VolumeEntry *entry)
{
    return system->host->volume && system->host->volume->find(system->host->volume, path, entry);
}

/* What follows the device's name, if the name begins with it. */
static const char *on_device(const char *name, const char *device)
{
    return g_ascii_strncasecmp(name, device, strlen(device)) ? NULL : name + strlen(device);
}

static bool go_up(char *path)
{
    char *slash = strrchr(path, '/');
    bool has_parent = *path;
    *(slash ? slash : path) = '\0';
    return has_parent;
}

static bool go_down(char *path, const char *name, size_t length)
{
    size_t used = strlen(path), room = OS_PATH_SIZE - used;
    return (size_t)g_snprintf(path + used, room, "%s%.*s", used ? "/" : "", (int)length, name) < room;
}

/* name = [device ":"] {"/" | part ["/"]}, where a slash by itself leads up. The root has nothing above it. */
static bool resolve(System *system, const char *name, char path[OS_PATH_SIZE])
{
    static const char *const roots[] = {"PROGDIR:", "DF0:", "SYS:", ":"};
    const OsFile *current = lock_of(system, guest_long(system, this_task(system) + PR_CURRENTDIR));
    g_strlcpy(path, current ? current->path : "", OS_PATH_SIZE);
    for (size_t i = 0; i < G_N_ELEMENTS(roots); i++) {
        const char *rest = on_device(name, roots[i]);
        if (rest) {
            name = rest;
            *path = '\0';
            break;
        }
    }
    if (strchr(name, ':'))
        return false;
    while (*name) {
        size_t length = strcspn(name, "/");
        if (!(length ? go_down(path, name, length) : go_up(path)))
            return false;
        name += length + (name[length] == '/');
    }
    return true;
}

static void open_file(System *system)
{
    char name[OS_PATH_SIZE];
    guest_string(system, system->d[1], name, sizeof name);
    OsFile file = {.kind = OS_FILE_OPEN};
    VolumeEntry entry;
    if (!strcmp(name, "*") || on_device(name, "CON:") || on_device(name, "RAW:") || on_device(name, "CONSOLE:")) {
        return_new(system, &(OsFile){.kind = OS_FILE_CONSOLE});
    } else if (on_device(name, "NIL:")) {
        return_new(system, &(OsFile){.kind = OS_FILE_NIL});
    } else if (system->d[2] == MODE_NEWFILE) {
        fail_with(system, 0, ERROR_DISK_WRITE_PROTECTED);
    } else if (!resolve(system, name, file.path) || !look_up(system, file.path, &entry)) {
        g_strlcpy(system->state->missing_file, name, OS_PATH_SIZE);
        fail_with(system, 0, ERROR_OBJECT_NOT_FOUND);
    } else if (entry.is_folder) {
        fail_with(system, 0, ERROR_OBJECT_WRONG_TYPE);
    } else {
        return_new(system, &file);
    }
}

/* Close and UnLock. */
static void release(System *system)
{
    OsFile *file = file_of(system, system->d[1]);
    if (file && file >= &system->state->files[FIRST_FREE_FILE])
        *file = (OsFile){.kind = OS_FILE_UNUSED};
    set_result(system, DOS_TRUE);
}

/* The console has nothing to read. */
static OsFile *contents_of(System *system, VolumeEntry *entry)
{
    OsFile *file = file_of(system, system->d[1]);
    *entry = (VolumeEntry){0};
    if (file && file->kind != OS_FILE_LOCK && (file->kind != OS_FILE_OPEN || look_up(system, file->path, entry)))
        return file;
    fail_with(system, DOS_FAILED, ERROR_INVALID_LOCK);
    return NULL;
}

static void read_file(System *system)
{
    VolumeEntry entry;
    OsFile *file = contents_of(system, &entry);
    if (!file)
        return;
    uint32_t size = file->position < entry.size ? (uint32_t)MIN(system->d[3], entry.size - file->position) : 0;
    if (size)
        guest_write(system, system->d[2], entry.bytes + file->position, size);
    file->position += size;
    system->clocks += (uint64_t)size * READ_CLOCKS_PER_BYTE;
    set_result(system, size);
}

static void seek(System *system)
{
    VolumeEntry entry;
    OsFile *file = contents_of(system, &entry);
    if (!file)
        return;
    int32_t mode = (int32_t)system->d[3];
    int64_t origin = mode <= OFFSET_BEGINNING ? 0 : mode == OFFSET_CURRENT ? file->position : (int64_t)entry.size;
    int64_t position = origin + (int32_t)system->d[2];
    if (position < 0 || position > (int64_t)entry.size) {
        fail_with(system, DOS_FAILED, ERROR_SEEK_ERROR);
        return;
    }
    set_result(system, file->position);
    file->position = (uint32_t)position;
}

static void print_from(System *system, uint32_t address, uint32_t size)
{
    uint8_t piece[FORMAT_SIZE];
    size = MIN(size, ram_from(&system->os->config, address));
    for (uint32_t done = 0; done < size; done += sizeof piece) {
        uint32_t length = MIN(size - done, (uint32_t)sizeof piece);
        guest_read(system, address + done, piece, length);
        console_print(system, piece, length);
    }
}

static void write_file(System *system)
{
    const OsFile *file = file_of(system, system->d[1]);
    if (!file || (file->kind != OS_FILE_CONSOLE && file->kind != OS_FILE_NIL)) {
        fail_with(system, DOS_FAILED, ERROR_DISK_WRITE_PROTECTED);
        return;
    }
    if (file->kind == OS_FILE_CONSOLE && (int32_t)system->d[3] > 0)
        print_from(system, system->d[2], system->d[3]);
    set_result(system, system->d[3]);
}

static void put_str(System *system)
{
    uint32_t length = 0;
    while (guest_byte(system, system->d[1] + length))
        length++;
    print_from(system, system->d[1], length);
    set_result(system, 0);
}

static void v_printf(System *system)
{
    char text[FORMAT_SIZE];
    format_text(system, system->d[1], system->d[2], text);
    set_result(system, (uint32_t)strlen(text));
    console_print(system, text, system->d[0]);
}

static void console(System *system)
{
    set_result(system, handle_of(system, FILE_CONSOLE));
}

static void is_interactive(System *system)
{
    const OsFile *file = file_of(system, system->d[1]);
    set_result(system, file && file->kind == OS_FILE_CONSOLE ? DOS_TRUE : DOS_FALSE);
}

static void lock(System *system)
{
    char name[OS_PATH_SIZE];
    guest_string(system, system->d[1], name, sizeof name);
    OsFile file = {.kind = OS_FILE_LOCK};
    if (resolve(system, name, file.path) && look_up(system, file.path, &(VolumeEntry){0})) {
        return_new(system, &file);
    } else {
        g_strlcpy(system->state->missing_file, name, OS_PATH_SIZE);
        fail_with(system, 0, ERROR_OBJECT_NOT_FOUND);
    }
}

static void copy_lock(System *system, bool of_parent)
{
    const OsFile *original = lock_of(system, system->d[1]);
    OsFile copy = original ? *original : (OsFile){0};
    if (original && (!of_parent || go_up(copy.path)))
        return_new(system, &copy);
    else
        fail_with(system, 0, original ? 0 : ERROR_INVALID_LOCK);
}

static void dup_lock(System *system)
{
    copy_lock(system, false);
}

static void parent_dir(System *system)
{
    copy_lock(system, true);
}

static void current_dir(System *system)
{
    set_result(system, guest_long(system, this_task(system) + PR_CURRENTDIR));
    guest_set_long(system, this_task(system) + PR_CURRENTDIR, system->d[1]);
}

static void get_program_dir(System *system)
{
    set_result(system, handle_of(system, FILE_PROGRAM_FOLDER));
}

/* Fills in the FileInfoBlock at d2. */
static bool describe(System *system, const char *path)
{
    VolumeEntry entry;
    if (!look_up(system, path, &entry))
        return false;
    uint32_t block = system->d[2], type = (uint32_t)(entry.is_folder ? ST_USERDIR : ST_FILE);
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    guest_clear(system, block, FIB_SIZEOF);
    guest_set_long(system, block + FIB_DIRENTRYTYPE, type);
    guest_write(system, block + FIB_FILENAME, name, (uint32_t)length_up_to(name, FIB_FILENAME_SIZE - 1));
    guest_set_long(system, block + FIB_ENTRYTYPE, type);
    guest_set_long(system, block + FIB_SIZE, (uint32_t)entry.size);
    guest_set_long(system, block + FIB_NUMBLOCKS, (uint32_t)((entry.size + BLOCK_SIZE - 1) / BLOCK_SIZE));
    set_result(system, DOS_TRUE);
    return true;
}

/* Examine and ExamineFH. */
static void examine(System *system)
{
    OsFile *file = system->d[1] ? file_of(system, system->d[1]) : lock_of(system, 0);
    if (file && file->kind == OS_FILE_LOCK)
        file->position = 0;
    if (!file || !describe(system, file->path))
        fail_with(system, DOS_FALSE, ERROR_INVALID_LOCK);
}

static void ex_next(System *system)
{
    OsFile *folder = lock_of(system, system->d[1]);
    Volume *volume = system->host->volume;
    for (const char *name; folder && volume && (name = volume->list(volume, folder->path, folder->position));) {
        OsFile child = *folder;
        folder->position++;
        if (go_down(child.path, name, strlen(name)) && describe(system, child.path))
            return;
    }
    fail_with(system, DOS_FALSE, ERROR_NO_MORE_ENTRIES);
}

static void io_err(System *system)
{
    set_result(system, guest_long(system, this_task(system) + PR_RESULT2));
}

static void refuse_change(System *system)
{
    fail_with(system, DOS_FALSE, ERROR_DISK_WRITE_PROTECTED);
}

static void exit_program(System *system)
{
    system->d[0] = system->d[1];
    system->a[7] = system->state->stack;
    system->cpu->pc = routine_address(ROUTINE_EXIT);
}

static void alloc_dos_object(System *system)
{
    if (system->d[1] == DOS_FIB)
        set_result(system, memory_allocate_vector(system, FIB_SIZEOF, MEMF_CLEAR));
    else
        stop_in_call(system, OS_UNSERVED_CALL, "the program calls AllocDosObject for other than a FileInfoBlock");
}

static void free_dos_object(System *system)
{
    memory_free_vector(system, system->d[2]);
}

uint64_t microseconds_run(const System *system)
{
    return (uint64_t)system->d[0] * G_USEC_PER_SEC / (system->os->config.ntsc ? 60 : 50);
}

/* Every run begins at the start of the calendar. */
static void fill_date_stamp(System *system)
{
    enum { TICKS_PER_MINUTE = 60 * TICKS_PER_SECOND, MINUTES_PER_DAY = 24 * 60 };
    uint32_t ticks = (uint32_t)(microseconds_run(system) * TICKS_PER_SECOND / G_USEC_PER_SEC);
    guest_set_long(system, system->d[1] + DS_DAYS, ticks / TICKS_PER_MINUTE / MINUTES_PER_DAY);
    guest_set_long(system, system->d[1] + DS_MINUTE, ticks / TICKS_PER_MINUTE % MINUTES_PER_DAY);
    guest_set_long(system, system->d[1] + DS_TICK, ticks % TICKS_PER_MINUTE);
    set_result(system, system->d[1]);
}

/* A tick is a fiftieth of a second. */
static void ticks_to_frames(System *system)
{
    if (system->os->config.ntsc)
        system->d[1] += system->d[1] / 5;
}

// clang-format off
static const uint16_t delay[] = {
    SERVE, BRANCH(T, AWAIT_TOP_OF_FRAME_WORDS),
    AWAIT_TOP_OF_FRAME,
    0x5381, BRANCH(PL, -2 - AWAIT_TOP_OF_FRAME_WORDS), /* subq.l #1,d1 */
    OPCODE_RTS,
};

static const uint16_t date_stamp[] = {READ_FRAME_COUNT, SERVE, OPCODE_RTS};

const CallTable dos_calls = {
    [SLOT(30)] = {open_file, NO_CODE},
    [SLOT(36)] = {release, NO_CODE},
    [SLOT(42)] = {read_file, NO_CODE},
    [SLOT(48)] = {write_file, NO_CODE},
    [SLOT(54)] = {console, NO_CODE},        /* Input */
    [SLOT(60)] = {console, NO_CODE},        /* Output */
    [SLOT(66)] = {seek, NO_CODE},
    [SLOT(72)] = {refuse_change, NO_CODE},  /* DeleteFile */
    [SLOT(78)] = {refuse_change, NO_CODE},  /* Rename */
    [SLOT(84)] = {lock, NO_CODE},
    [SLOT(90)] = {release, NO_CODE},
    [SLOT(96)] = {dup_lock, NO_CODE},
    [SLOT(102)] = {examine, NO_CODE},
    [SLOT(108)] = {ex_next, NO_CODE},
    [SLOT(120)] = {refuse_change, NO_CODE}, /* CreateDir */
    [SLOT(126)] = {current_dir, NO_CODE},
    [SLOT(132)] = {io_err, NO_CODE},
    [SLOT(144)] = {exit_program, NO_CODE},
    [SLOT(192)] = {fill_date_stamp, CODE(date_stamp)},
    [SLOT(198)] = {ticks_to_frames, CODE(delay)},
    [SLOT(204)] = {serve_zero, NO_CODE},    /* WaitForChar */
    [SLOT(210)] = {parent_dir, NO_CODE},
    [SLOT(216)] = {is_interactive, NO_CODE},
    [SLOT(228)] = {alloc_dos_object, NO_CODE},
    [SLOT(234)] = {free_dos_object, NO_CODE},
    [SLOT(360)] = {serve_true, NO_CODE},    /* Flush */
    [SLOT(390)] = {examine, NO_CODE},
    [SLOT(600)] = {get_program_dir, NO_CODE},
    [SLOT(948)] = {put_str, NO_CODE},
    [SLOT(954)] = {v_printf, NO_CODE},
};
// clang-format on
