#pragma once

#include "editor/compile/CompileProfiles.h"
#include "ui/widgets/Fields.h"

namespace brushwalk {

/// The fields of one compile profile, above the commands that they amount to.
class ProfileForm : public QWidget {
    Q_OBJECT

public:
    ProfileForm(CompileProfile profile, std::filesystem::path mapFile);

    const CompileProfile& profile() const { return m_profile; }

signals:
    void edited();

private:
    enum class Browse : std::uint8_t { Nothing, Program, Folder };

    /// The text must outlive the field.
    QLineEdit* makeField(const QString& name, std::string& text, const QString& placeholder, Browse browse);
    QCheckBox* makeSwitch(const QString& name, bool& isOn, const QString& text, const QString& toolTip);
    QLayout* makeStepRow(std::size_t index);
    /// Makes the rows anew, since they refer to the steps by address.
    void setSteps(std::vector<CompileStep> steps);
    void noteEdit();

    CompileProfile m_profile;
    std::filesystem::path m_mapFile;
    QVBoxLayout* m_stepSlot = new QVBoxLayout;
    QWidget* m_stepRows = nullptr;
    QLineEdit* m_workFolder = nullptr;
    QLabel* m_preview = remark();
};

} // namespace brushwalk
