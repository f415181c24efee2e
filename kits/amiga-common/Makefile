RASTERTIME ?= rastertime

# The executable and the disk are named after this.
NAME = game
MAIN = $(firstword $(wildcard game.c game.s))

# Further C or assembly sources to link, and files or folders to put on the disk.
WITH =
DATA =

# 1 waits with the vertical-blank interrupt, 0 by polling.
INTERRUPT = 0
# 1 shows the raster time in the border.
BAR = 0
# Leave this empty to keep symbols and line numbers for a debugger.
STRIP = --strip

# Starts a game, moves about and quits, so that more than the title is checked.
PLAY = fire@60-64,right@80-130,up@140-170,down@260-310,left@330-360,up@420-440,lmb@580-585

PROGRAM = $(MAIN) $(addprefix --with ,$(WITH)) -DLOOP_INTERRUPT=$(INTERRUPT) -DLOOP_RASTER_BAR=$(BAR)

all: $(NAME) $(NAME).adf

# A build takes a moment, so it is always done: no include, data file or switch can be out of date.
$(NAME): always
	$(RASTERTIME) build $(PROGRAM) $(STRIP) -o $@

$(NAME).adf: always
	$(RASTERTIME) build $(PROGRAM) $(STRIP) $(addprefix --data ,$(DATA)) -o $@

# An NTSC frame is the shorter by 50 lines.
check:
	$(RASTERTIME) check $(PROGRAM) --strict --input $(PLAY) --tv pal
	$(RASTERTIME) check $(PROGRAM) --strict --input $(PLAY) --tv ntsc

$(NAME).gif: always
	$(RASTERTIME) run $(PROGRAM) --input $(PLAY) --frames 500 --gif $@

play:
	$(RASTERTIME) play $(PROGRAM)

boot: $(NAME).adf
	fs-uae --amiga_model=A500 --floppy_drive_0="$$PWD/$<"

clean:
	rm -f $(NAME) $(NAME).adf $(NAME).gif

.PHONY: all always check play boot clean
