#include "app/editor/launch.h"
int lacquer::editor::launch(const Names&, const EffectLibrary&) {
    return 1;
}
