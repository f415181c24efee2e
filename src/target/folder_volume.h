/* The files in a program's folder and below it, for the Amiga's dos.library to read. */
#pragma once

#include "base/file_watch.h"
#include "machine/volume.h"

/* Nothing is read until the program asks for it. The watch, which may be NULL, is told of each file then.
 * Free it with its `free`. */
Volume *folder_volume_new(const char *folder, FileWatch *watch);
