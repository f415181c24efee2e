/* Which files a source may read, and where the names in its INCLUDE and INCBIN lines lead. */
#pragma once

#include "program/program.h"

typedef struct Project Project;

/* Of the options, it takes the include folders and the watch. */
Project *project_new(const char *source_path, const LoadOptions *options);
void project_free(Project *project);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Project, project_free)

/* The two searches give a path from the current folder, or NULL. The first looks where dasm would, in the
 * source's folder and the -I folders. */
char *project_find(Project *project, const char *name);
/* The second looks in the folder of the file `includer`, the folders above the source and the current one. */
char *project_find_nearby(Project *project, const char *name, const char *includer);

/* Fails if the file, once links are followed, is not the project's. */
bool project_admits(const Project *project, const char *path, GError **error);
