#include "ui/compile/ProfilesDialog.h"

#include "runtime/play/WindowSize.h"
#include "ui/compile/ProfileForm.h"
#include "ui/widgets/Dialogs.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QListWidget>
#include <QScrollArea>

#include <set>

namespace brushwalk {
namespace {

class ProfilesDialog : public QDialog {
public:
    ProfilesDialog(QWidget* parent, CompileSettings settings, std::filesystem::path mapFile)
        : QDialog(parent), m_settings(std::move(settings)), m_mapFile(std::move(mapFile))
    {
        setObjectName("compileProfilesDialog");
        setWindowTitle(tr("Compile Profiles"));
        m_list->setObjectName("profileList");
        m_list->setMaximumWidth(24 * fontMetrics().horizontalAdvance('0'));
        m_caution->setObjectName("profilesCaution");
        m_caution->hide();
        m_area->setFrameShape(QFrame::NoFrame);
        m_area->setWidgetResizable(true);
        m_copy = textButton("copyProfile", tr("Duplicate"), [this] { add(m_settings.profiles[m_list->currentRow()]); });
        m_remove = textButton("removeProfile", tr("Remove"), [this] {
            const int row = m_list->currentRow();
            m_settings.profiles.erase(m_settings.profiles.begin() + row);
            listProfiles(std::min(row, m_list->count() - 2));
        });
        QToolButton* const create = textButton("addProfile", tr("New"), [this] { add(starterProfile()); });
        auto* columns = new QHBoxLayout;
        columns->addLayout(listAboveButtons(m_list, {create, m_copy, m_remove}));
        columns->addWidget(m_area, 1);
        QLabel* const help =
            remark(tr("${MAP_PATH}  ${MAP_DIR_PATH}  ${MAP_FULL_NAME}  ${MAP_BASE_NAME}  ${WORK_DIR_PATH}  "
                      "${GAME_DIR_PATH}  ${CPU_COUNT}\nThese variables work in every field. Put \"double quotes\" "
                      "around an argument with spaces. There is no shell: * and > are plain text."));
        help->setTextInteractionFlags(Qt::TextSelectableByMouse);
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
        auto* layout = new QVBoxLayout(this);
        layout->addLayout(columns, 1);
        layout->addWidget(help);
        layout->addWidget(m_caution);
        layout->addWidget(buttons);
        connect(buttons, &QDialogButtonBox::accepted, this, [this] { save(); });
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(m_list, &QListWidget::currentRowChanged, this, [this] { showCurrent(); });
        if (const CompileProfile* current = m_settings.currentProfile()) {
            listProfiles(static_cast<int>(current - m_settings.profiles.data()));
        } else {
            add(starterProfile());
        }
        resize(QSize(900, 560).boundedTo(largestWindowOn(*screen())));
    }

private:
    void add(CompileProfile profile)
    {
        const QString stem = QString::fromStdString(profile.name);
        for (int number = 2; std::ranges::count(m_settings.profiles, profile.name, &CompileProfile::name) > 0;
             ++number) {
            profile.name = QString("%1 %2").arg(stem, QString::number(number)).toStdString();
        }
        m_settings.profiles.push_back(std::move(profile));
        listProfiles(static_cast<int>(m_settings.profiles.size()) - 1);
    }

    void listProfiles(int row)
    {
        const QSignalBlocker silence(m_list);
        m_list->clear();
        for (const CompileProfile& profile : m_settings.profiles) {
            m_list->addItem(QString::fromStdString(profile.name));
        }
        m_list->setCurrentRow(row);
        showCurrent();
    }

    void showCurrent()
    {
        const int row = m_list->currentRow();
        m_copy->setEnabled(row >= 0);
        m_remove->setEnabled(row >= 0);
        if (row < 0) {
            QLabel* const hint = remark(tr("There is no profile. New makes one."));
            hint->setAlignment(Qt::AlignCenter);
            m_area->setWidget(hint);
            return;
        }
        auto* form = new ProfileForm(m_settings.profiles[row], m_mapFile);
        connect(form, &ProfileForm::edited, this, [this, form, row] {
            m_settings.profiles[row] = form->profile();
            m_list->item(row)->setText(QString::fromStdString(form->profile().name));
            m_caution->hide();
        });
        m_area->setWidget(form);
    }

    void save()
    {
        std::set<std::string> names{""};
        const bool areNamed = std::ranges::all_of(
            m_settings.profiles, [&](const CompileProfile& profile) { return names.insert(profile.name).second; });
        const int row = m_list->currentRow();
        m_settings.current = row >= 0 ? m_settings.profiles[row].name : "";
        const Result<void> saved =
            areNamed ? saveCompileSettings(m_settings) : refusal("each profile needs a name of its own");
        if (saved) {
            accept();
        } else {
            m_caution->setText(tr("Not saved: %1.").arg(QString::fromStdString(saved.error().text())));
            m_caution->show();
        }
    }

    CompileSettings m_settings;
    std::filesystem::path m_mapFile;
    QListWidget* m_list = new QListWidget;
    QScrollArea* m_area = new QScrollArea;
    QLabel* m_caution = caution();
    QToolButton* m_copy = nullptr;
    QToolButton* m_remove = nullptr;
};

} // namespace

void editCompileProfiles(QWidget* parent, const std::filesystem::path& mapFile)
{
    if (Result<CompileSettings> settings = loadCompileSettings()) {
        ProfilesDialog(parent, std::move(*settings), mapFile.empty() ? "/maps/level.map" : mapFile).exec();
    } else {
        showProblem(parent, QDialog::tr("The compile profiles cannot be read. Correct the file, or delete it."),
                    settings.error());
    }
}

} // namespace brushwalk
