#pragma once

#include "editor/tools/ToolBox.h"

namespace brushwalk {

/// What the views, panels and actions of a window share.
class Workspace : public QObject {
    Q_OBJECT

public:
    enum class Shown : std::uint8_t { Everywhere, InFlatViews, InPerspective };
    struct NamedOverlay {
        Overlay overlay;
        Shown shown = Shown::Everywhere;
    };

    Workspace();

    Document document;
    ToolBox tools{document};

    const std::map<std::string, NamedOverlay>& overlays() const { return m_overlays; }
    void setOverlay(const std::string& name, Overlay overlay, Shown shown = Shown::Everywhere);

    bool isPlaying() const { return m_playing; }
    /// Play puts the tools and the editor's own marks away.
    void setPlaying(bool playing);

signals:
    void overlayChanged(const std::string& name);
    void playingChanged(bool playing);
    /// For the status line.
    void message(const QString& text);
    /// Asks every view to bring this into sight.
    void frameRequested(const brushwalk::Bounds& bounds);

private:
    void markSelection();
    void markMap();

    std::map<std::string, NamedOverlay> m_overlays;
    bool m_playing = false;
};

bool isTypingInField();
/// Makes a half-typed field apply its value now, while the selection that it was typed for still stands.
void commitFocusedField();

} // namespace brushwalk
