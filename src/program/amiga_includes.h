/* Our stand-ins for the system's include files. */
#pragma once

#include <glib.h>

/* Defines what a linker would take from amiga.lib. */
#define AMIGA_LIBRARY_INCLUDE "amiga_lib.i"

/* The text for a name such as "include:exec/types.i", or NULL. `shown` gets the name for messages. */
GBytes *amiga_include(const char *name, char **shown);
