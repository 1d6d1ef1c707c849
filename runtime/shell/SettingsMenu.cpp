#include "runtime/shell/SettingsMenu.h"

#include "runtime/shell/SavedGame.h"

namespace brushwalk {
namespace {

std::vector<double> stopsFrom(int first, int last, int step, double divisor = 1)
{
    std::vector<double> stops;
    for (int stop = first; stop <= last; stop += step) {
        stops.push_back(stop / divisor);
    }
    return stops;
}

/// Only the change goes into the file, and not what the command line has overridden.
Result<void> changeFile(const std::filesystem::path& file, const std::function<void(PlaySettings&)>& apply)
{
    const Result<PlaySettings> stored = loadSettings(file);
    if (Result<void> kept = stored ? Result<void>() : setAsideDamaged(file); !kept) {
        return kept;
    }
    PlaySettings settings = stored.value_or(PlaySettings());
    apply(settings);
    return saveSettings(settings, file);
}

} // namespace

SettingsMenu::SettingsMenu(MenuView& menus, const PlaySettings& settings, std::filesystem::path file,
                           std::function<void()> changed)
    : m_menus(menus), m_settings(settings.byPosition(m_layout)), m_file(std::move(file)), m_changed(std::move(changed))
{
}

void SettingsMenu::open(const Player& player, bool isForTesters)
{
    m_player = player;
    m_isForTesters = isForTesters;
    m_warning.clear();
    m_menus.push([this] { return options(); });
}

Menu SettingsMenu::options()
{
    const auto volume = [this](const QString& label, double PlaySettings::* member) {
        return slider(label, QString("%1%").arg(qRound(m_settings.*member * 100)), m_settings.*member,
                      stopsFrom(0, 100, 5, 100),
                      [member](PlaySettings& settings, double share) { settings.*member = share; });
    };
    const double fieldOfView = m_settings.fieldOfView.value_or(m_player.fieldOfView);
    const auto setFieldOfView = [own = m_player.fieldOfView](PlaySettings& settings, double degrees) {
        settings.fieldOfView = degrees == own ? std::nullopt : std::optional(degrees);
    };
    return {.heading = QObject::tr("Settings"),
            .rows = {volume(QObject::tr("Sounds"), &PlaySettings::soundVolume),
                     volume(QObject::tr("Music"), &PlaySettings::musicVolume),
                     slider(QObject::tr("Mouse sensitivity"), QString("× %1").arg(m_settings.mouseSensitivity),
                            m_settings.mouseSensitivity,
                            {0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.1, 1.25, 1.5, 1.75, 2, 2.5, 3, 4, 5},
                            [](PlaySettings& settings, double factor) { settings.mouseSensitivity = factor; }),
                     toggle(QObject::tr("Invert the mouse"), &PlaySettings::invertMouse),
                     slider(QObject::tr("Gamepad turn speed"), QString("%1°/s").arg(m_settings.padLookSpeed),
                            m_settings.padLookSpeed, stopsFrom(60, 420, 20),
                            [](PlaySettings& settings, double speed) { settings.padLookSpeed = speed; }),
                     toggle(QObject::tr("Invert the gamepad"), &PlaySettings::invertPad),
                     slider(QObject::tr("Field of view"), QString("%1°").arg(fieldOfView), fieldOfView,
                            stopsFrom(45, 110, 5), setFieldOfView),
                     toggle(QObject::tr("Full screen"), &PlaySettings::fullScreen),
                     {QObject::tr("Controls"), [this] { m_menus.push([this] { return controls(); }); }},
                     {QObject::tr("Back"), [this] { m_menus.pop(); }}},
            .warning = m_warning};
}

Menu SettingsMenu::controls()
{
    using Group = CommandInfo::Group;
    Menu menu{.heading = QObject::tr("Controls"), .warning = m_warning};
    for (const CommandInfo& info : commands()) {
        if (info.group == (m_player.flies() ? Group::Walking : Group::Flying) ||
            !(m_isForTesters || isForPlayers(info.command, m_player))) {
            continue;
        }
        QStringList labels;
        for (const Control& control : m_settings.bindings.of(info.command)) {
            labels.append(control.label(m_layout));
        }
        const auto rebind = [this, command = info.command] {
            m_menus.awaitControl([this, command](const Control& control) { bind(command, control); });
        };
        menu.rows.push_back(
            {QString::fromUtf8(info.label), rebind, labels.isEmpty() ? QObject::tr("none") : labels.join(", ")});
    }
    menu.rows.push_back({QObject::tr("Restore the Defaults"), [this] {
                             change([](PlaySettings& settings) {
                                 settings.bindings = Bindings();
                                 settings.keysByLabel = false;
                             });
                         }});
    menu.rows.push_back({QObject::tr("Back"), [this] { m_menus.pop(); }});
    return menu;
}

Menu::Row SettingsMenu::toggle(const QString& label, bool PlaySettings::* member)
{
    const bool isOn = m_settings.*member;
    return {label, [this, member, isOn] { change([&](PlaySettings& settings) { settings.*member = !isOn; }); },
            isOn ? QObject::tr("On") : QObject::tr("Off"), true};
}

Menu::Row SettingsMenu::slider(const QString& label, const QString& shown, double value,
                               const std::vector<double>& stops, const std::function<void(PlaySettings&, double)>& set)
{
    const auto nearest = std::ranges::min_element(stops, {}, [&](double stop) { return std::abs(stop - value); });
    const auto moved = [this, stops, set](int position) {
        change([&](PlaySettings& settings) { set(settings, stops[position]); });
    };
    return {.label = label,
            .value = shown,
            .slider =
                Menu::Slider{static_cast<int>(nearest - stops.begin()), static_cast<int>(stops.size()) - 1, moved}};
}

/// A gamepad's button replaces the command's first such, and a key or a mouse button the first of the others.
void SettingsMenu::bind(Command command, const Control& control)
{
    const auto isPad = [](const Control& each) { return each.device == Control::Device::Pad; };
    const Bindings before = m_settings.bindings;
    std::vector<Control> given = before.of(command);
    if (std::ranges::count(given, control) == 0) {
        const auto same = std::ranges::find(given, isPad(control), isPad);
        given.insert(same != given.end() ? given.erase(same) : (isPad(control) ? given.end() : given.begin()), control);
    }
    Bindings after = before;
    after.set(command, given);
    change([&](PlaySettings& settings) {
        settings.bindings = after;
        settings.keysByLabel = false;
    });
    for (const CommandInfo& other : commands()) {
        if (m_warning.isEmpty() && other.command != command && before.of(other.command) != after.of(other.command)) {
            m_warning =
                QObject::tr("%1 was taken from \"%2\".").arg(control.label(m_layout), QString::fromUtf8(other.label));
        }
    }
}

void SettingsMenu::change(const Change& apply)
{
    apply(m_settings);
    const Result<void> saved = changeFile(m_file, apply);
    m_warning =
        saved
            ? QString()
            : QObject::tr("This lasts only until the game ends. %1").arg(QString::fromStdString(saved.error().text()));
    m_changed();
}

} // namespace brushwalk
