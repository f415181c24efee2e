; The requirements of AllocMem, and the lists of free memory.

        ifnd    EXEC_MEMORY_I
EXEC_MEMORY_I set 1

        include "exec/nodes.i"

MEMF_ANY                equ 0

        BITDEF  MEM,PUBLIC,0
        BITDEF  MEM,CHIP,1
        BITDEF  MEM,FAST,2
        BITDEF  MEM,LOCAL,8
        BITDEF  MEM,24BITDMA,9
        BITDEF  MEM,KICK,10
        BITDEF  MEM,CLEAR,16
        BITDEF  MEM,LARGEST,17
        BITDEF  MEM,REVERSE,18
        BITDEF  MEM,TOTAL,19
        BITDEF  MEM,NO_EXPUNGE,31

MEM_BLOCKSIZE           equ 8
MEM_BLOCKMASK           equ 7

        STRUCTURE ML,LN_SIZE
        UWORD   ML_NUMENTRIES
        LABEL   ML_ME
        LABEL   ML_SIZE

        STRUCTURE ME,0
        LABEL   ME_REQS
        APTR    ME_ADDR
        ULONG   ME_LENGTH
        LABEL   ME_SIZE

        STRUCTURE MH,LN_SIZE
        UWORD   MH_ATTRIBUTES
        APTR    MH_FIRST
        APTR    MH_LOWER
        APTR    MH_UPPER
        ULONG   MH_FREE
        LABEL   MH_SIZE

        STRUCTURE MC,0
        APTR    MC_NEXT
        ULONG   MC_BYTES
        LABEL   MC_SIZE

        endc
