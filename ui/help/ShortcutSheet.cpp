#include "ui/help/ShortcutSheet.h"

#include "runtime/play/PlaySettings.h"
#include "runtime/play/WindowSize.h"
#include "ui/views/FlyKeys.h"
#include "ui/widgets/Shortcuts.h"

#include <QBoxLayout>
#include <QDialog>
#include <QEvent>
#include <QMenu>
#include <QTextBrowser>

#include <cstddef>
#include <utility>
#include <vector>

namespace brushwalk {
namespace {

struct SheetSection {
    QString title;
    /// What is done, and its keys.
    std::vector<std::pair<QString, QStringList>> rows;
};

SheetSection viewsSection(const KeyboardLayout& layout)
{
    SheetSection section{QDialog::tr("In the views")};
    for (const FlyKey& key : flyKeys()) {
        if (key.position != 0) {
            section.rows.emplace_back(key.text, QStringList(key.label(layout)));
        }
    }
    section.rows.push_back({QDialog::tr("Nudge"), {QDialog::tr("Arrows"), "PgUp", "PgDn"}});
    section.rows.push_back({QDialog::tr("Duplicate and nudge"), {QDialog::tr("Ctrl+arrows")}});
    return section;
}

/// The shortcuts whose keys fly while the 3D view has the keyboard.
QList<QKeySequence> shadowedShortcuts(const KeyboardLayout& layout)
{
    QList<QKeySequence> shadowed;
    for (const FlyKey& key : flyKeys()) {
        shadowed.append(QKeySequence(layout.shortcutKeyAt(key.position)));
    }
    shadowed.removeIf(isChosenShortcut);
    return shadowed;
}

SheetSection sectionOf(const QMenu& menu, const QList<QKeySequence>& shadowed)
{
    SheetSection section{menu.menuAction()->iconText()};
    for (const MenuCommand& command : commandsOf(menu)) {
        QStringList keys;
        for (const QKeySequence& key : command.action->shortcuts()) {
            keys.append(key.toString(QKeySequence::NativeText) +
                        (shadowed.contains(key) ? QDialog::tr(" (not in 3D)") : QString()));
        }
        if (!keys.isEmpty()) {
            section.rows.emplace_back(QString(command.path).remove("…"), keys);
        }
    }
    return section;
}

SheetSection sectionOf(const QString& title, CommandInfo::Group group, const Bindings& bindings,
                       const KeyboardLayout& layout)
{
    SheetSection section{title};
    for (const CommandInfo& info : commands()) {
        QStringList keys;
        for (const Control& control : bindings.of(info.command)) {
            if (control.device != Control::Device::Pad) {
                keys.append(control.label(layout));
            }
        }
        if (info.group == group && !keys.isEmpty()) {
            section.rows.emplace_back(QString::fromUtf8(info.label), keys);
        }
    }
    return section;
}

QString htmlOf(const SheetSection& section, const QPalette& palette)
{
    QString html = "<h3>" + section.title.toHtmlEscaped() + "</h3><table width='100%' cellspacing='0' cellpadding='2'>";
    bool shaded = false;
    for (const auto& [what, keys] : section.rows) {
        shaded = !shaded;
        html +=
            QString("<tr bgcolor='%1'><td>%2</td><td align='right' style='color: %3; white-space: pre'>%4</td></tr>")
                .arg((shaded ? palette.alternateBase() : palette.base()).color().name(), what.toHtmlEscaped(),
                     palette.link().color().name(), keys.join(", ").toHtmlEscaped());
    }
    return html + "</table>";
}

/// In columns of about one length.
QString htmlOf(const std::vector<SheetSection>& sections, int columns, const QPalette& palette)
{
    const auto lengthOf = [](const SheetSection& section) { return std::ssize(section.rows) + 2; };
    std::ptrdiff_t whole = 0;
    for (const SheetSection& section : sections) {
        whole += lengthOf(section);
    }
    QStringList cells(columns);
    std::ptrdiff_t before = 0;
    for (const SheetSection& section : sections) {
        cells[(before + lengthOf(section) / 2) * columns / std::max<std::ptrdiff_t>(whole, 1)] +=
            htmlOf(section, palette);
        before += lengthOf(section);
    }
    const QString cell = QString("<td width='%1%'>").arg(100 / columns);
    return "<table width='100%' cellspacing='14'><tr>" + cell + cells.join("</td>" + cell) + "</td></tr></table>";
}

class Sheet : public QTextBrowser {
public:
    Sheet(std::vector<SheetSection> sections, int columns) : m_sections(std::move(sections)), m_columns(columns)
    {
        setFrameShape(QFrame::NoFrame);
        display();
    }

protected:
    void changeEvent(QEvent* event) override
    {
        QTextBrowser::changeEvent(event);
        if (event->type() == QEvent::PaletteChange) {
            display();
        }
    }

private:
    void display()
    {
        setHtml(htmlOf(m_sections, m_columns, palette()) + "<p align='center'>" +
                tr("Help › Controls lists what the mouse does. Help › Shortcuts changes these keys.") + "</p>");
    }

    std::vector<SheetSection> m_sections;
    int m_columns;
};

} // namespace

void showShortcutSheet(QMenuBar& menus)
{
    const KeyboardLayout layout = KeyboardLayout::current();
    std::vector<SheetSection> sections{viewsSection(layout)};
    for (QAction* action : menus.actions()) {
        if (const QMenu* menu = QMenu::menuInAction(action)) {
            sections.push_back(sectionOf(*menu, shadowedShortcuts(layout)));
        }
    }
    const Bindings bindings = loadUsualSettings().value_or(PlaySettings()).byPosition(layout).bindings;
    sections.push_back(sectionOf(QDialog::tr("In play"), CommandInfo::Group::Always, bindings, layout));
    sections.back().rows.emplace_back(QDialog::tr("Free the mouse"), QStringList("Tab"));
    sections.push_back(sectionOf(QDialog::tr("Walking"), CommandInfo::Group::Walking, bindings, layout));
    sections.push_back(sectionOf(QDialog::tr("Drone and ship"), CommandInfo::Group::Flying, bindings, layout));
    std::erase_if(sections, [](const SheetSection& section) { return section.rows.empty(); });

    delete menus.window()->findChild<QDialog*>("shortcutSheetWindow");
    auto* dialog = new QDialog(menus.window());
    dialog->setObjectName("shortcutSheetWindow");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QDialog::tr("Shortcut Sheet"));
    dialog->resize(QSize(1360, 840).boundedTo(largestWindowOn(*dialog->screen())));
    const int columns = std::clamp(dialog->width() / (38 * dialog->fontMetrics().horizontalAdvance('0')), 1, 4);
    auto* rows = new QVBoxLayout(dialog);
    rows->setContentsMargins({});
    rows->addWidget(new Sheet(std::move(sections), columns));
    dialog->show();
}

} // namespace brushwalk
