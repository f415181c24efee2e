; The base of intuition.library.

        ifnd    INTUITION_INTUITIONBASE_I
INTUITION_INTUITIONBASE_I set 1

        include "exec/libraries.i"
        include "graphics/view.i"

SOFFSET set     LIB_SIZE
        STRUCT  ib_ViewLord,v_SIZEOF
        APTR    ib_ActiveWindow
        APTR    ib_ActiveScreen
        APTR    ib_FirstScreen
        ULONG   ib_Flags
        WORD    ib_MouseY
        WORD    ib_MouseX
        ULONG   ib_Seconds
        ULONG   ib_Micros

        endc
