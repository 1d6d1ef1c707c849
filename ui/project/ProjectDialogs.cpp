#include "ui/project/ProjectDialogs.h"

#include "editor/formats/AssetAccess.h"
#include "editor/session/Session.h"
#include "runtime/base/Paths.h"
#include "ui/project/LevelList.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/Fields.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QPushButton>
#include <QRadioButton>

namespace brushwalk {
namespace {

/// Paths that the user picks, shown from the project's folder.
class ProjectPathList : public QWidget {
public:
    ProjectPathList(const char* name, const Project& project, std::vector<std::filesystem::path> given,
                    const std::function<QString()>& pick)
        : paths(std::move(given)), m_folder(project.folder)
    {
        m_list->setObjectName(name);
        m_list->setFixedHeight(4 * fontMetrics().height());
        const auto add = [this, pick] {
            if (const std::filesystem::path path = toPath(pick());
                !path.empty() && std::ranges::count(paths, wholePathOf(path)) == 0) {
                paths.push_back(wholePathOf(path));
                picked.push_back(path);
                display();
            }
        };
        const auto remove = [this] {
            if (m_list->currentRow() >= 0) {
                paths.erase(paths.begin() + m_list->currentRow());
                display();
            }
        };
        setLayout(
            listAboveButtons(m_list, {textButton("add", tr("Add…"), add), textButton("remove", tr("Remove"), remove)}));
        layout()->setContentsMargins({});
        display();
    }

    std::vector<std::filesystem::path> paths;
    /// Those that the user has chosen here, unlike those that came with the project.
    std::vector<std::filesystem::path> picked;

private:
    void display()
    {
        m_list->clear();
        for (const std::filesystem::path& path : paths) {
            m_list->addItem(QString::fromStdString(pathFrom(m_folder, path)));
        }
    }

