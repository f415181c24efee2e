; The node that starts most of the system's structures.

        ifnd    EXEC_NODES_I
EXEC_NODES_I set 1

        include "exec/types.i"

        STRUCTURE LN,0
        APTR    LN_SUCC
        APTR    LN_PRED
        UBYTE   LN_TYPE
        BYTE    LN_PRI
        APTR    LN_NAME
        LABEL   LN_SIZE

        STRUCTURE MLN,0
        APTR    MLN_SUCC
        APTR    MLN_PRED
        LABEL   MLN_SIZE

NT_UNKNOWN              equ 0
NT_TASK                 equ 1
NT_INTERRUPT            equ 2
NT_DEVICE               equ 3
NT_MSGPORT              equ 4
NT_MESSAGE              equ 5
NT_FREEMSG              equ 6
NT_REPLYMSG             equ 7
NT_RESOURCE             equ 8
NT_LIBRARY              equ 9
NT_MEMORY               equ 10
NT_SOFTINT              equ 11
NT_FONT                 equ 12
NT_PROCESS              equ 13
NT_SEMAPHORE            equ 14
NT_SIGNALSEM            equ 15
NT_BOOTNODE             equ 16
NT_KICKMEM              equ 17
NT_GRAPHICS             equ 18
NT_DEATHMESSAGE         equ 19
NT_USER                 equ 254
NT_EXTENDED             equ 255

        endc
