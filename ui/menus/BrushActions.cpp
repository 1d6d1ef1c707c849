#include "ui/menus/Actions.h"

namespace brushwalk {

void addBrushActions(const ActionBuilder& builder)
{
    builder.bind({"subtract", QMenu::tr("&Subtract"), {QKeySequence("Ctrl+K")}, "subtract"});
    builder.bind({"hollow", QMenu::tr("&Hollow"), {QKeySequence("Ctrl+Shift+K")}, "hollow"});
    builder.bind({"merge", QMenu::tr("&Merge"), {QKeySequence("Ctrl+J")}, "merge"});
    builder.bind({"intersect", QMenu::tr("&Intersect"), {QKeySequence("Ctrl+L")}, "intersect"});
    builder.menu->addSeparator();
    // In perspective a level turn is about the upright; in a flat view, about the line of sight.
    const ActionBuilder turn = builder.submenu(QMenu::tr("&Quarter Turn"));
    turn.bind({"turnLeft", QMenu::tr("&Left"), {QKeySequence("Alt+Left")}},
              CommandCall{"turnQuarter", {Vec3{0, 0, 1}}});
    turn.bind({"turnRight", QMenu::tr("&Right"), {QKeySequence("Alt+Right")}},
              CommandCall{"turnQuarter", {Vec3{0, 0, -1}}});
    turn.bind({"pitchForward", QMenu::tr("Pitch &Away"), {QKeySequence("Alt+PgUp")}},
              CommandCall{"turnQuarter", {Vec3{-1, 0, 0}}});
    turn.bind({"pitchBack", QMenu::tr("Pitch &Back"), {QKeySequence("Alt+PgDown")}},
              CommandCall{"turnQuarter", {Vec3{1, 0, 0}}});
    turn.bind({"rollRight", QMenu::tr("Roll &Clockwise"), {QKeySequence("Alt+Up")}},
              CommandCall{"turnQuarter", {Vec3{0, 1, 0}}});
    turn.bind({"rollLeft", QMenu::tr("Roll A&nticlockwise"), {QKeySequence("Alt+Down")}},
              CommandCall{"turnQuarter", {Vec3{0, -1, 0}}});
    builder.bind({"mirrorAcross", QMenu::tr("Mirror H&orizontally"), {QKeySequence("Ctrl+F")}, "mirror"});
    builder.bind({"mirrorUp", QMenu::tr("Mirror &Vertically"), {QKeySequence("Ctrl+Alt+F")}});
    builder.bind({"snapSelection", QMenu::tr("Snap Vertices to the &Grid"), {QKeySequence("Ctrl+Shift+V")}});
    builder.bind({"toggleSmoothShading", QMenu::tr("Toggle Smooth Sha&ding")});
}

} // namespace brushwalk
