#include "editor/document/Clipboard.h"
#include "editor/document/Edits.h"
#include "ui/menus/Actions.h"
#include "ui/walktest/PlayMode.h"

#include <QApplication>
#include <QClipboard>
#include <QMimeData>

namespace brushwalk {
namespace {

/// Beside the `.map` text that other editors read, since that cannot hold all that we have.
constexpr const char* ownFormat = "application/x-brushwalk-map";

void addHistoryActions(const ActionBuilder& builder)
{
    Document& document = builder.workspace.document;
    QAction* const undo = builder.bind({"undo", QMenu::tr("&Undo"), {QKeySequence("Ctrl+Z")}, "undo"});
    QAction* const redo =
        builder.bind({"redo", QMenu::tr("&Redo"), {QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")}, "redo"});
    QObject::connect(&document, &Document::statusChanged, undo, [&document, undo, redo] {
        undo->setText(QMenu::tr("&Undo %1").arg(document.history().undoText()));
        redo->setText(QMenu::tr("&Redo %1").arg(document.history().redoText()));
    });
}

void addClipboardActions(const ActionBuilder& builder, const std::function<bool()>& hasSelection)
{
    Workspace& workspace = builder.workspace;
    const auto copy = [&workspace] {
        auto data = std::make_unique<QMimeData>();
        data->setText(QString::fromStdString(selectionAsQuakeText(workspace.document)));
        data->setData(ownFormat, QByteArray::fromStdString(selectionAsText(workspace.document)));
        QApplication::clipboard()->setMimeData(data.release());
    };
    const auto paste = [&workspace](const std::optional<Pointer>& pointer) {
        const QMimeData* const data = QApplication::clipboard()->mimeData();
        const bool isOurs = data != nullptr && data->hasFormat(ownFormat);
        workspace.pasteText(isOurs ? QString::fromUtf8(data->data(ownFormat)) : QApplication::clipboard()->text(),
                            QMenu::tr("The clipboard"), pointer);
    };
    builder.add({"cut", QMenu::tr("Cu&t"), {QKeySequence("Ctrl+X")}, nullptr, hasSelection}, [&workspace, copy] {
        copy();
        deleteSelection(workspace.document);
    });
    builder.add({"copy", QMenu::tr("&Copy"), {QKeySequence("Ctrl+C")}, nullptr, hasSelection}, copy);
    builder.add({"paste", QMenu::tr("&Paste"), {QKeySequence("Ctrl+V")}},
                [&workspace, paste] { paste(workspace.tools.lastPointer()); });
    builder.add({"pasteInPlace", QMenu::tr("Paste &in Place"), {QKeySequence("Ctrl+Alt+V")}},
                [paste] { paste(std::nullopt); });
}

} // namespace

void addEditActions(const ActionBuilder& builder, PlayMode& play)
{
    Workspace& workspace = builder.workspace;
    Document& document = workspace.document;
    const auto hasSelection = [&document] { return !document.selection().empty(); };
    addHistoryActions(builder);
    builder.menu->addSeparator();
    addClipboardActions(builder, hasSelection);
    builder.menu->addSeparator();
    ToolBox& tools = workspace.tools;
    workspace.contextActions.duplicate =
        builder.bind({"duplicate", QMenu::tr("&Duplicate"), {QKeySequence("Ctrl+D")}, "duplicate"});
    builder.bind({"repeat", QMenu::tr("Repeat &Last"), {QKeySequence("Ctrl+R")}});
    builder.bind({"dropToFloor", QMenu::tr("Drop to &Floor"), {Qt::Key_End}});
    workspace.contextActions.remove =
        builder.bind({"delete", QMenu::tr("D&elete"), {Qt::Key_Delete, Qt::Key_Backspace}, "delete"});
    builder.menu->addSeparator();
    builder.add({"escape", QMenu::tr("C&ancel or Deselect"), {Qt::Key_Escape}}, [&tools, &play] {
        // The last thing to back out of is a pause.
        if (!tools.escape() && play.phase() != PlayMode::Phase::Stopped) {
            play.stop();
        }
    });
}

} // namespace brushwalk
