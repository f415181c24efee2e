; The message that Workbench starts a program with.

        ifnd    WORKBENCH_STARTUP_I
WORKBENCH_STARTUP_I set 1

        include "exec/ports.i"
        include "dos/dos.i"

        STRUCTURE WBStartup,0
        STRUCT  sm_Message,MN_SIZE
        APTR    sm_Process
        BPTR    sm_Segment
        LONG    sm_NumArgs
        APTR    sm_ToolWindow
        APTR    sm_ArgList
        LABEL   sm_SIZEOF

        STRUCTURE WBArg,0
        BPTR    wa_Lock
        APTR    wa_Name
        LABEL   wa_SIZEOF

        endc
