#include "ui/panels/GameField.h"

#include "editor/document/GameEdits.h"
#include "runtime/parts/games/GameChange.h"

namespace brushwalk {

GameField::GameField(Document& document) : ChoiceField({}), m_document(document)
{
    setObjectName("game");
    setToolTip(tr("The rules that imported classes, flags and tool textures play by, and the game that a .map is "
                  "exported for."));
    for (const GameProfile& game : gameProfiles()) {
        addItem(QString::fromUtf8(game.title));
    }
    connect(this, &QComboBox::activated, this, [this](int index) { setGame(m_document, gameProfiles()[index]); });
}

void GameField::display()
{
    const Map& map = m_document.map();
    setPlaceholderText(tr("None"));
    setCurrentIndex(map.game().name.empty() ? -1 : static_cast<int>(&gameOf(map) - gameProfiles().data()));
}

QString GameField::assumption() const
{
    return m_document.map().game().isAssumed ? tr("Assumed: the file does not name its game. Choose one to confirm it.")
                                             : QString();
}

BindingField::BindingField(Document& document) : ChoiceField({}), m_document(document)
{
    setObjectName("playsAs");
    addItem(tr("Unknown"), QString());
    for (const EntityClass& binding : bindableClasses()) {
        addItem(QString::fromUtf8(binding.name), QString::fromUtf8(binding.name));
    }
    connect(this, &QComboBox::activated, this,
            [this] { bindClass(m_document, m_className, currentData().toString().toStdString()); });
    setToolTip(
        tr("Brushwalk has no rule for this class. Choose what every entity of it does in play and in the survey. "
           "Its keys are read as in Quake, and are exported unchanged."));
}

bool BindingField::display(const Entity& entity)
{
    m_className = entity.className;
    setCurrentIndex(findData(QString::fromStdString(entity.playsAs)));
    return !entity.playsAs.empty() || isUnknownClass(gameOf(m_document.map()), entity);
}

} // namespace brushwalk
