/* Our stand-ins for the system's include files. */
#pragma once

#include <glib.h>

/* Equates for the constants that a linker would take from amiga.lib. */
GBytes *amiga_library_source(void);

/* The text for a name such as "include:exec/types.i", or NULL. `shown` gets the name for messages. */
GBytes *amiga_include(const char *name, char **shown);
