; Doubly linked lists.

        ifnd    EXEC_LISTS_I
EXEC_LISTS_I set 1

        include "exec/nodes.i"

        STRUCTURE LH,0
        APTR    LH_HEAD
        APTR    LH_TAIL
        APTR    LH_TAILPRED
        UBYTE   LH_TYPE
        UBYTE   LH_pad
        LABEL   LH_SIZE

        STRUCTURE MLH,0
        APTR    MLH_HEAD
        APTR    MLH_TAIL
        APTR    MLH_TAILPRED
        LABEL   MLH_SIZE

NEWLIST macro
        move.l  \1,LH_TAILPRED(\1)
        addq.l  #LH_TAIL,\1
        clr.l   (\1)
        move.l  \1,-(\1)
        endm

        endc
