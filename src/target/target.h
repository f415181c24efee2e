/* A loaded program together with the hardware that it is to run on. */
#pragma once

#include "atari/cartridge.h"
#include "machine/input_script.h"
#include "machine/machine.h"
#include "machine/volume.h"
#include "program/program.h"

/* In bytes. */
typedef struct {
    uint32_t chip, slow, fast;
} AmigaRam;

#define STANDARD_RAM ((AmigaRam){512 << 10, 512 << 10, 0})

/* All zeros asks for the defaults. What does not apply to the program's machine is refused. */
typedef struct {
    LoadOptions load;
    const char *cart; /* NULL to detect */
    Tv tv;
    AmigaRam ram;
    double fps;
    const InputScript *input; /* to see that the machine has its controls */
} TargetOptions;

typedef struct {
    Program *program;
    Platform platform;
    Tv tv;
    /* The 2600: */
    Cartridge cart;
    uint32_t lead; /* bytes of ROM before the program's image */
    /* The Amiga: */
    AmigaRam ram;
    double fps; /* the rate that the main loop is meant to have, or 0 for a pass a frame */
    uint32_t *hunk_addresses;
    Volume *volume; /* the program's folder */
} Target;

Target *target_load(const char *path, const TargetOptions *options, GError **error);
void target_free(Target *target);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Target, target_free)

/* The ROM that a 2600 program makes. dasm writes from the first byte that a source sets to the last, so a source that
 * begins past the start of its bank, or sets no BRK vector, is filled out to whole banks. */
GBytes *target_rom(const Program *program, uint32_t *lead);

/* At power-on. The target must outlive it. */
Machine *target_machine(const Target *target);
