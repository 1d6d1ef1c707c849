#pragma once

#include "runtime/map/Entity.h"
#include "ui/widgets/Theme.h"

#include <QAction>

namespace brushwalk {

/// A name of the user's, whose ampersands are not mnemonics.
inline QString menuText(const std::string& name)
{
    return QString::fromStdString(name).replace('&', "&&");
}

/// Gives an action the class's colour and its line of help.
inline void describeClass(QAction* action, const EntityClass& definition)
{
    action->setIcon(swatch(definition.color));
    action->setStatusTip(QString::fromUtf8(definition.help));
}

} // namespace brushwalk
