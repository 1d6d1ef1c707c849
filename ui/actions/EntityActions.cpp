#include "editor/document/DefinitionEdits.h"
#include "editor/document/EntityEdits.h"
#include "runtime/base/Text.h"
#include "ui/DefinedClasses.h"
#include "ui/Dialogs.h"
#include "ui/PartDisplay.h"
#include "ui/Theme.h"
#include "ui/actions/Actions.h"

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
                list.addAction(swatch(defined->shownColor()), menuText(defined->name), &list,
                               [&workspace, className = defined->name] { useClass(workspace.tools, className); })
                    ->setStatusTip(QString::fromStdString(defined->description));
            }
        }
    });
    const auto refresh = [menu, &workspace] {
        menu->menuAction()->setVisible(!workspace.document.map().look().definitions.empty());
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
    Document& document = workspace.document;
    builder.add({"loadDefinitions", QMenu::tr("&Load Entity Definitions…")},
                [&workspace, window = builder.toolBar->window()] { askAndLoadDefinitions(workspace, window); });
    builder.addList("removeDefinitions", QMenu::tr("&Remove Entity Definitions"), [&document](QMenu& list) {
        for (const std::filesystem::path& file : document.map().look().definitions) {
            list.addAction(menuText(file.string()), &list, [&document, file] { removeDefinitions(document, file); });
        }
    });
    markDefinedEntities(workspace);
}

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
    addDefinedList(others, "placeDefined", DefinedClass::Kind::Point);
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
    addDefinedList(classes, "makeDefined", DefinedClass::Kind::Brushes);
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
