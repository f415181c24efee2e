/* Offsets and constants of the system's structures, by the names in its include files. */
#pragma once

enum { ABS_EXEC_BASE = 4, KICKSTART_1_3 = 34 };

enum { LN_SUCC = 0, LN_PRED = 4, LN_TYPE = 8, LN_PRI = 9, LN_NAME = 10 };
enum { LH_HEAD = 0, LH_TAIL = 4, LH_TAILPRED = 8 };
enum { NT_MSGPORT = 4, NT_MESSAGE = 5, NT_REPLYMSG = 7, NT_LIBRARY = 9, NT_PROCESS = 13 };
enum { LIB_NEGSIZE = 16, LIB_VERSION = 20, LIB_VECTSIZE = 6 };
enum { MH_FIRST = 16, MH_FREE = 28, MC_NEXT = 0, MC_BYTES = 4 };
enum { STK_POINTER = 8 };
enum { DS_DAYS = 0, DS_MINUTE = 4, DS_TICK = 8, TICKS_PER_SECOND = 50, DOS_FIB = 2 };
enum { IS_DATA = 14, IS_CODE = 18 };
enum { IV_DATA = 0, IV_CODE = 4, IV_NODE = 8, IV_SIZE = 12 };
enum { MP_FLAGS = 14, MP_SIGBIT = 15, MP_SIGTASK = 16, MP_MSGLIST = 20, MP_SIZE = 34, PA_SIGNAL = 0 };
enum { MN_REPLYPORT = 14, MN_LENGTH = 18 };
enum { IO_DEVICE = 20, IO_UNIT = 24, IO_COMMAND = 28, IO_FLAGS = 30, IO_ERROR = 31, IO_ACTUAL = 32, IOF_QUICK = 1 };

enum {
    MEMF_CHIP = 1 << 1,
    MEMF_FAST = 1 << 2,
    MEMF_PUBLIC = 1 << 0,
    MEMF_CLEAR = 1 << 16,
    MEMF_LARGEST = 1 << 17,
    MEMF_REVERSE = 1 << 18,
    MEMF_TOTAL = 1 << 19,
};

enum {
    EXEC_SOFT_VER = 34,
    EXEC_CHK_BASE = 38,
    EXEC_SYS_STK_UPPER = 54,
    EXEC_SYS_STK_LOWER = 58,
    EXEC_MAX_LOC_MEM = 62,
    EXEC_MAX_EXT_MEM = 78,
    EXEC_INT_VECTS = 84,
    EXEC_THIS_TASK = 276,
    EXEC_ID_NEST_CNT = 294,
    EXEC_TD_NEST_CNT = 295,
    EXEC_MEM_LIST = 322, /* the first of eight lists */
    EXEC_LIB_LIST = 378,
    EXEC_TASK_WAIT = 420, /* the last of them */
    EXEC_LIST_SIZE = 14,
    EXEC_VBLANK_FREQUENCY = 530,
    EXEC_POWER_SUPPLY_FREQUENCY = 531,
    EXEC_ECLOCK_FREQUENCY = 568,
};

enum {
    TC_SIGALLOC = 18,
    TC_SIGRECVD = 26,
    TC_TRAPCODE = 50,
    TC_SPLOWER = 58,
    TC_SPUPPER = 62,
    PR_MSGPORT = 92,
    PR_STACKSIZE = 132,
    PR_RESULT2 = 148,
    PR_CURRENTDIR = 152,
    PR_CIS = 156,
    PR_COS = 160,
    PR_CLI = 172,
    PR_RETURNADDR = 176,
    CLI_COMMANDNAME = 16,
    CLI_MODULE = 60,
};

enum {
    GB_ACTIVIEW = 34,
    GB_COPINIT = 38,
    GB_LOFLIST = 50,
    GB_SHFLIST = 54,
    GB_DISPLAYFLAGS = 206,
    GB_NORMALDISPLAYROWS = 216,
    GB_NORMALDISPLAYCOLUMNS = 218,
    DISPLAY_NTSC = 1,
    DISPLAY_PAL = 4,
    IB_VIEWLORD = 34,
};

enum {
    FIB_DIRENTRYTYPE = 4,
    FIB_FILENAME = 8,
    FIB_FILENAME_SIZE = 108,
    FIB_ENTRYTYPE = 120,
    FIB_SIZE = 124,
    FIB_NUMBLOCKS = 128,
    FIB_SIZEOF = 260,
    ST_USERDIR = 2,
    ST_FILE = -3,
};
