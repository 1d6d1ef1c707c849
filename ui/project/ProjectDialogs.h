#pragma once

class QWidget;

namespace brushwalk {

class Session;

/// The title, the first level, the game and the shared folders of the session's project.
void editProjectSettings(QWidget* parent, Session& session);

/// Shows each level's verdict, asks which build it is to be, and exports it.
void askAndExportGame(QWidget* parent, Session& session);

} // namespace brushwalk
