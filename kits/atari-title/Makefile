RASTERTIME ?= rastertime
DASM ?= dasm

# What is on the title screen: `rastertime title --help` has the choices.
TITLE = logo.png --menu START,PASSWD

# Starts a game and moves about, so that more than the title is checked.
PLAY = fire@30-34,right@60-150,up@100-200,left@220-330,down@300-420

game.bin: game.asm title.asm vcs.h
	$(DASM) game.asm -f3 -o$@ -lgame.lst -sgame.sym

title.asm: logo.png Makefile
	$(RASTERTIME) title $(TITLE) --asm $@

check: game.bin
	$(RASTERTIME) check game.asm --strict --input $(PLAY)

game.gif: game.bin
	$(RASTERTIME) run game.bin --input $(PLAY) --gif $@

play: title.asm
	$(RASTERTIME) play game.asm

stella: game.bin
	stella game.bin

clean:
	rm -f game.bin game.lst game.sym game.gif

.PHONY: check play stella clean

# dasm leaves a ROM behind even when it fails.
.DELETE_ON_ERROR:
