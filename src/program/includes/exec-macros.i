; Macros that call library functions by name.

        ifnd    EXEC_MACROS_I
EXEC_MACROS_I set 1

JSRLIB  macro
        xref    _LVO\1
        jsr     _LVO\1(a6)
        endm

JMPLIB  macro
        xref    _LVO\1
        jmp     _LVO\1(a6)
        endm

CLEAR   macro
        moveq   #0,\1
        endm

CLEARA  macro
        suba.l  \1,\1
        endm

        endc
