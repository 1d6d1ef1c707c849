#pragma once

#include "runtime/play/BugReport.h"
#include "runtime/play/Game.h"

namespace brushwalk {

/// On F8 it holds the game still, takes a screenshot and a line of text, and saves a report.
class ReportPrompt : public QObject {
public:
    /// `places` are as `saveReport` takes them.
    ReportPrompt(Game& game, SceneView& view, std::string mapName, std::vector<std::filesystem::path> places);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void begin();
    void type(const QKeyEvent& event);
    /// Shows the note so far or, once it is entered and the screenshot has come, saves it.
    void proceed();
    void end();

    Game& m_game;
    SceneView& m_view;
    std::string m_mapName;
    std::vector<std::filesystem::path> m_places;
    /// Empty while the game runs.
    std::optional<QString> m_note;
    QImage m_screenshot;
    bool m_entered = false;
};

} // namespace brushwalk
