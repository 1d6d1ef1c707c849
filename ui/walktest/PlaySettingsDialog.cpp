#include "ui/walktest/PlaySettingsDialog.h"

#include "runtime/play/Gamepads.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/Fields.h"

#include <QDialogButtonBox>
#include <QKeyEvent>
#include <QPushButton>
#include <QTabWidget>
#include <QTimer>

namespace brushwalk {
namespace {

constexpr std::size_t slotsPerCommand = 3;

/// Once clicked, it takes the next key, mouse button or gamepad button.
class ControlButton : public QPushButton {
public:
    /// `chosen` gets no control when the slot is cleared.
    explicit ControlButton(std::function<void(const std::optional<Control>&)> chosen) : m_chosen(std::move(chosen))
    {
        setAutoDefault(false);
        setMinimumWidth(fontMetrics().horizontalAdvance("Pad RightShoulder") + 12);
        m_padTimer.setInterval(30);
        connect(this, &QPushButton::clicked, this, [this] {
            m_shown = text();
            setText(PlaySettingsDialog::tr("Press one…"));
            m_padTimer.start();
        });
        connect(&m_padTimer, &QTimer::timeout, this, [this] {
            if (const auto held = readGamepads(0).buttons.to_ulong(); held != 0) {
                finish(Control{Control::Device::Pad, std::countr_zero(held)});
            }
        });
    }

protected:
    bool event(QEvent* event) override
    {
        if (!m_padTimer.isActive()) {
            return QPushButton::event(event);
        }
        if (event->type() == QEvent::KeyPress) {
            const int key = positionOf(*static_cast<QKeyEvent*>(event));
            if (key == Qt::Key_Delete || key == Qt::Key_Backspace) {
                finish(std::nullopt);
            } else {
                choose({Control::Device::Key, key});
            }
            return true;
        }
        if (event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonDblClick) {
            choose({Control::Device::Mouse, static_cast<int>(static_cast<QMouseEvent*>(event)->button())});
            return true;
        }
        if (event->type() == QEvent::FocusOut) {
            giveUp();
        }
        return QPushButton::event(event);
    }

private:
    /// One that the file could not hold, such as Esc, changes nothing.
    void choose(const Control& control)
    {
        if (Control::named(control.name()) == control) {
            finish(control);
        } else {
            giveUp();
        }
    }
    void giveUp()
    {
        m_padTimer.stop();
        setText(m_shown);
    }
    void finish(const std::optional<Control>& control)
    {
        giveUp();
        m_chosen(control);
    }

