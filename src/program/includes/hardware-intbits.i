; The bits of INTENA and INTREQ.

        ifnd    HARDWARE_INTBITS_I
HARDWARE_INTBITS_I set 1

INTB_TBE                equ 0
INTB_DSKBLK             equ 1
INTB_SOFTINT            equ 2
INTB_PORTS              equ 3
INTB_COPER              equ 4
INTB_VERTB              equ 5
INTB_BLIT               equ 6
INTB_AUD0               equ 7
INTB_AUD1               equ 8
INTB_AUD2               equ 9
INTB_AUD3               equ 10
INTB_RBF                equ 11
INTB_DSKSYNC            equ 12
INTB_EXTER              equ 13
INTB_INTEN              equ 14
INTB_SETCLR             equ 15

INTF_TBE                equ 1<<0
INTF_DSKBLK             equ 1<<1
INTF_SOFTINT            equ 1<<2
INTF_PORTS              equ 1<<3
INTF_COPER              equ 1<<4
INTF_VERTB              equ 1<<5
INTF_BLIT               equ 1<<6
INTF_AUD0               equ 1<<7
INTF_AUD1               equ 1<<8
INTF_AUD2               equ 1<<9
INTF_AUD3               equ 1<<10
INTF_RBF                equ 1<<11
INTF_DSKSYNC            equ 1<<12
INTF_EXTER              equ 1<<13
INTF_INTEN              equ 1<<14
INTF_SETCLR             equ 1<<15

        endc
