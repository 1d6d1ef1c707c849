#include "ui/menus/Actions.h"

namespace brushwalk {
namespace {

void addShapeActions(const ActionBuilder& builder)
{
    for (const std::string_view shape : shapeNames) {
        const std::string name(shape);
        builder.bind({"draw " + name, QString::fromStdString(name)}, CommandCall{"drawShape", {name}});
    }
}

void addTerrainActions(const ActionBuilder& builder)
{
    // In the order of the modes.
    const QStringList titles{QMenu::tr("&New Terrain"),     QMenu::tr("&Raise Terrain"),
                             QMenu::tr("&Lower Terrain"),   QMenu::tr("&Smooth Terrain"),
                             QMenu::tr("&Flatten Terrain"), QMenu::tr("Cut &Holes in Terrain"),
                             QMenu::tr("&Paint Terrain")};
    for (int index = 0; index < titles.size(); ++index) {
        const std::string mode(terrainModeNames.at(index));
        builder.bind({"terrain " + mode, titles[index]}, CommandCall{"terrainMode", {mode}});
    }
    builder.menu->addSeparator();
    builder.bind({"widenTerrainBrush", QMenu::tr("&Wider Terrain Brush")});
    builder.bind({"narrowTerrainBrush", QMenu::tr("N&arrower Terrain Brush")});
}

} // namespace

void addToolActions(const ActionBuilder& builder)
{
    ToolBox& tools = builder.workspace.tools;
    const auto addTool = [&](ToolKind kind, const QString& text, const QList<QKeySequence>& keys) {
        const std::string tool(toolNames.at(static_cast<std::size_t>(kind)));
        const std::string name = "tool-" + tool;
        const auto isChosen = [&tools, kind] { return tools.kind() == kind; };
        QAction* const action = builder.asSwitch(
            builder.bind({name, text, keys, name.c_str()}, CommandCall{"toggleTool", {tool}}), isChosen);
        QObject::connect(&tools, &ToolBox::toolChanged, action, [action, isChosen] { action->setChecked(isChosen()); });
    };
    addTool(ToolKind::Select, QMenu::tr("&Select and Draw"), {});
    addTool(ToolKind::Hull, QMenu::tr("&Hull of Points"), {Qt::Key_B});
    addTool(ToolKind::Clip, QMenu::tr("&Clip"), {Qt::Key_C});
    addTool(ToolKind::Vertex, QMenu::tr("&Vertex"), {Qt::Key_V});
    addTool(ToolKind::Edge, QMenu::tr("&Edge"), {Qt::Key_E});
    addTool(ToolKind::Face, QMenu::tr("&Face"), {Qt::Key_F});
    addTool(ToolKind::Rotate, QMenu::tr("&Rotate"), {Qt::Key_R});
    addTool(ToolKind::Scale, QMenu::tr("Sc&ale"), {Qt::Key_T});
    addTool(ToolKind::Shear, QMenu::tr("Shear"), {Qt::Key_G});
    addTool(ToolKind::Terrain, QMenu::tr("&Terrain"), {Qt::Key_Y});
    addTool(ToolKind::Ruler, QMenu::tr("Ru&ler"), {Qt::Key_L});
    addTool(ToolKind::Probe, QMenu::tr("&Probe"), {Qt::Key_O});
    builder.menu->addSeparator();
    addShapeActions(builder.submenu(QMenu::tr("&Draw")));
    addTerrainActions(builder.submenu(QMenu::tr("Sc&ulpt")));
    builder.bind({"confirm", QMenu::tr("Cut or &Make the Hull"), {Qt::Key_Return, Qt::Key_Enter}});
    builder.bind({"clipSide",
                  QMenu::tr("Change What a Clip &Keeps"),
                  {QKeySequence("Ctrl+Return"), QKeySequence("Ctrl+Enter")}});
}

} // namespace brushwalk
