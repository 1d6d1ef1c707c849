#include "ui/panels/PlayerPanel.h"

#include "runtime/base/JsonWriter.h"
#include "runtime/map/PlayerKeys.h"
#include "runtime/map/Project.h"

#include <utility>

namespace brushwalk {

PlayerPanel::PlayerPanel(Workspace& workspace) : m_workspace(workspace)
{
    m_form->setContentsMargins(8, 8, 4, 8);
    m_scope->setObjectName("playerScope");
    m_scope->setToolTip(tr("Whose player the fields below change. A level's own values come before the project's."));
    m_scope->addItems({tr("This level"), tr("Every level of the project")});
    connect(m_scope, &QComboBox::activated, this, &PlayerPanel::display);
    m_form->addRow(tr("Change"), m_scope);
    m_scopeNote->setObjectName("playerScopeNote");
    m_form->addRow(m_scopeNote);
    m_form->addRow(tr("Game"), m_game);
    m_gameCaution->setObjectName("caution game");
    m_form->addRow(m_gameCaution);
    m_preset->setObjectName("preset");
    m_preset->setToolTip(tr("The values to start from. Those that you have changed, shown in bold, stay."));
    m_form->addRow(tr("Preset"), m_preset);
    connect(m_preset, &QComboBox::textActivated, this,
            [this](const QString& name) { apply("mins", settings().withPreset(name.toStdString())); });

    std::string_view group;
    for (const PlayerKey& key : playerKeys()) {
        if (std::exchange(group, key.group) != key.group) {
            m_form->addRow(m_headings[group] = heading(QString::fromUtf8(group)));
        }
        addRow(key);
    }
    connect(&workspace.document, &Document::replaced, this, &PlayerPanel::display);
    connect(&workspace.document, &Document::changed, this, [this](const Touched& touched) {
        if (touched.player) {
            display();
        }
    });
    display();
}

void PlayerPanel::editProject()
{
    m_scope->setCurrentIndex(1);
    display();
}

bool PlayerPanel::editsProject() const
{
    return m_scope->currentIndex() == 1 && m_workspace.document.map().project();
}

const PlayerSettings& PlayerPanel::settings() const
{
    const Map& map = m_workspace.document.map();
    return editsProject() ? map.project()->player : map.ownPlayer();
}

const PlayerSettings& PlayerPanel::outcome() const
{
    return editsProject() ? settings() : m_workspace.document.map().playerSettings();
}

Result<PlayerSettings> PlayerPanel::settingsWith(const PlayerKey& key, const std::string& json) const
{
    const Project* const project = editsProject() ? nullptr : m_workspace.document.map().project().get();
    return project != nullptr ? settings().with(key, json, project->player) : settings().with(key, json);
}

void PlayerPanel::addRow(const PlayerKey& key)
{
    const bool isVector = std::holds_alternative<PlayerKey::Vector>(key.field);
    const QString name = QString::fromUtf8(key.name);
    const QString label = QString::fromUtf8(key.label) + (isVector ? ", " + QString::fromUtf8(key.unit) : QString());
    Row row{&key, new QLabel(label), rowButton("reset", tr("Back to the preset's or the project's value")), caution(),
            std::visit([&](const auto& field) { return makeEditor(key, field); }, key.field)};
    row.editor.widget->setObjectName(name);
    row.editor.widget->setToolTip(
        tr("<p>%1</p><p>Saved as <code>%2</code>.</p>").arg(QString::fromUtf8(key.help), name));
    row.label->setToolTip(row.editor.widget->toolTip());
    row.reset->setObjectName("reset " + name);
    connect(row.reset, &QToolButton::clicked, this, [this, &key] { apply(key.name, settings().without(key)); });

    const int firstLine = m_form->rowCount();
    auto* line = new QHBoxLayout;
    line->setSpacing(2);
    if (std::holds_alternative<PlayerKey::Flags>(key.field)) {
        line->addWidget(row.label, 1);
        line->addWidget(row.reset);
        m_form->addRow(line);
        m_form->addRow(row.editor.widget);
    } else {
        line->addWidget(row.editor.widget, 1);
        line->addWidget(row.reset);
        m_form->addRow(row.label, line);
    }
    row.lines = {firstLine, m_form->rowCount()};
    row.caution->setObjectName("caution " + name);
    m_form->addRow(row.caution);
    m_rows.push_back(std::move(row));
}

PlayerPanel::Editor PlayerPanel::makeEditor(const PlayerKey& key, const PlayerKey::Number& field)
{
    auto* widget = new NumberField(QString::fromUtf8(key.unit), field.highest <= 1 ? 0.001 : 1);
    connect(widget, &NumberField::edited, this, [this, &key](double number) { set(key, toJson(number)); });
    return {widget, [widget, field](const Player& player) { widget->display(player.*field.member); }};
}

PlayerPanel::Editor PlayerPanel::makeEditor(const PlayerKey& key, const PlayerKey::Vector& field)
{
    // The follow camera's offset is to the right, up and behind. The box keeps its low corner below its high one.
    auto* widget =
        new VectorField(field.member == &Player::followOffset ? VectorField::Kind::Fixed : VectorField::Kind::Extents);
    connect(widget, &VectorField::edited, this, [this, &key](const Vec3& vector) { set(key, toJson(vector)); });
    return {widget, [widget, field](const Player& player) { widget->display(player.*field.member); }};
}

PlayerPanel::Editor PlayerPanel::makeEditor(const PlayerKey& key, const PlayerKey::Switch& field)
{
    auto* widget = new QCheckBox;
    connect(widget, &QCheckBox::clicked, this, [this, &key](bool on) { set(key, toJson(on)); });
    return {widget, [widget, field](const Player& player) { widget->setChecked(player.*field.member); }};
}

PlayerPanel::Editor PlayerPanel::makeEditor(const PlayerKey& key, const PlayerKey::Choice& field)
{
    auto* widget = new ChoiceField(field.names);
    connect(widget, &QComboBox::textActivated, this,
            [this, &key](const QString& name) { set(key, toJson(name.toStdString())); });
    return {widget, [widget, &field](const Player& player) {
                widget->setCurrentIndex(static_cast<int>(field.indexIn(player)));
            }};
}

PlayerPanel::Editor PlayerPanel::makeEditor(const PlayerKey& key, const PlayerKey::Flags& field)
{
    auto* widget = new FlagsField(*field.set);
    connect(widget, &FlagsField::toggled, this, [this, &key, field](std::uint32_t flag, bool ticked) {
        const std::uint32_t held = outcome().values().*field.member;
        set(key, field.set->toJson(ticked ? held | flag : held & ~flag));
    });
    return {widget,
            [widget, field](const Player& player) { widget->display(player.*field.member, player.*field.member); }};
}

PlayerPanel::Editor PlayerPanel::makeEditor(const PlayerKey& key, const PlayerKey::Mask& field)
{
    auto* widget = new MaskField;
    connect(widget, &MaskField::maskEdited, this, [this, &key](std::optional<std::uint32_t> bits) {
        apply(key.name, bits ? settingsWith(key, toJson(*bits)) : refusal(MaskField::advice));
    });
    return {widget, [widget, field](const Player& player) { widget->display(player.*field.member); }};
}

void PlayerPanel::set(const PlayerKey& key, const std::string& json)
{
    apply(key.name, settingsWith(key, json));
}

void PlayerPanel::apply(std::string_view keyName, const Result<PlayerSettings>& changed)
{
    if (changed && editsProject()) {
        const PlayerSettings shown = settings();
        const auto replace = [&](Project& project) -> Result<void> {
            if (std::exchange(project.player, *changed) != shown) {
                return refusal("Another program has changed its player meanwhile");
            }
            return {};
        };
        m_workspace.session.project.change(tr("Change Player"), replace);
        display();
    } else if (changed) {
        m_workspace.document.edit(tr("Change Player"), {.player = *changed});
    } else {
        display();
        warn(keyName, tr("Not changed: %1.").arg(QString::fromStdString(changed.error().what)));
    }
}

void PlayerPanel::warn(std::string_view keyName, QString text)
{
    // Messages name a key as the file does, so those names are replaced with the panel's labels.
    for (const PlayerKey& key : playerKeys()) {
        text.replace('"' + QString::fromUtf8(key.name) + '"', QString::fromUtf8(key.label).toLower());
    }
    QLabel* const label = std::ranges::find(m_rows, keyName, [](const Row& row) { return row.key->name; })->caution;
    label->setText(text);
    m_form->setRowVisible(label, true);
}

void PlayerPanel::display()
{
    const Map& map = m_workspace.document.map();
    const bool follows = map.project() && map.ownPlayer().follows(map.project()->player);
    m_form->setRowVisible(m_scope, map.project() != nullptr);
    m_form->setRowVisible(m_scopeNote, map.project() != nullptr);
    if (!follows) {
        m_scopeNote->setText(tr("This level has a preset of its own, and so takes nothing from the project's player."));
    } else {
        m_scopeNote->setText(editsProject() ? tr("Changes are saved at once. The Project dock has their Undo.")
                                            : tr("Bold values are this level's own. The others are the project's."));
    }
    m_form->setRowVisible(m_game, !editsProject());
    m_game->display();
    m_gameCaution->setText(m_game->assumption());
    m_form->setRowVisible(m_gameCaution, !editsProject() && !m_gameCaution->text().isEmpty());
    m_preset->setCurrentText(QString::fromStdString(outcome().preset()));
    std::set<std::string_view> usedGroups;
    for (const Row& row : m_rows) {
        const bool overridden = settings().overrides().contains(row.key->name);
        const bool used = row.key->isUsedBy(outcome().values());
        for (int line = row.lines.first; line < row.lines.second; ++line) {
            m_form->setRowVisible(line, used);
        }
        if (used) {
            usedGroups.insert(row.key->group);
        }
        setBold(row.label, overridden);
        row.reset->setVisible(overridden && used);
        row.editor.display(outcome().values());
        m_form->setRowVisible(row.caution, false);
        if (editsProject() && follows && used && map.ownPlayer().overrides().contains(row.key->name)) {
            warn(row.key->name, tr("This level keeps a value of its own."));
        }
    }
    for (const auto& [group, label] : m_headings) {
        m_form->setRowVisible(label, usedGroups.contains(group));
    }
    if (const Player& player = outcome().values(); player.eyeHeight > player.box().max.y) {
        warn("eyeHeight", tr("The eye is above the player's box, so it can look through ceilings."));
    }
}

} // namespace brushwalk
