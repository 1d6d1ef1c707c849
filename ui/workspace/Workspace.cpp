#include "ui/workspace/Workspace.h"

#include "editor/document/Clipboard.h"
#include "editor/tools/Marks.h"
#include "editor/tools/WalkMarks.h"

namespace brushwalk {

Workspace::Workspace(Prompts& prompts) : session(prompts)
{
    connect(&document, &Document::replaced, this, &Workspace::markMap);
    connect(&document, &Document::changed, this, &Workspace::markMap);
    connect(&document, &Document::presenceChanged, this, &Workspace::markMap);
    m_shadingTimer.setSingleShot(true);
    m_shadingTimer.setInterval(150);
    connect(&m_shadingTimer, &QTimer::timeout, this, &Workspace::shadeFaces);
    connect(&document, &Document::selectionChanged, this, &Workspace::markSelection);
    connect(&tools, &ToolBox::feedbackChanged, this, [this] { setOverlay("tool", tools.overlay()); });
    connect(&session, &Session::message, this, &Workspace::message);
}

void Workspace::setOverlay(const std::string& name, Overlay overlay, Shown shown)
{
    NamedOverlay& held = m_overlays[name];
    if (held.overlay != overlay) {
        held = {std::move(overlay), shown};
        emit overlayChanged(name);
    }
}

void Workspace::setEntityModels(std::vector<PlacedModel> models)
{
    if (models != m_entityModels) {
        m_entityModels = std::move(models);
        emit entityModelsChanged();
    }
}

void Workspace::setShowsNames(bool shown)
{
    m_showsNames = shown;
    emit showsNamesChanged();
}

void Workspace::setFadesByDepth(bool fades)
{
    m_fadesByDepth = fades;
    emit fadeOutdated();
}

void Workspace::setPlaying(bool playing)
{
    m_playing = playing;
    tools.setEnabled(!playing);
    markMap();
    emit playingChanged(playing);
}

void Workspace::setPlayersEye(const std::optional<Vec3>& eye)
{
    if (m_playersEye != eye) {
        m_playersEye = eye;
        setOverlay("spawns", m_playing ? Overlay{} : spawnMarks(document, eye));
    }
}

void Workspace::markSelection()
{
    setOverlay("selection", m_playing ? Overlay{} : selectionMarks(document));
    std::vector<Id> ids;
    if (const std::vector<const Brush*> brushes = brushesShownIn(document.map(), document.selection());
        !m_playing && brushes.size() > mostOutlinedBrushes) {
        std::ranges::transform(brushes, std::back_inserter(ids), &Brush::id);
    }
    if (ids != m_highlighted) {
        m_highlighted = std::move(ids);
        emit highlightChanged();
    }
}

void Workspace::markMap()
{
    setOverlay("spawns", m_playing ? Overlay{} : spawnMarks(document, m_playersEye));
    markSelection();
    if (m_showsWalkability || m_showsCollision) {
        m_shadingTimer.start();
    }
}

void Workspace::pasteText(const QString& text, const QString& source, const std::optional<Pointer>& pointer)
{
    if (const Result<Map> pasted = parsePasted(text.toStdString(), source.toStdString(), document.map().game())) {
        tools.pasteAt(pointer, *pasted);
    } else {
        tools.report(std::unexpected(pasted.error()));
    }
}

void Workspace::setShowsWalkability(bool shown)
{
    m_showsWalkability = shown;
    shadeFaces();
}

void Workspace::setShowsCollision(bool shown)
{
    m_showsCollision = shown;
    shadeFaces();
}

void Workspace::shadeFaces()
{
    setOverlay("collision", m_showsCollision ? collisionMarks(document) : Overlay{}, Shown::InPerspective);
    setOverlay("footing", m_showsWalkability && !m_playing ? walkabilityMarks(document) : Overlay{}, Shown::AsPaint);
}

} // namespace brushwalk
