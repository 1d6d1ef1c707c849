#include "ui/actions/Actions.h"

namespace brushwalk {
namespace {

void addShapeActions(const ActionBuilder& builder)
{
    ToolBox& tools = builder.workspace.tools;
    for (std::size_t index = 0; index < shapeNames.size(); ++index) {
        const std::string name(shapeNames.at(index));
        builder.add({("draw " + name).c_str(), QString::fromStdString(name)}, [&tools, index] {
            ShapeOptions shape = tools.bench().shape;
            shape.kind = static_cast<ShapeKind>(index);
            tools.setShape(shape);
        });
    }
}

} // namespace

void addToolActions(const ActionBuilder& builder)
{
    ToolBox& tools = builder.workspace.tools;
    const auto addTool = [&](ToolKind kind, const char* name, const QString& text, const QList<QKeySequence>& keys) {
        const auto isChosen = [&tools, kind] { return tools.kind() == kind; };
        QAction* const action = builder.addSwitch({name, text, keys, name}, isChosen, [&tools, kind] {
            tools.choose(tools.kind() == kind ? ToolKind::Select : kind);
        });
        QObject::connect(&tools, &ToolBox::toolChanged, action, [action, isChosen] { action->setChecked(isChosen()); });
    };
    addTool(ToolKind::Select, "tool-select", QMenu::tr("&Select and Draw"), {});
    addTool(ToolKind::Hull, "tool-hull", QMenu::tr("&Hull of Points"), {Qt::Key_B});
    addTool(ToolKind::Clip, "tool-clip", QMenu::tr("&Clip"), {Qt::Key_C});
    addTool(ToolKind::Vertex, "tool-vertex", QMenu::tr("&Vertex"), {Qt::Key_V});
    addTool(ToolKind::Edge, "tool-edge", QMenu::tr("&Edge"), {Qt::Key_E});
    addTool(ToolKind::Face, "tool-face", QMenu::tr("&Face"), {Qt::Key_F});
    addTool(ToolKind::Rotate, "tool-rotate", QMenu::tr("&Rotate"), {Qt::Key_R});
    addTool(ToolKind::Scale, "tool-scale", QMenu::tr("Sc&ale"), {Qt::Key_T});
    addTool(ToolKind::Shear, "tool-shear", QMenu::tr("Shear"), {Qt::Key_G});
    addTool(ToolKind::Ruler, "tool-ruler", QMenu::tr("Ru&ler"), {Qt::Key_L});
    addTool(ToolKind::Probe, "tool-probe", QMenu::tr("&Probe"), {Qt::Key_O});
    builder.menu->addSeparator();
    addShapeActions(builder.submenu(QMenu::tr("&Draw")));
    builder.add({"confirm", QMenu::tr("Cut or &Make the Hull"), {Qt::Key_Return, Qt::Key_Enter}},
                [&tools] { tools.confirm(); });
    builder.add(
        {"clipSide", QMenu::tr("Change What a Clip &Keeps"), {QKeySequence("Ctrl+Return"), QKeySequence("Ctrl+Enter")}},
        [&tools] { tools.setClipKeep(static_cast<ClipKeep>((static_cast<int>(tools.bench().clipKeep) + 1) % 3)); });
}

} // namespace brushwalk
