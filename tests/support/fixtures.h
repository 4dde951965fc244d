#pragma once

// What nearly every test needs.
#include "tests/support/looks.h"
#include "tests/support/pictures.h"
#include "tests/support/temp_folder.h"
