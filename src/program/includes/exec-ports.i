; Message ports and messages.

        ifnd    EXEC_PORTS_I
EXEC_PORTS_I set 1

        include "exec/lists.i"

        STRUCTURE MP,LN_SIZE
        UBYTE   MP_FLAGS
        UBYTE   MP_SIGBIT
        APTR    MP_SIGTASK
        STRUCT  MP_MSGLIST,LH_SIZE
        LABEL   MP_SIZE

MP_SOFTINT              equ MP_SIGTASK
PF_ACTION               equ 3
PA_SIGNAL               equ 0
PA_SOFTINT              equ 1
PA_IGNORE               equ 2

        STRUCTURE MN,LN_SIZE
        APTR    MN_REPLYPORT
        UWORD   MN_LENGTH
        LABEL   MN_SIZE

        endc
