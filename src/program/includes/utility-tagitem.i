; Lists of tags.

        ifnd    UTILITY_TAGITEM_I
UTILITY_TAGITEM_I set 1

        include "exec/types.i"

        STRUCTURE TagItem,0
        ULONG   ti_Tag
        ULONG   ti_Data
        LABEL   ti_SIZEOF

TAG_DONE                equ 0
TAG_END                 equ 0
TAG_IGNORE              equ 1
TAG_MORE                equ 2
TAG_SKIP                equ 3
TAG_USER                equ $80000000

        endc
