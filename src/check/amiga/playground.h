#pragma once

#include "check/explore/playground.h"
#include "target/target.h"

Playground *amiga_playground_new(const Target *target);
