#include "editor/document/UndoStep.h"

#include "runtime/map/Instances.h"

#include <QCoreApplication>

#include <utility>

namespace brushwalk {

const Document::Step& Document::stepAt(int index) const
{
    return *static_cast<const Step*>(m_history.command(index));
}

void Document::pushPreview(const QString& name)
{
    Version before = *std::exchange(m_beforePreview, std::nullopt);
    const bool modifies = !m_map.alreadyHas(before.change);
    if (modifies) {
        m_revision = ++m_lastRevision;
    }
    if (modifies || before.selection != m_selection || before.focus != m_focus) {
        const int done = m_history.index();
        auto step =
            std::make_unique<Step>(*this, name, std::move(before), done > 0 ? stepAt(done - 1).bytesAfter() : 0);
        while (m_forgottenSteps < done && step->bytesAfter() - stepAt(m_forgottenSteps).bytesBefore() > m_undoBudget) {
            stepAt(m_forgottenSteps++).forget();
        }
        m_history.push(step.release());
    }
}

void Document::onUndoAndRedo(std::function<Result<void>()> swapFile)
{
    stepAt(m_history.index() - 1).setFileSwap(std::move(swapFile));
}

void Document::goToStep(int count)
{
    interruptGesture();
    const int wanted = std::clamp(count, m_forgottenSteps, m_history.count());
    if (isInTransaction() || wanted == m_history.index()) {
        return;
    }
    // One announcement at the end stands for all the steps.
    QSignalBlocker quiet(m_history);
    bool wasLarge = false;
    while (m_history.index() != wanted) {
        const bool undoes = wanted < m_history.index();
        const Step& step = stepAt(m_history.index() - (undoes ? 1 : 0));
        if (isLarge(step.otherValues())) {
            // A copy, since an edit during the wait would delete a step that is undone.
            MapChange change = step.otherValues();
            Result<std::unique_ptr<Staged>> staged = stage((undoes ? tr("Undo %1") : tr("Redo %1")).arg(step.text()),
                                                           [&change](const Progress&) { return std::move(change); });
            if (!staged) {
                break;
            }
            step.setStaged(std::move(*staged));
            wasLarge = true;
        }
        m_history.setIndex(m_history.index() + (undoes ? -1 : 1));
    }
    quiet.unblock();
    if (wasLarge) {
        yieldToEvents();
    }
    emit statusChanged();
}

void Document::undo()
{
    goToStep(m_history.index() - 1);
}

void Document::redo()
{
    goToStep(m_history.index() + 1);
}

bool Document::isLarge(const MapChange& change)
{
    // Each costs the window's thread about 20 µs.
    constexpr std::size_t mostObjectsAtOnce = 5000;
    return change.brushes.size() + change.patches.size() + change.entities.size() > mostObjectsAtOnce;
}

Result<void> Document::editAside(const QString& name, const MakeChange& make, Selection selection)
{
    interruptGesture();
    Result<std::unique_ptr<Staged>> staged = stage(name, make);
    if (!staged) {
        return std::unexpected(staged.error());
    }
    Version version{{}, std::move(selection), m_revision, m_focus};
    version.focus.faces.clear();
    m_beforePreview = swapIn(version, std::move(*staged));
    QSignalBlocker quiet(m_history);
    commitPreview(name);
    quiet.unblock();
    if (!isInTransaction()) {
        yieldToEvents();
        emit statusChanged();
    }
    return {};
}

void Document::yieldToEvents() const
{
    if (m_wait) {
        QCoreApplication::processEvents(QEventLoop::ExcludeUserInputEvents);
    }
}

Result<std::unique_ptr<Document::Staged>> Document::stage(const QString& name, const MakeChange& make)
{
    const auto cancelled = refusal(tr("%1 was cancelled").arg(name).toStdString());
    Result<std::unique_ptr<Staged>> staged = cancelled;
    Map copy = m_map;
    const auto work = [&, sources = m_sources](const Progress& progress) {
        Map map = std::move(copy);
        Result<MapChange> change = make(progress.stage(0, 0.6));
        if (!progress(0.6)) {
            return;
        }
        if (!change) {
            staged = std::unexpected(change.error());
            return;
        }
        change = withExpansions(map, std::move(*change), *sources);
        MapChange undo = map.apply(*change);
        Touched touched = map.touchedBy(*change, undo);
        if (!progress(0.7)) {
            return;
        }
        auto made =
            std::make_unique<Staged>(Staged{Prepared(std::move(map), sources), std::move(undo), std::move(touched)});
        if (progress(1)) {
            staged = std::move(made);
        }
    };
    const std::int64_t swaps = m_swaps;
    if (m_wait) {
        m_wait(name + "…", work);
    } else {
        work({});
    }
    // The user's input is held back during the wait, but a timer may have selected something.
    if (m_swaps != swaps) {
        return cancelled;
    }
    return staged;
}

} // namespace brushwalk
