/* The files of a small game around a title screen. */
#pragma once

#include "base/folder.h"

/* NewFiles, in an order that leaves nothing for make to bring up to date but the ROM. */
GArray *title_kit_files(GError **error);
