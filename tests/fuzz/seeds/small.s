; A little of everything that an executable can hold.
        xdef    start
        section main,code
start:  lea     list,a0                 ; rastertime: allow no-restore
        move.l  a0,$DFF080
; rastertime: expect fps 50
.wait:  addq.l  #1,count
        bra.s   .wait

        section chips,data_c
list:   dc.l    start,count,$FFFFFFFE

        section variables,bss
count:  ds.l    20
