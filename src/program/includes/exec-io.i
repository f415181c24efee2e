; Requests to devices.

        ifnd    EXEC_IO_I
EXEC_IO_I set 1

        include "exec/ports.i"
        include "exec/libraries.i"

        STRUCTURE IO,MN_SIZE
        APTR    IO_DEVICE
        APTR    IO_UNIT
        UWORD   IO_COMMAND
        UBYTE   IO_FLAGS
        BYTE    IO_ERROR
        LABEL   IO_SIZE
        ULONG   IO_ACTUAL
        ULONG   IO_LENGTH
        APTR    IO_DATA
        ULONG   IO_OFFSET
        LABEL   IOSTD_SIZE

        BITDEF  IO,QUICK,0

DEV_BEGINIO             equ -30
DEV_ABORTIO             equ -36

CMD_INVALID             equ 0
CMD_RESET               equ 1
CMD_READ                equ 2
CMD_WRITE               equ 3
CMD_UPDATE              equ 4
CMD_CLEAR               equ 5
CMD_STOP                equ 6
CMD_START               equ 7
CMD_FLUSH               equ 8
CMD_NONSTD              equ 9

BEGINIO macro
        LINKLIB DEV_BEGINIO,IO_DEVICE(a1)
        endm

ABORTIO macro
        LINKLIB DEV_ABORTIO,IO_DEVICE(a1)
        endm

        endc
