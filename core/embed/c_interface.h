#pragma once

// The library hides every symbol by default, and exports those that this header declares.
#pragma GCC visibility push(default)
#include <lacquer/lacquer_c.h>
#pragma GCC visibility pop
