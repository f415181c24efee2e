; Tasks and signals.

        ifnd    EXEC_TASKS_I
EXEC_TASKS_I set 1

        include "exec/ports.i"

        STRUCTURE TC_Struct,LN_SIZE
        UBYTE   TC_FLAGS
        UBYTE   TC_STATE
        BYTE    TC_IDNESTCNT
        BYTE    TC_TDNESTCNT
        ULONG   TC_SIGALLOC
        ULONG   TC_SIGWAIT
        ULONG   TC_SIGRECVD
        ULONG   TC_SIGEXCEPT
        LABEL   tc_ETask
        UWORD   TC_TRAPALLOC
        UWORD   TC_TRAPABLE
        APTR    TC_EXCEPTDATA
        APTR    TC_EXCEPTCODE
        APTR    TC_TRAPDATA
        APTR    TC_TRAPCODE
        APTR    TC_SPREG
        APTR    TC_SPLOWER
        APTR    TC_SPUPPER
        APTR    TC_SWITCH
        APTR    TC_LAUNCH
        STRUCT  TC_MEMENTRY,LH_SIZE
        APTR    TC_Userdata
        LABEL   TC_SIZE

        BITDEF  T,PROCTIME,0
        BITDEF  T,ETASK,3
        BITDEF  T,STACKCHK,4
        BITDEF  T,EXCEPT,5
        BITDEF  T,SWITCH,6
        BITDEF  T,LAUNCH,7

TS_INVALID              equ 0
TS_ADDED                equ 1
TS_RUN                  equ 2
TS_READY                equ 3
TS_WAIT                 equ 4
TS_EXCEPT               equ 5
TS_REMOVED              equ 6

        BITDEF  SIG,ABORT,0
        BITDEF  SIG,CHILD,1
        BITDEF  SIG,BLIT,4
        BITDEF  SIG,SINGLE,4
        BITDEF  SIG,INTUITION,5
        BITDEF  SIG,NET,7
        BITDEF  SIG,DOS,8

        endc
