#pragma once

class QMenuBar;

namespace brushwalk {

/// Every key as it is bound now: the menus' and those of play.
void showShortcutSheet(QMenuBar& menus);

} // namespace brushwalk
