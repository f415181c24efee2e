#pragma once

#include "check/explore/playground.h"
#include "target/target.h"

Playground *atari_playground_new(const Target *target);
