#pragma once

#include "check/amiga/checker.h"
#include "report/camera.h"

/* A camera that starts from a finished run's snapshots, and knows its waits. The checker must outlive it. */
Camera *amiga_camera_of(const AmigaChecker *checker, Report *strings);
