; FUNCDEF name gives _LVOname the next offset of a library.

        ifnd    EXEC_FUNCDEF_I
EXEC_FUNCDEF_I set 1

FUNCDEF macro
_LVO\1  equ     FUNC_CNT
FUNC_CNT set    FUNC_CNT-6
        endm

FUNC_CNT set    -30

        endc
