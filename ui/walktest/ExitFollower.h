#pragma once

#include "ui/walktest/PlayMode.h"

namespace brushwalk {

/// Leads play from an exit into the next level. It holds the game there and waits for Enter, since the play that has
/// just ended may be the one to pin as a route, and opening another level drops it.
class ExitFollower : public QObject {
public:
    ExitFollower(Workspace& workspace, PlayMode& play);

private:
    void stopAtExit();
    void goOn();

    Workspace& m_workspace;
    PlayMode& m_play;
    /// The level that waits; empty for none.
    std::filesystem::path m_next;
};

} // namespace brushwalk