    std::function<void(const std::optional<Control>&)> m_chosen;
    QString m_shown;
    /// Runs while the button waits.
    QTimer m_padTimer;
};

} // namespace

PlaySettingsDialog::PlaySettingsDialog(QWidget* parent) : QDialog(parent), m_taken(caution())
{
    setWindowTitle(tr("Play Settings"));
    const Result<PlaySettings> saved = loadUsualSettings();
    m_settings = saved.value_or(PlaySettings()).byPosition(m_layout);
    auto* tabs = new QTabWidget;
    // The usual pane is too pale for dim text in the dark theme.
    tabs->setDocumentMode(true);
    tabs->addTab(makeOptions(), tr("Options"));
    tabs->addTab(makeBindings(CommandInfo::Group::Walking), tr("Walking"));
    tabs->addTab(makeBindings(CommandInfo::Group::Flying), tr("Flying"));
    tabs->addTab(makeBindings(CommandInfo::Group::Always), tr("Both"));
    auto* buttons =
        new QDialogButtonBox(QDialogButtonBox::RestoreDefaults | QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(tabs);
    QLabel* const note = saved ? remark() : caution();
    note->setText(
        saved ? tr("For play here and in brushwalk-play. Saved in %1").arg(toQString(usualSettingsPath()))
              : tr("OK replaces a file that cannot be read. %1").arg(QString::fromStdString(saved.error().text())));
    layout->addWidget(m_taken);
    layout->addWidget(note);
    layout->addWidget(buttons);
    connect(buttons, &QDialogButtonBox::accepted, this, &PlaySettingsDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons->button(QDialogButtonBox::RestoreDefaults), &QPushButton::clicked, this, [this] {
        m_settings = {.map = m_settings.map};
        display();
    });
    display();
}

QWidget* PlaySettingsDialog::makeOptions()
{
    auto* page = new QWidget;
    QFormLayout* const form = compactForm(page);
    const auto addNumber = [&]<typename Number>(const char* name, const QString& label, const QString& unit,
                                                Number PlaySettings::* member, PlaySettings::Range range) {
        auto* field = new NumberField(unit);
        field->setObjectName(name);
        field->setToolTip(tr("From %1 to %2").arg(range.lowest).arg(range.highest));
        form->addRow(label, field);
        connect(field, &NumberField::edited, this, [this, member, range](double number) {
            m_settings.*member = static_cast<Number>(std::clamp(number, range.lowest, range.highest));
            display();
        });
        m_displays.emplace_back([this, field, member] { field->display(m_settings.*member); });
    };
    const auto addSwitch = [&](const char* name, const QString& label, bool PlaySettings::* member) {
        auto* box = new QCheckBox;
        box->setObjectName(name);
        form->addRow(label, box);
        connect(box, &QCheckBox::clicked, this, [this, member](bool on) { m_settings.*member = on; });
        m_displays.emplace_back([this, box, member] { box->setChecked(m_settings.*member); });
    };
    form->addRow(heading(tr("Looking")));
    addNumber("mouseSensitivity", tr("Mouse sensitivity"), "×", &PlaySettings::mouseSensitivity,
              PlaySettings::sensitivities);
    addSwitch("invertMouse", tr("Invert the mouse"), &PlaySettings::invertMouse);
    addNumber("padLookSpeed", tr("Gamepad turn speed"), "°/s", &PlaySettings::padLookSpeed, PlaySettings::lookSpeeds);
    addNumber("padDeadZone", tr("Gamepad dead zone"), {}, &PlaySettings::padDeadZone, PlaySettings::deadZones);
    addSwitch("invertPad", tr("Invert the gamepad"), &PlaySettings::invertPad);

    auto* fieldOfView = new NumberField("°");
    form->addRow(tr("Field of view (0: the map's)"), fieldOfView);
    connect(fieldOfView, &NumberField::edited, this, [this](double degrees) {
        const auto [lowest, highest] = PlaySettings::fieldsOfView;
        m_settings.fieldOfView = degrees > 0 ? std::optional(std::clamp(degrees, lowest, highest)) : std::nullopt;
        display();
    });
    m_displays.emplace_back([this, fieldOfView] { fieldOfView->display(m_settings.fieldOfView.value_or(0)); });

    form->addRow(heading(tr("Volume")));
    addNumber("soundVolume", tr("Sounds"), "×", &PlaySettings::soundVolume, PlaySettings::volumes);
    addNumber("musicVolume", tr("Music"), "×", &PlaySettings::musicVolume, PlaySettings::volumes);

    form->addRow(heading(tr("The window of brushwalk-play")));
    addNumber("width", tr("Width"), "px", &PlaySettings::width, PlaySettings::sizes);
    addNumber("height", tr("Height"), "px", &PlaySettings::height, PlaySettings::sizes);
    addSwitch("fullScreen", tr("Full screen"), &PlaySettings::fullScreen);
    return page;
}

QWidget* PlaySettingsDialog::makeBindings(CommandInfo::Group group)
{
    auto* page = new QWidget;
    QFormLayout* const form = compactForm(page);
    form->addRow(remark(
        tr("Click a slot, then press a key, a gamepad button or, over the slot, a mouse button. Delete clears it.")));
    for (const CommandInfo& info : commands()) {
        if (info.group != group) {
            continue;
        }
        auto* line = new QHBoxLayout;
        for (std::size_t slot = 0; slot < slotsPerCommand; ++slot) {
            auto* button = new ControlButton([this, command = info.command,
                                              slot](const std::optional<Control>& control) {
                std::vector<Control> controls = m_settings.bindings.of(command);
                const auto place = controls.begin() + static_cast<std::ptrdiff_t>(std::min(slot, controls.size()));
                const auto freed = place != controls.end() ? controls.erase(place) : place;
                if (control && std::ranges::count(controls, *control) == 0) {
                    controls.insert(freed, *control);
                }
                const Bindings before = m_settings.bindings;
                m_settings.bindings.set(command, std::move(controls));
                m_taken->clear();
                for (const CommandInfo& other : commands()) {
                    if (other.command != command && before.of(other.command) != m_settings.bindings.of(other.command)) {
                        m_taken->setText(tr("%1 was taken from \"%2\".")
                                             .arg(control->label(m_layout), QString::fromUtf8(other.label)));
                    }
                }
                display();
            });
            button->setObjectName(QString::fromUtf8(info.name) + QString::number(slot + 1));
            line->addWidget(button, 1);
            m_displays.emplace_back([this, button, command = info.command, slot] {
                const std::vector<Control>& controls = m_settings.bindings.of(command);
                button->setText(slot < controls.size() ? controls[slot].label(m_layout).replace('&', "&&") : QString());
            });
        }
        form->addRow(QString::fromUtf8(info.label), line);
    }
    return page;
}

void PlaySettingsDialog::display()
{
    for (const std::function<void()>& each : m_displays) {
        each();
    }
}

void PlaySettingsDialog::accept()
{
    if (const Result<void> saved = saveSettings(m_settings, usualSettingsPath()); saved) {
        QDialog::accept();
    } else {
        showProblem(this, tr("The settings were not saved."), saved.error());
    }
}

} // namespace brushwalk
