/* A loaded program together with the hardware that it is to run on. */
#pragma once

#include "atari/cartridge.h"
#include "machine/machine.h"
#include "program/program.h"

typedef struct {
    LoadOptions load;
    const char *cart; /* NULL to detect */
    Tv tv;
} TargetOptions;

typedef struct {
    Program *program;
    Cartridge cart;
    Tv tv;
    uint32_t lead; /* bytes of ROM before the program's image */
} Target;

Target *target_load(const char *path, const TargetOptions *options, GError **error);
void target_free(Target *target);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Target, target_free)

/* The ROM that a program makes. dasm writes from the first byte that a source sets to the last, so a source that
 * begins past the start of its bank, or sets no BRK vector, is filled out to whole banks. */
GBytes *target_rom(const Program *program, uint32_t *lead);

/* At power-on. The target must outlive it. */
Machine *target_machine(const Target *target);