    std::filesystem::path m_folder;
    QListWidget* m_list = new QListWidget;
};

QDialogButtonBox* addDialogButtons(QDialog& dialog, QFormLayout& form)
{
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    form.addRow(buttons);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    return buttons;
}

} // namespace

void editProjectSettings(QWidget* parent, Session& session)
{
    session.project.reread();
    if (session.project.current() == nullptr) {
        return;
    }
    const Project shown = *session.project.current();
    QDialog dialog(parent);
    dialog.setWindowTitle(QDialog::tr("Project Settings"));
    dialog.setMinimumWidth(60 * dialog.fontMetrics().horizontalAdvance('0'));
    auto* title = new QLineEdit(QString::fromStdString(shown.title));
    title->setObjectName("title");
    auto* start = new QComboBox;
    start->setObjectName("start");
    start->addItem(shown.start.empty() ? QDialog::tr("None") : QString::fromStdString(shown.nameOf(shown.start)),
                   toQString(shown.start));
    for (const LevelRunner::Row& row : session.levels.rows()) {
        if (row.level.file != shown.start) {
            start->addItem(QString::fromStdString(row.level.name), toQString(row.level.file));
        }
    }
    auto* game = new QComboBox;
    game->setObjectName("projectGame");
    game->setToolTip(QDialog::tr("For the levels that name no game of their own."));
    game->addItem(QDialog::tr("None"), QString());
    for (const GameProfile& profile : gameProfiles()) {
        game->addItem(QString::fromUtf8(profile.title), QString::fromUtf8(profile.name));
    }
    game->setCurrentIndex(game->findData(QString::fromStdString(shown.game)));
    auto* textures = new ProjectPathList("textureFolders", shown, shown.textures, [&] {
        return QFileDialog::getExistingDirectory(&dialog, QDialog::tr("A Folder of Textures"), toQString(shown.folder));
    });
    auto* definitions = new ProjectPathList("definitionFiles", shown, shown.definitions, [&] {
        const QString filter = QDialog::tr("Entity definitions (*.fgd)");
        return toQString(askFileToOpen(&dialog, QDialog::tr("Entity Definitions"), shown.folder, filter).value_or(""));
    });
    auto* prefabs =
        new QLineEdit(shown.prefabs.empty() ? "" : QString::fromStdString(pathFrom(shown.folder, shown.prefabs)));
    prefabs->setObjectName("prefabFolder");
    prefabs->setPlaceholderText(QDialog::tr("A folder in the project"));

    auto* form = new QFormLayout(&dialog);
    form->addRow(QDialog::tr("&Title"), title);
    form->addRow(QDialog::tr("&First level"), start);
    form->addRow(QDialog::tr("&Game"), game);
    form->addRow(QDialog::tr("Textures"), textures);
    form->addRow(QDialog::tr("Definitions"), definitions);
    form->addRow(QDialog::tr("&Prefabs"), prefabs);
    addDialogButtons(dialog, *form);
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    allowAssets(shown.folder, textures->picked);
    session.project.change(QDialog::tr("Change Settings"), [&](Project& project) {
        project.title = title->text().trimmed().toStdString();
        project.start = toPath(start->currentData().toString());
        project.game = game->currentData().toString().toStdString();
        project.textures = textures->paths;
        project.definitions = definitions->paths;
        project.prefabs = pathIn(project.folder, prefabs->text().trimmed().toStdString());
        return Result<void>();
    });
}

void askAndExportGame(QWidget* parent, Session& session)
{
    const std::optional<LevelSet> levels = session.project.saveForExport();
    if (!levels) {
        return;
    }
    LevelRunner ownRunner;
    if (!levels->isWhole) {
        ownRunner.follow(levels);
    }
    const LevelRunner& runner = levels->isWhole ? session.levels : ownRunner;

    QDialog dialog(parent);
    dialog.setObjectName("exportGameDialog");
    dialog.setWindowTitle(QDialog::tr("Export Game"));
    QLabel* const summary = remark();
    summary->setObjectName("exportSummary");
    setBold(summary, true);
    auto* list = new LevelList(runner, session.files);
    list->setSelectionMode(QAbstractItemView::NoSelection);
    list->setFocusPolicy(Qt::NoFocus);
    auto* forPlayers = new QRadioButton(QDialog::tr("For &players: only the game"));
    auto* forTesters = new QRadioButton(QDialog::tr("For &testers: with the readouts, no-clip and F8 reports"));
    forTesters->setObjectName("forTesters");
    forPlayers->setChecked(true);
    auto* form = new QComboBox;
    form->setObjectName("exportForm");
    form->addItem(QDialog::tr("A folder"), QString());
    form->addItem(QDialog::tr("A .zip archive"), ".zip");
    form->addItem(QDialog::tr("A .tar.gz archive"), ".tar.gz");

    auto* rows = new QFormLayout(&dialog);
    rows->addRow(summary);
    rows->addRow(list);
    rows->addRow(QDialog::tr("Build"), forPlayers);
    rows->addRow(QString(), forTesters);
    rows->addRow(QDialog::tr("&As"), form);
    rows->addRow(remark(QDialog::tr("It runs on Linux, without Brushwalk or Qt.")));
    QPushButton* const confirm = addDialogButtons(dialog, *rows)->button(QDialogButtonBox::Ok);
    confirm->setObjectName("confirmExport");
    const auto display = [&] {
        const auto [text, role] = summaryOf(runner);
        summary->setText(QString::fromStdString(levels->project.title) + "  ·  " + text);
        summary->setForegroundRole(role);
        confirm->setText(runner.isProvedFine() ? QDialog::tr("&Export…") : QDialog::tr("&Export Anyway…"));
    };
    QObject::connect(&runner, &LevelRunner::changed, &dialog, display);
    display();
    if (dialog.exec() == QDialog::Accepted) {
        session.project.askAndExport(*levels, form->currentData().toString().toStdString(), forTesters->isChecked());
    }
}

} // namespace brushwalk
