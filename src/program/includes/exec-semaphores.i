; Signal semaphores.

        ifnd    EXEC_SEMAPHORES_I
EXEC_SEMAPHORES_I set 1

        include "exec/ports.i"

        STRUCTURE SSR,MLN_SIZE
        APTR    SSR_WAITER
        LABEL   SSR_SIZE

        STRUCTURE SS,LN_SIZE
        WORD    SS_NESTCOUNT
        STRUCT  SS_WAITQUEUE,MLH_SIZE
        STRUCT  SS_MULTIPLELINK,SSR_SIZE
        APTR    SS_OWNER
        WORD    SS_QUEUECOUNT
        LABEL   SS_SIZE

        endc
