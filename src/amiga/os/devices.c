/* The device requests with which programs clear the way before they take over. Each is done at once. */
#include "amiga/os/rom.h"

#include <string.h>

enum { CMD_UPDATE = 4, CMD_CLEAR, CMD_STOP, CMD_START, CMD_FLUSH };
enum { TD_MOTOR = 9, TD_CHANGENUM = 13, TD_CHANGESTATE, TD_PROTSTATUS, TDF_EXTCOM = 0x8000 };
enum { IND_ADDHANDLER = 9, IND_REMHANDLER, ADCMD_FREE = 9, ADCMD_ALLOCATE = 32, ALL_AUDIO_CHANNELS = 0x0F };
enum { TR_ADDREQUEST = 9, IOTV_SECONDS = 32, IOTV_MICROSECONDS = 36 };
enum { IOERR_OPENFAIL = -1, DEV_BEGINIO = 30 };
enum { REQUEST_CLOCKS = 1000, CLOCKS_PER_MILLISECOND = 7094 };

static const char *device_name(const System *system, uint32_t request)
{
    OsLibrary device = library_at(system->state, guest_long(system, request + IO_DEVICE));
    return device < LIBRARY_COUNT ? system->state->library_names[device] : NULL;
}

static bool has_nothing_to_do(const char *device, unsigned command)
{
    if (command >= CMD_UPDATE && command <= CMD_FLUSH)
        return true;
    if (!strcmp(device, "trackdisk.device"))
        return command == TD_MOTOR || (command >= TD_CHANGENUM && command <= TD_PROTSTATUS);
    if (!strcmp(device, "input.device"))
        return command == IND_ADDHANDLER || command == IND_REMHANDLER;
    return !strcmp(device, "audio.device") && (command == ADCMD_ALLOCATE || command == ADCMD_FREE);
}

static void perform(System *system, uint32_t request, bool waits)
{
    const char *device = device_name(system, request);
    unsigned command = guest_word(system, request + IO_COMMAND) & ~(unsigned)TDF_EXTCOM;
    system->clocks += REQUEST_CLOCKS;
    if (!device) {
        stop_in_call(system, OS_ALERT, "the program sends a request that OpenDevice has not prepared");
    } else if (waits && command == TR_ADDREQUEST && !strcmp(device, "timer.device")) {
        uint64_t seconds = guest_long(system, request + IOTV_SECONDS);
        uint64_t microseconds = MIN(seconds, 3600U) * G_USEC_PER_SEC + guest_long(system, request + IOTV_MICROSECONDS);
        system->clocks += microseconds * CLOCKS_PER_MILLISECOND / 1000;
    } else if (!has_nothing_to_do(device, command)) {
        stop_in_call(system, OS_UNSERVED_CALL, "the program sends command %u to %s, which rastertime does not provide",
                     command, device);
    } else if (!strcmp(device, "trackdisk.device")) {
        guest_set_long(system, request + IO_ACTUAL, 0);
    } else if (command == ADCMD_ALLOCATE) {
        guest_set_long(system, request + IO_UNIT, ALL_AUDIO_CHANNELS);
    }
    guest_set_byte(system, request + IO_ERROR, 0);
}

/* The machine has one drive. */
static void open_device(System *system)
{
    uint32_t request = system->a[1];
    guest_set_long(system, request + IO_DEVICE, library_open(system, system->a[0]));
    const char *device = device_name(system, request);
    bool opens = device && (!system->d[0] || strcmp(device, "trackdisk.device") != 0);
    set_result(system, opens ? 0 : (uint32_t)IOERR_OPENFAIL);
    guest_set_byte(system, request + IO_ERROR, system->d[0]);
}

static void do_io(System *system)
{
    guest_set_byte(system, system->a[1] + IO_FLAGS, IOF_QUICK);
    perform(system, system->a[1], true);
    set_result(system, 0);
}

static void begin_io(System *system)
{
    OsLibrary library = library_at(system->state, system->a[6]);
    if (library < LIBRARY_COUNT && library != LIBRARY_EXEC &&
        !g_str_has_suffix(system->state->library_names[library], ".device")) {
        stop_unserved(system, library, DEV_BEGINIO);
        return;
    }
    perform(system, system->a[1], false);
    if (!(guest_byte(system, system->a[1] + IO_FLAGS) & IOF_QUICK))
        message_reply(system, system->a[1]);
}

static void send_io(System *system)
{
    guest_set_byte(system, system->a[1] + IO_FLAGS, 0);
    begin_io(system);
}

static void check_io(System *system)
{
    set_result(system, system->a[1]);
}

static void wait_io(System *system)
{
    uint32_t request = system->a[1], before = guest_long(system, request + LN_PRED);
    if (before && guest_long(system, before + LN_SUCC) == request)
        list_remove(system, request);
    set_result(system, (uint32_t)(int8_t)guest_byte(system, request + IO_ERROR));
}

static void create_io_request(System *system)
{
    uint32_t request = system->a[0] ? memory_allocate(system, system->d[0], MEMF_CLEAR) : 0;
    if (request) {
        guest_set_byte(system, request + LN_TYPE, NT_REPLYMSG);
        guest_set_long(system, request + MN_REPLYPORT, system->a[0]);
        guest_set_word(system, request + MN_LENGTH, system->d[0]);
    }
    set_result(system, request);
}

static void delete_io_request(System *system)
{
    memory_free(system, system->a[0], guest_word(system, system->a[0] + MN_LENGTH));
}

// clang-format off
const CallTable exec_device_calls = {
    [SLOT(444)] = {open_device, NO_CODE},
    [SLOT(450)] = {serve_nothing, NO_CODE}, /* CloseDevice */
    [SLOT(456)] = {do_io, NO_CODE},
    [SLOT(462)] = {send_io, NO_CODE},
    [SLOT(468)] = {check_io, NO_CODE},
    [SLOT(474)] = {wait_io, NO_CODE},
    [SLOT(480)] = {serve_zero, NO_CODE},    /* AbortIO */
    [SLOT(654)] = {create_io_request, NO_CODE},
    [SLOT(660)] = {delete_io_request, NO_CODE},
};
// clang-format on

const CallTable device_calls = {[SLOT(DEV_BEGINIO)] = {begin_io, NO_CODE}};
