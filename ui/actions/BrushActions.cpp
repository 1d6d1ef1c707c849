#include "ui/actions/Actions.h"

namespace brushwalk {
namespace {

/// In perspective a level turn is about the upright; in a flat view, about the line of sight.
void addTurnActions(const ActionBuilder& builder, const std::function<bool()>& hasSelection)
{
    ToolBox& tools = builder.workspace.tools;
    const auto addTurn = [&](const char* name, const QString& text, const char* key, const Vec3& step) {
        builder.add({name, text, {QKeySequence(key)}, nullptr, hasSelection},
                    [&tools, step] { tools.turnQuarter(tools.lastPointer().view.worldDirectionOf(step)); });
    };
    addTurn("turnLeft", QMenu::tr("&Left"), "Alt+Left", {0, 0, 1});
    addTurn("turnRight", QMenu::tr("&Right"), "Alt+Right", {0, 0, -1});
    addTurn("pitchForward", QMenu::tr("Pitch &Away"), "Alt+PgUp", {-1, 0, 0});
    addTurn("pitchBack", QMenu::tr("Pitch &Back"), "Alt+PgDown", {1, 0, 0});
    addTurn("rollRight", QMenu::tr("Roll &Clockwise"), "Alt+Up", {0, 1, 0});
    addTurn("rollLeft", QMenu::tr("Roll A&nticlockwise"), "Alt+Down", {0, -1, 0});
}

} // namespace

void addBrushActions(const ActionBuilder& builder)
{
    ToolBox& tools = builder.workspace.tools;
    Document& document = builder.workspace.document;
    const auto hasSelection = [&document] { return !document.selection().empty(); };
    builder.add({"subtract", QMenu::tr("&Subtract"), {QKeySequence("Ctrl+K")}, "subtract", hasSelection},
                [&tools, &document] { tools.report(subtractSelection(document)); });
    builder.add({"hollow", QMenu::tr("&Hollow"), {QKeySequence("Ctrl+Shift+K")}, "hollow", hasSelection},
                [&tools, &document] { tools.report(hollowSelection(document, tools.grid().size)); });
    builder.add({"merge",
                 QMenu::tr("&Merge"),
                 {QKeySequence("Ctrl+J")},
                 "merge",
                 [&document] { return !document.selection().empty() || !document.focus().faces.empty(); }},
                [&tools, &document] { tools.report(mergeSelection(document)); });
    builder.add({"intersect", QMenu::tr("&Intersect"), {QKeySequence("Ctrl+L")}, "intersect", hasSelection},
                [&tools, &document] { tools.report(intersectSelection(document)); });
    builder.menu->addSeparator();
    addTurnActions(builder.submenu(QMenu::tr("&Quarter Turn")), hasSelection);
    builder.add({"mirrorAcross", QMenu::tr("Mirror H&orizontally"), {QKeySequence("Ctrl+F")}, "mirror", hasSelection},
                [&tools] { tools.mirror(tools.lastPointer().view.worldDirectionOf({1, 0, 0})); });
    builder.add({"mirrorUp", QMenu::tr("Mirror &Vertically"), {QKeySequence("Ctrl+Alt+F")}, nullptr, hasSelection},
                [&tools] {
                    const Viewpoint& view = tools.lastPointer().view;
                    tools.mirror(view.flatAxis ? view.worldDirectionOf({0, 1, 0}) : Vec3{0, 1, 0});
                });
    builder.add({"snapSelection",
                 QMenu::tr("Snap Vertices to the &Grid"),
                 {QKeySequence("Ctrl+Shift+V")},
                 nullptr,
                 hasSelection},
                [&tools, &document] { tools.report(snapSelection(document, tools.grid().size)); });
}

} // namespace brushwalk
