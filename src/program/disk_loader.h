/* Loads the program that a disk starts. */
#pragma once

#include "program/store.h"

Program *disk_load(const char *path, GBytes *contents, const LoadOptions *options, GError **error);
