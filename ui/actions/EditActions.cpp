#include "editor/document/Edits.h"
#include "ui/actions/Actions.h"

#include <QApplication>

namespace brushwalk {
namespace {

void addHistoryActions(const ActionBuilder& builder)
{
    Document& document = builder.workspace.document;
    QAction* const undo = builder.add({"undo",
                                       QMenu::tr("&Undo"),
                                       {QKeySequence("Ctrl+Z")},
                                       "undo",
                                       [&document] { return document.history().canUndo(); }},
                                      [&document] { document.undo(); });
    QAction* const redo = builder.add({"redo",
                                       QMenu::tr("&Redo"),
                                       {QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")},
                                       "redo",
                                       [&document] { return document.history().canRedo(); }},
                                      [&document] { document.redo(); });
    QObject::connect(&document, &Document::statusChanged, undo, [&document, undo, redo] {
        undo->setText(QMenu::tr("&Undo %1").arg(document.history().undoText()));
        redo->setText(QMenu::tr("&Redo %1").arg(document.history().redoText()));
    });
}

} // namespace

void addEditActions(const ActionBuilder& builder)
{
    Workspace& workspace = builder.workspace;
    Document& document = workspace.document;
    const auto hasSelection = [&document] { return !document.selection().empty(); };
    addHistoryActions(builder);
    builder.menu->addSeparator();
    builder.add({"duplicate", QMenu::tr("&Duplicate"), {QKeySequence("Ctrl+D")}, "duplicate", hasSelection},
                [&workspace] { workspace.tools.report(duplicateSelection(workspace.document)); });
    builder.add({"delete", QMenu::tr("D&elete"), {Qt::Key_Delete, Qt::Key_Backspace}, "delete", hasSelection},
                [&document] { deleteSelection(document); });
    builder.menu->addSeparator();
    builder.add({"selectAll", QMenu::tr("Select &All"), {QKeySequence("Ctrl+A")}},
                [&document] { document.select(everythingIn(document.map())); });
    builder.add({"selectNone", QMenu::tr("Select &None"), {QKeySequence("Ctrl+Shift+A")}, nullptr, hasSelection},
                [&document] { document.select({}); });
    builder.add({"escape", QMenu::tr("&Cancel or Deselect"), {Qt::Key_Escape}}, [&workspace] {
        // An editable list passes the key on as it closes.
        if (QWidget* popup = QApplication::activePopupWidget()) {
            popup->close();
        } else {
            workspace.tools.escape();
        }
    });
}

} // namespace brushwalk
