/* The functions of the Amiga's libraries, by their offset below the library's base. */
#pragma once

/* For "exec.library" and 552, "OpenLibrary". NULL if we do not know it. */
const char *library_function_name(const char *library, unsigned offset);
