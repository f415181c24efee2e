; Files, locks and return codes.

        ifnd    DOS_DOS_I
DOS_DOS_I set 1

        include "exec/types.i"

DOSNAME macro
        dc.b    'dos.library',0
        endm

BPTR    macro
\1      equ     SOFFSET
SOFFSET set     SOFFSET+4
        endm

BSTR    macro
\1      equ     SOFFSET
SOFFSET set     SOFFSET+4
        endm

DOSTRUE                 equ -1
DOSFALSE                equ 0
MODE_READWRITE          equ 1004
MODE_OLDFILE            equ 1005
MODE_READONLY           equ 1005
MODE_NEWFILE            equ 1006
OFFSET_BEGINNING        equ -1
OFFSET_BEGINING         equ -1
OFFSET_CURRENT          equ 0
OFFSET_END              equ 1
SHARED_LOCK             equ -2
ACCESS_READ             equ -2
EXCLUSIVE_LOCK          equ -1
ACCESS_WRITE            equ -1
TICKS_PER_SECOND        equ 50
RETURN_OK               equ 0
RETURN_WARN             equ 5
RETURN_ERROR            equ 10
RETURN_FAIL             equ 20

        STRUCTURE DateStamp,0
        LONG    ds_Days
        LONG    ds_Minute
        LONG    ds_Tick
        LABEL   ds_SIZEOF

        STRUCTURE FileInfoBlock,0
        LONG    fib_DiskKey
        LONG    fib_DirEntryType
        STRUCT  fib_FileName,108
        LONG    fib_Protection
        LONG    fib_EntryType
        LONG    fib_Size
        LONG    fib_NumBlocks
        STRUCT  fib_DateStamp,ds_SIZEOF
        STRUCT  fib_Comment,80
        UWORD   fib_OwnerUID
        UWORD   fib_OwnerGID
        STRUCT  fib_Reserved,32
        LABEL   fib_SIZEOF

        BITDEF  FIB,DELETE,0
        BITDEF  FIB,EXECUTE,1
        BITDEF  FIB,WRITE,2
        BITDEF  FIB,READ,3
        BITDEF  FIB,ARCHIVE,4
        BITDEF  FIB,PURE,5
        BITDEF  FIB,SCRIPT,6

        STRUCTURE InfoData,0
        LONG    id_NumSoftErrors
        LONG    id_UnitNumber
        LONG    id_DiskState
        LONG    id_NumBlocks
        LONG    id_NumBlocksUsed
        LONG    id_BytesPerBlock
        LONG    id_DiskType
        BPTR    id_VolumeNode
        LONG    id_InUse
        LABEL   id_SIZEOF

ERROR_NO_FREE_STORE     equ 103
ERROR_OBJECT_IN_USE     equ 202
ERROR_OBJECT_EXISTS     equ 203
ERROR_DIR_NOT_FOUND     equ 204
ERROR_OBJECT_NOT_FOUND  equ 205
ERROR_BAD_STREAM_NAME   equ 206
ERROR_OBJECT_TOO_LARGE  equ 207
ERROR_ACTION_NOT_KNOWN  equ 209
ERROR_INVALID_COMPONENT_NAME equ 210
ERROR_INVALID_LOCK      equ 211
ERROR_OBJECT_WRONG_TYPE equ 212
ERROR_DISK_NOT_VALIDATED equ 213
ERROR_DISK_WRITE_PROTECTED equ 214
ERROR_SEEK_ERROR        equ 219
ERROR_DISK_FULL         equ 221
ERROR_DELETE_PROTECTED  equ 222
ERROR_WRITE_PROTECTED   equ 223
ERROR_READ_PROTECTED    equ 224
ERROR_NOT_A_DOS_DISK    equ 225
ERROR_NO_DISK           equ 226
ERROR_NO_MORE_ENTRIES   equ 232

        BITDEF  SIGBREAK,CTRL_C,12
        BITDEF  SIGBREAK,CTRL_D,13
        BITDEF  SIGBREAK,CTRL_E,14
        BITDEF  SIGBREAK,CTRL_F,15

        endc
