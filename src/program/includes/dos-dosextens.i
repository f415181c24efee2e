; Processes, and the shell that started one.

        ifnd    DOS_DOSEXTENS_I
DOS_DOSEXTENS_I set 1

        include "exec/tasks.i"
        include "exec/ports.i"
        include "exec/libraries.i"
        include "exec/semaphores.i"
        include "dos/dos.i"

        STRUCTURE Process,0
        STRUCT  pr_Task,TC_SIZE
        STRUCT  pr_MsgPort,MP_SIZE
        WORD    pr_Pad
        BPTR    pr_SegList
        LONG    pr_StackSize
        APTR    pr_GlobVec
        LONG    pr_TaskNum
        BPTR    pr_StackBase
        LONG    pr_Result2
        BPTR    pr_CurrentDir
        BPTR    pr_CIS
        BPTR    pr_COS
        APTR    pr_ConsoleTask
        APTR    pr_FileSystemTask
        BPTR    pr_CLI
        APTR    pr_ReturnAddr
        APTR    pr_PktWait
        APTR    pr_WindowPtr
        BPTR    pr_HomeDir
        LONG    pr_Flags
        APTR    pr_ExitCode
        LONG    pr_ExitData
        APTR    pr_Arguments
        STRUCT  pr_LocalVars,MLH_SIZE
        APTR    pr_ShellPrivate
        BPTR    pr_CES
        LABEL   pr_SIZEOF

        STRUCTURE FileHandle,0
        APTR    fh_Link
        APTR    fh_Interactive
        APTR    fh_Type
        LONG    fh_Buf
        LONG    fh_Pos
        LONG    fh_End
        LONG    fh_Funcs
        LONG    fh_Func2
        LONG    fh_Func3
        LONG    fh_Args
        LONG    fh_Arg2
        LABEL   fh_SIZEOF

fh_Func1                equ fh_Funcs
fh_Arg1                 equ fh_Args

        STRUCTURE CommandLineInterface,0
        LONG    cli_Result2
        BSTR    cli_SetName
        BPTR    cli_CommandDir
        LONG    cli_ReturnCode
        BSTR    cli_CommandName
        LONG    cli_FailLevel
        BSTR    cli_Prompt
        BPTR    cli_StandardInput
        BPTR    cli_CurrentInput
        BSTR    cli_CommandFile
        LONG    cli_Interactive
        LONG    cli_Background
        BPTR    cli_CurrentOutput
        LONG    cli_DefaultStack
        BPTR    cli_StandardOutput
        BPTR    cli_Module
        LABEL   cli_SIZEOF

        STRUCTURE FileLock,0
        BPTR    fl_Link
        LONG    fl_Key
        LONG    fl_Access
        APTR    fl_Task
        BPTR    fl_Volume
        LABEL   fl_SIZEOF

        endc
