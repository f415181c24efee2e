; Starts a fuzzed program so that it gets far: it has the libraries, a display, and handlers that step over a fault.
; The harness supplies body, handler, data and chip.
        section code,code
        move.l  4.w,a6
        move.l  a6,exec
        lea     names(pc),a2
        lea     graphics(pc),a3
        moveq   #3-1,d7
.open:  move.l  a2,a1
        jsr     -408(a6)                ; OldOpenLibrary
        move.l  d0,(a3)+
.skip:  tst.b   (a2)+
        bne.s   .skip
        dbra    d7,.open
        lea     cia_name(pc),a1
        jsr     -498(a6)                ; OpenResource
        move.l  d0,(a3)
        lea     $DFF000,a5
        lea     chip,a4
        bra     body

catch:  lea     $10.w,a0                ; from an illegal instruction to line F
        moveq   #8-1,d0
.next:  move.l  #step_over,(a0)+
        dbra    d0,.next
        rts

step_over:
        addq.l  #2,2(sp)
        rte

exec:           dc.l    0
graphics:       dc.l    0
intuition:      dc.l    0
dos:            dc.l    0
cia:            dc.l    0
flag:           dc.l    0
results:        ds.l    4
names:          dc.b    'graphics.library',0,'intuition.library',0,'dos.library',0
cia_name:       dc.b    'ciab.resource',0
timer_name:     dc.b    'timer.device',0
audio_name:     dc.b    'audio.device',0
disk_name:      dc.b    'trackdisk.device',0
file_name:      dc.b    'data/level',0
folder_name:    dc.b    'data',0
outside_name:   dc.b    '/outside',0
dots_name:      dc.b    '../outside',0
link_name:      dc.b    'link',0
console_name:   dc.b    'CON:',0
                even
