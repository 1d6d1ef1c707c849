#include "editor/document/EntityEdits.h"
#include "ui/PartDisplay.h"
#include "ui/Theme.h"
#include "ui/actions/Actions.h"

namespace brushwalk {
namespace {

void addPlacingActions(const ActionBuilder& builder)
{
    ToolBox& tools = builder.workspace.tools;
    const auto addPlacing = [&tools](const ActionBuilder& into, const ActionBuilder::Description& description,
                                     const std::string& className) {
        QAction* const place = into.add(
            description, [&tools, className] { tools.setPlacing(tools.placing() == className ? "" : className); });
        place->setCheckable(true);
        QObject::connect(&tools, &ToolBox::feedbackChanged, place,
                         [&tools, place, className] { place->setChecked(tools.placing() == className); });
        return place;
    };
    builder.labelButton(addPlacing(builder, {"placeSpawn", QMenu::tr("&Place Spawn"), {Qt::Key_P}, "spawn"}, "spawn"));
    const ActionBuilder others = builder.submenu(QMenu::tr("Place &Other"));
    for (const EntityClass& definition : entityClasses()) {
        if (definition.canBePoint() && definition.role != Role::Spawn) {
            const std::string name(definition.name);
            describeClass(addPlacing(others, {("place " + name).c_str(), QString::fromStdString(name)}, name),
                          definition);
        }
    }
}

void addClassActions(const ActionBuilder& builder)
{
    Document& document = builder.workspace.document;
    const auto hasBrushes = [&document] { return !brushesIn(document.map(), document.selection()).empty(); };
    const ActionBuilder classes = builder.submenu(QMenu::tr("&Make Brushes Into"));
    classes.menu->menuAction()->setObjectName("makeEntity");
    for (const EntityClass& definition : entityClasses()) {
        if (definition.canBeBrushes()) {
            const std::string name(definition.name);
            describeClass(classes.add({("make " + name).c_str(), QString::fromStdString(name), {}, nullptr, hasBrushes},
                                      [&document, name] { setClassOfBrushes(document, name); }),
                          definition);
        }
    }
    classes.menu->addSeparator();
    classes.add({"makeWorld", QMenu::tr("Part of the &World"), {}, nullptr, hasBrushes},
                [&document] { setClassOfBrushes(document, {}); });
}

} // namespace

void describeClass(QAction* action, const EntityClass& definition)
{
    action->setIcon(swatch(definition.color));
    action->setStatusTip(QString::fromUtf8(definition.help));
}

void addEntityActions(const ActionBuilder& builder, PartDisplay& parts)
{
    addPlacingActions(builder);
    addClassActions(builder);
    builder.menu->addSeparator();

    QAction* const preview = builder.add({"previewMotion", QMenu::tr("Pre&view Motion"), {Qt::Key_M}, "motion"},
                                         [&parts] { parts.setPreviewing(!parts.isPreviewing()); });
    preview->setCheckable(true);
    QObject::connect(&parts, &PartDisplay::previewingChanged, preview, &QAction::setChecked);
    QAction* const all = builder.add({"markAllParts", QMenu::tr("Show &All Paths and Links")},
                                     [&parts] { parts.setMarkingAll(!parts.isMarkingAll()); });
    all->setCheckable(true);
    all->setChecked(parts.isMarkingAll());
}

} // namespace brushwalk
