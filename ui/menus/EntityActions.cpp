#include "editor/document/DefinitionEdits.h"
#include "runtime/base/Text.h"
#include "ui/menus/Actions.h"
#include "ui/views/PartDisplay.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/Theme.h"
#include "ui/workspace/DefinedMarks.h"

namespace brushwalk {
namespace {

/// A submenu of the loaded definitions' classes of one kind, which is there while any definitions are.
void addDefinedList(const ActionBuilder& builder, const char* name, DefinedClass::Kind kind)
{
    Workspace& workspace = builder.workspace;
    QMenu* const menu = builder.addList(name, QMenu::tr("From &Definitions"), [&workspace, kind](QMenu& list) {
        const std::shared_ptr<const Definitions> definitions = definitionsOf(workspace.document.map());
        for (const DefinedClass* defined : definitions->offered()) {
            if (defined->kind == kind) {
                QAction* const entry =
                    addListEntry(list, workspace.commands, menuText(defined->name), {"useClass", {defined->name}});
                entry->setIcon(swatch(defined->shownColor()));
                entry->setStatusTip(QString::fromStdString(defined->description));
            }
        }
    });
    const auto refresh = [menu, &workspace] {
        menu->menuAction()->setVisible(!workspace.document.map().definitionFiles().empty());
    };
    QObject::connect(&workspace.document, &Document::statusChanged, menu, refresh);
    refresh();
}

void askAndLoadDefinitions(Workspace& workspace, QWidget* window)
{
    Document& document = workspace.document;
    const auto path = askFileToOpen(window, QMenu::tr("Load Entity Definitions"), document.path().parent_path(),
                                    QMenu::tr("Entity definitions (*.fgd);;All files (*)"));
    if (!path) {
        return;
    }
    const Result<Definitions> loaded = addDefinitions(document, *path);
    if (!loaded) {
        showProblem(window, QMenu::tr("The definitions were not loaded."), loaded.error());
        return;
    }
    emit workspace.message(QMenu::tr("Loaded %1: %2. The Entities dock lists them")
                               .arg(toQString(path->filename()),
                                    QString::fromStdString(counted(loaded->classes.size(), "class", "classes"))));
    if (!loaded->warnings.empty()) {
        showProblem(window, QMenu::tr("The definitions were loaded, but not whole."), loaded->warnings.front());
    }
}

void addDefinitionActions(const ActionBuilder& builder)
{
    Workspace& workspace = builder.workspace;
    builder.add({"loadDefinitions", QMenu::tr("&Load Entity Definitions…")},
                [&workspace, window = builder.toolBar->window()] { askAndLoadDefinitions(workspace, window); });
    builder.addList("removeDefinitions", QMenu::tr("&Remove Entity Definitions"), [&workspace](QMenu& list) {
        for (const std::filesystem::path& file : workspace.document.map().look().definitions) {
            addListEntry(list, workspace.commands, menuText(file.string()), {"removeDefinitions", {file.string()}});
        }
    });
    markDefinedEntities(workspace);
}

void addPlacingActions(const ActionBuilder& builder)
{
    ToolBox& tools = builder.workspace.tools;
    const auto addPlacing = [&tools](const ActionBuilder& into, const ActionBuilder::Description& description,
                                     const std::string& className) {
        QAction* const place = into.bind(description, CommandCall{"togglePlacing", {className}});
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
            describeClass(addPlacing(others, {"place " + name, QString::fromStdString(name)}, name), definition);
        }
    }
    addDefinedList(others, "placeDefined", DefinedClass::Kind::Point);
}

void addClassActions(const ActionBuilder& builder)
{
    const ActionBuilder classes = builder.submenu(QMenu::tr("&Make Brushes Into"));
    builder.workspace.contextActions.makeEntity = classes.menu->menuAction();
    for (const EntityClass& definition : entityClasses()) {
        if (definition.canBeBrushes()) {
            const std::string name(definition.name);
            describeClass(
                classes.bind({"make " + name, QString::fromStdString(name)}, CommandCall{"makeEntity", {name}}),
                definition);
        }
    }
    addDefinedList(classes, "makeDefined", DefinedClass::Kind::Brushes);
    classes.menu->addSeparator();
    classes.bind({"makeWorld", QMenu::tr("Part of the &World")});
}

void addInstanceActions(const ActionBuilder& builder)
{
    builder.bind({"addProp", QMenu::tr("Add Prop…")});
    builder.bind({"addInstance", QMenu::tr("Add &Instance…")});
    builder.bind({"editInstance", QMenu::tr("&Edit Instance in Place")});
    builder.bind({"finishInstance", QMenu::tr("&Finish Editing Instance")});
    builder.bind({"discardInstanceEdits", QMenu::tr("&Discard Instance Edits")});
    builder.bind({"makeUnique", QMenu::tr("Make Instance &Unique")});
}

} // namespace

void addEntityActions(const ActionBuilder& builder, PartDisplay& parts)
{
    addPlacingActions(builder);
    addClassActions(builder);
    builder.bind({"toggleSpotLight", QMenu::tr("Toggle &Spot Light")});
    builder.menu->addSeparator();
    addInstanceActions(builder);
    builder.menu->addSeparator();
    addDefinitionActions(builder);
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
