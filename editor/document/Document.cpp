#include "editor/document/Document.h"

#include "editor/formats/Files.h"

#include <utility>

namespace brushwalk {

/// Undo and redo are the same swap of whole values, so neither can add rounding errors.
class Document::Step : public QUndoCommand {
public:
    /// The edit is already in the document.
    Step(Document& document, const QString& name, Version before)
        : QUndoCommand(name), m_document(document), m_other(std::move(before))
    {
    }

    void undo() override { m_other = m_document.swapIn(m_other); }
    void redo() override
    {
        if (std::exchange(m_pushed, true)) {
            undo();
        }
    }

private:
    Document& m_document;
    Version m_other;
    bool m_pushed = false;
};

Document::Document() : m_world(m_map), m_index(m_map)
{
    connect(&m_history, &QUndoStack::indexChanged, this, &Document::statusChanged);
}

Document::~Document()
{
    m_history.disconnect(this);
}

void Document::replace(Map map, const std::filesystem::path& suggestedPath)
{
    adopt(std::move(map), suggestedPath, false);
}

void Document::adopt(Map map, const std::filesystem::path& path, bool hasFile)
{
    interruptGesture();
    m_map = std::move(map);
    m_world = CollisionWorld(m_map);
    m_index = ObjectIndex(m_map);
    m_selection.clear();
    m_path = path;
    m_hasFile = hasFile;
    m_savedRevision = m_revision;
    emit replaced();
    emit selectionChanged();
    m_history.clear();
    emit statusChanged();
}

Result<std::vector<Problem>> Document::open(const std::filesystem::path& path)
{
    Result<LoadedMap> loaded = openMap(path);
    if (!loaded) {
        return std::unexpected(loaded.error());
    }
    const bool native = isNativeMap(path);
    std::filesystem::path savePath = path.has_filename() ? path : path.parent_path();
    adopt(std::move(loaded->map), native ? savePath : savePath.replace_extension(".bwmap"), native);
    return std::move(loaded->warnings);
}

Result<void> Document::saveAs(const std::filesystem::path& path)
{
    interruptGesture();
    Result<void> saved = saveMap(m_map, path);
    if (saved) {
        m_path = path;
        m_hasFile = true;
        m_savedRevision = m_revision;
        emit statusChanged();
    }
    return saved;
}

void Document::edit(const QString& name, const MapChange& change, const std::optional<Selection>& selection)
{
    interruptGesture();
    preview(change, selection);
    commitPreview(name);
}

void Document::select(const Selection& selection)
{
    edit(selection.empty() ? tr("Deselect") : tr("Select"), {}, selection);
}

void Document::undo()
{
    interruptGesture();
    m_history.undo();
}

void Document::redo()
{
    interruptGesture();
    m_history.redo();
}

void Document::preview(const MapChange& change, const std::optional<Selection>& selection)
{
    Version replacedNow = swapIn({change, selection.value_or(m_selection), m_revision});
    if (m_beforePreview) {
        m_beforePreview->change.fillFrom(replacedNow.change);
    } else {
        m_beforePreview = std::move(replacedNow);
    }
}

void Document::commitPreview(const QString& name)
{
    std::optional<Version> before = std::exchange(m_beforePreview, std::nullopt);
    if (!before) {
        return;
    }
    const bool modifies = !m_map.alreadyHas(before->change);
    if (modifies) {
        m_revision = ++m_lastRevision;
    }
    if (modifies || before->selection != m_selection) {
        m_history.push(new Step(*this, name, std::move(*before)));
    }
}

void Document::cancelPreview()
{
    if (const std::optional<Version> before = std::exchange(m_beforePreview, std::nullopt)) {
        swapIn(*before);
    }
}

void Document::interruptGesture()
{
    emit gestureInterrupted();
    cancelPreview();
}

Document::Version Document::swapIn(const Version& version)
{
    Version before{m_map.apply(version.change), std::exchange(m_selection, version.selection),
                   std::exchange(m_revision, version.revision)};
    if (!version.change.empty()) {
        const Touched touched = m_map.touchedBy(version.change, before.change);
        m_world.update(m_map, touched);
        const Bounds region = m_index.update(m_map, touched);
        emit changed(touched, region);
    }
    if (before.selection != m_selection) {
        emit selectionChanged();
    }
    return before;
}

} // namespace brushwalk
