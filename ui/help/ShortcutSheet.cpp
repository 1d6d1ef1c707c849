#include "ui/help/ShortcutSheet.h"

#include "runtime/play/PlaySettings.h"
#include "ui/actions/Shortcuts.h"

#include <QBoxLayout>
#include <QDialog>
#include <QMenu>
#include <QScreen>
#include <QTextBrowser>

#include <cstddef>
#include <utility>
#include <vector>

namespace brushwalk {
namespace {

constexpr int columns = 4;

struct Section {
    QString title;
    /// What is done, and its keys.
    std::vector<std::pair<QString, QStringList>> rows;
};

Section sectionOf(const QMenu& menu)
{
    Section section{menu.menuAction()->iconText()};
    for (const MenuCommand& command : commandsOf(menu)) {
        QStringList keys;
        for (const QKeySequence& key : command.action->shortcuts()) {
            keys.append(key.toString(QKeySequence::NativeText));
        }
        if (!keys.isEmpty()) {
            section.rows.emplace_back(QString(command.path).remove("…"), keys);
        }
    }
    return section;
}

Section sectionOf(const QString& title, CommandInfo::Group group, const Bindings& bindings)
{
    Section section{title};
    for (const CommandInfo& info : commands()) {
        QStringList keys;
        for (const Control& control : bindings.of(info.command)) {
            if (control.device != Control::Device::Pad) {
                keys.append(control.name());
            }
        }
        if (info.group == group && !keys.isEmpty()) {
            section.rows.emplace_back(QString::fromUtf8(info.label), keys);
        }
    }
    return section;
}

QString htmlOf(const Section& section, const QPalette& palette)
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
QString htmlOf(const std::vector<Section>& sections, const QPalette& palette)
{
    const auto lengthOf = [](const Section& section) { return std::ssize(section.rows) + 2; };
    std::ptrdiff_t whole = 0;
    for (const Section& section : sections) {
        whole += lengthOf(section);
    }
    QStringList cells(columns);
    std::ptrdiff_t before = 0;
    for (const Section& section : sections) {
        cells[(before + lengthOf(section) / 2) * columns / whole] += htmlOf(section, palette);
        before += lengthOf(section);
    }
    const QString cell = QString("<td width='%1%'>").arg(100 / columns);
    return "<table width='100%' cellspacing='14'><tr>" + cell + cells.join("</td>" + cell) + "</td></tr></table>";
}

} // namespace

void showShortcutSheet(QMenuBar& menus)
{
    std::vector<Section> sections{{QDialog::tr("In the views"),
                                   {{QDialog::tr("Fly the camera"), {"W A S D"}},
                                    {QDialog::tr("Rise, sink"), {"Q", "X"}},
                                    {QDialog::tr("Nudge"), {QDialog::tr("Arrows"), "PgUp", "PgDn"}},
                                    {QDialog::tr("Duplicate and nudge"), {QDialog::tr("Ctrl+arrows")}}}}};
    for (QAction* action : menus.actions()) {
        if (const QMenu* menu = QMenu::menuInAction(action)) {
            sections.push_back(sectionOf(*menu));
        }
    }
    const Bindings bindings = loadUsualSettings().value_or(PlaySettings()).bindings;
    sections.push_back(sectionOf(QDialog::tr("In play"), CommandInfo::Group::Always, bindings));
    sections.back().rows.emplace_back(QDialog::tr("Free the mouse"), QStringList("Tab"));
    sections.push_back(sectionOf(QDialog::tr("Walking"), CommandInfo::Group::Walking, bindings));
    sections.push_back(sectionOf(QDialog::tr("Drone and ship"), CommandInfo::Group::Flying, bindings));
    std::erase_if(sections, [](const Section& section) { return section.rows.empty(); });

    delete menus.window()->findChild<QDialog*>("shortcutSheetWindow");
    auto* dialog = new QDialog(menus.window());
    dialog->setObjectName("shortcutSheetWindow");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QDialog::tr("Shortcut Sheet"));
    auto* sheet = new QTextBrowser;
    sheet->setFrameShape(QFrame::NoFrame);
    sheet->setHtml(htmlOf(sections, dialog->palette()) + "<p align='center'>" +
                   QDialog::tr("Help › Controls lists what the mouse does. Help › Shortcuts changes these keys.") +
                   "</p>");
    auto* layout = new QVBoxLayout(dialog);
    layout->setContentsMargins({});
    layout->addWidget(sheet);
    dialog->resize(QSize(1360, 840).boundedTo(dialog->screen()->availableSize() - QSize(0, 40)));
    dialog->show();
}

} // namespace brushwalk
