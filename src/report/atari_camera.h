#pragma once

#include "check/atari/player.h"
#include "report/camera.h"

/* Gives the camera a place to start from, later than those that it has. */
void atari_camera_remember(Camera *camera, Moment *moment);
